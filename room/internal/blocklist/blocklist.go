// Package blocklist says whether a name is fit for a public page.
//
// The English words and the reading of digits and signs as letters are those of github.com/TwiN/go-away. That library looks for each word
// anywhere in a text, which would block Hassan and Yoshito. So only words that no ordinary name contains are looked for that way, and the rest only as whole words.
package blocklist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	goaway "github.com/TwiN/go-away"
	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

var (
	// ordinary are the library's words that are also names, or harmless, in one of the site's languages.
	ordinary = strings.Fields("balls butt coon crap cum dick dyke feck flange gyat hoe jerk muff naked nips poop queer")
	// unmistakable are its short words that no ordinary name contains. Those of six letters or more count so too, but for embedded.
	unmistakable = strings.Fields("fuck cunt nigga bitch whore dildo jizz")
	embedded     = strings.Fields("bastard bollock bollok bugger nipple retard rapist tittie")
	// more are for the site's other languages, and what the library lacks. They are written as an operator's are.
	more = strings.Fields(`*hitler* *faggot* kike shithead bullshit dickhead cocksucker wanker
		salope connard *encule* pute negre  puta pendejo *gilipollas* maricon mierda  *fotze* *hurensohn* *arschloch* wichser scheisse neger
		*caralho* buceta porra viado  *まんこ* *ちんぽ* *死ね*  *شرموط* منيوك قحبة`)
)

// A List is safe for concurrent use.
type List struct {
	anywhere *goaway.ProfanityDetector
	whole    map[string]bool
}

// New returns the list with an operator's own words. One between asterisks is looked for anywhere in a name, and any other as a whole word.
func New(own []string) *List {
	l, anywhere := &List{whole: map[string]bool{}}, []string{}
	for _, word := range slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives) {
		if slices.Contains(unmistakable, word) || len(word) >= 6 && !slices.Contains(embedded, word) && !slices.Contains(ordinary, word) {
			anywhere = append(anywhere, word)
		}
		l.whole[word] = !slices.Contains(ordinary, word)
	}
	for _, written := range slices.Concat(more, own) {
		word := readSigns(strings.Join(wordsOf(strings.Trim(written, "*")), ""))
		if l.whole[word] = word != ""; word != "" && strings.HasPrefix(written, "*") {
			anywhere = append(anywhere, word)
		}
	}
	l.anywhere = goaway.NewProfanityDetector().WithSanitizeAccents(false).WithCustomDictionary(anywhere, []string{"scunthorpe"}, nil)
	return l
}

// Blocks sees through case, accents, look-alike letters, digits for letters, stretched letters and spacing.
func (l *List) Blocks(name string) bool {
	words := wordsOf(name)
	for len(words) > 1 && isNumber(words[len(words)-1]) { // as in "As 5"
		words = words[:len(words)-1]
	}
	if l.whole[readSigns(strings.Join(words, ""))] && len(words) > 1 {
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

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func readSigns(word string) string {
	return strings.Map(func(r rune) rune {
		if letter, known := goaway.DefaultCharacterReplacements[r]; known {
			return letter
		}
		return r
	}, word)
}

var wordStart = regexp.MustCompile(`([A-Za-z][a-z]{2})([A-Z][a-z])`)

// wordsOf puts a text in plain lower-case letters, and cuts it wherever there is neither a letter nor a sign that stands for one.
func wordsOf(text string) []string {
	var plain strings.Builder
	for _, r := range norm.NFKD.String(wordStart.ReplaceAllString(text, "$1 $2")) {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Cherokee, unicode.Armenian) && r > unicode.MaxASCII:
			plain.WriteString(confusables.Skeleton(string(r)))
		default:
			plain.WriteRune(r)
		}
	}
	// Unicode's table takes a small Cyrillic or Greek k for a letter of its own.
	lower := strings.NewReplacer("ĸ", "k", "ß", "ss", "ᴛ", "t").Replace(strings.ToLower(plain.String()))
	return strings.FieldsFunc(lower, func(r rune) bool {
		letter, stands := goaway.DefaultCharacterReplacements[r]
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && (!stands || letter == ' ')
	})
}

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
