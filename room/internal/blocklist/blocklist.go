// Package blocklist says whether a name is fit for a public page.
//
// The English words and the reading of digits and signs as letters are those of github.com/TwiN/go-away. That library looks for each word
// anywhere in a text, which would block Hassan and Yoshito. So only words that no ordinary name contains are looked for that way, and the rest only as whole words.
package blocklist

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	goaway "github.com/TwiN/go-away"
)

var (
	// ordinary are the library's words that are also names, or harmless, in one of the site's languages.
	ordinary = strings.Fields("balls butt coon crap cum dick dyke feck flange gyat hoe jerk muff naked nips poop queer")
	// unmistakable are its short words that no ordinary name contains. Those of six letters or more count so too, but for embedded.
	unmistakable = strings.Fields("fuck cunt nigga bitch whore dildo jizz")
	embedded     = strings.Fields("bastard bollock bollok bugger nipple retard rapist tittie")
	// proper are names and places that are, or contain, a blocked word.
	proper = regexp.MustCompile(`(?i)\b(bitche|de cock)\b`)
	// more are for the site's other languages, and what the library lacks. They are written as an operator's are.
	more = strings.Fields(`*hitler* *faggot* shithead bullshit dickhead cocksucker wanker
		salope connard *encule* pute *salenegre*  puta pendejo *gilipollas* maricon mierda  *fotze* *hurensohn* *arschloch* wichser scheisse neger
		*caralho* buceta porra viado  *まんこ* *ちんぽ* *死ね*  *شرموط* منيوك قحبة`)
)

// A List is safe for concurrent use.
type List struct {
	anywhere *goaway.ProfanityDetector
	// whole are blocked as a word, and spaced also when they are spread over a few. The operator's are among both.
	whole, spaced map[string]bool
	// verdicts spares the work for the names on a page that many ask for.
	verdicts struct {
		sync.Mutex
		of map[string]bool
	}
}

const mostVerdicts = 10_000

// New returns the list with an operator's own words. One between asterisks is looked for anywhere in a name, and any other as a whole word.
func New(own []string) *List {
	l, anywhere := &List{whole: map[string]bool{}, spaced: map[string]bool{}}, []string{}
	l.verdicts.of = map[string]bool{}
	for _, word := range slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives) {
		if slices.Contains(unmistakable, word) || len(word) >= 6 && !slices.Contains(embedded, word) && !slices.Contains(ordinary, word) {
			anywhere = append(anywhere, word)
		}
		l.whole[word] = !slices.Contains(ordinary, word)
	}
	for i, written := range slices.Concat(more, own) {
		word := readSigns(strings.Join(wordsOf(strings.Trim(written, "*")), ""))
		if l.whole[word] = word != ""; word != "" && strings.HasPrefix(written, "*") {
			anywhere = append(anywhere, word)
		}
		l.spaced[word] = word != "" && i >= len(more)
	}
	for _, word := range anywhere {
		l.spaced[word] = true
	}
	l.anywhere = goaway.NewProfanityDetector().WithSanitizeAccents(false).WithCustomDictionary(anywhere, []string{"scunthorpe"}, nil)
	return l
}

// Blocks sees through case, accents, look-alike letters, digits for letters, stretched letters and spacing.
func (l *List) Blocks(name string) bool {
	l.verdicts.Lock()
	defer l.verdicts.Unlock()
	blocked, known := l.verdicts.of[name]
	if !known {
		if len(l.verdicts.of) == mostVerdicts {
			clear(l.verdicts.of)
		}
		blocked = l.judge(name)
		l.verdicts.of[strings.Clone(name)] = blocked
	}
	return blocked
}

func (l *List) judge(name string) bool {
	words := wordsOf(proper.ReplaceAllString(name, ""))
	if l.hasSpacedWord(words) || l.spaced[readSigns(strings.Join(wordsOf(name), ""))] {
		return true
	}
	for len(words) > 1 && isNumber(words[len(words)-1]) { // as in "As 5"
		words = words[:len(words)-1]
	}
	withInitial := len(words) == 2 && len(words[0]) > 2 && len(words[1]) == 1 // as in "Ana L."
	if l.whole[readSigns(strings.Join(words, ""))] && len(words) > 1 && !withInitial {
		return true
	}
	return slices.ContainsFunc(joinPieces(words), func(word string) bool {
		if isNumber(word) {
			return false
		}
		bare := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
		return slices.ContainsFunc([]string{word, bare, shorten(word, 1), shorten(word, 2)}, func(form string) bool {
			return l.whole[readSigns(form)] || l.anywhere.IsProfane(form)
		})
	})
}

// hasSpacedWord is true of "Mr Hit ler", but not of "Bit Chen": the pieces must make up the word and no more.
func (l *List) hasSpacedWord(words []string) bool {
	const mostPieces = 4
	for first := range words {
		for end := first + 2; end <= min(first+mostPieces, len(words)); end++ {
			if l.spaced[readSigns(strings.Join(words[first:end], ""))] {
				return true
			}
		}
	}
	return false
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// joinPieces returns the words, and after them each run of very short ones as one, as in "f u c k".
func joinPieces(words []string) []string {
	all, run := slices.Clone(words), ""
	for _, word := range append(slices.Clip(words), "") {
		if length := len([]rune(word)); length == 1 || length == 2 {
			run += word
		} else if run != "" {
			all, run = append(all, run), ""
		}
	}
	return all
}

// shorten leaves so many of each letter that comes three times or more in a row.
func shorten(word string, to int) string {
	var short []rune
	letters := []rune(word)
	for i := 0; i < len(letters); {
		end := i
		for end < len(letters) && letters[end] == letters[i] {
			end++
		}
		if end-i >= 3 {
			i = end - to
		}
		short, i = append(short, letters[i:end]...), end
	}
	return string(short)
}
