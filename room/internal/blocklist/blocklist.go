// Package blocklist says whether a name or a short text is fit for a public page.
//
// The English words and the reading of digits and signs as letters are those of github.com/TwiN/go-away. That library looks for each word
// anywhere in a text, which would block Hassan and Yoshito. So only words that no ordinary name contains are looked for that way, and the rest only as whole words.
package blocklist

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	goaway "github.com/TwiN/go-away"
)

var (
	// ordinary are the library's words that are also names, or harmless, in one of the site's languages.
	ordinary = strings.Fields("balls butt coon crap cum dick dyke feck flange gyat hoe jerk muff naked nips poop queer")
	// unmistakable are its short words that no ordinary name contains. Those of six letters or more count so too, but for embedded.
	unmistakable = strings.Fields("fuck cunt nigga bitch whore dildo jizz")
	embedded     = strings.Fields("bastard bollock bollok bugger nipple retard rapist tittie")
	// more are for the site's other languages, and what the library lacks. They are written as an operator's are.
	more = strings.Fields(`*hitler* *faggot* shithead bullshit dickhead cocksucker wanker
		salope connard *encule* pute *salenegre*  puta pendejo *gilipollas* maricon mierda  *fotze* *hurensohn* *arschloch* wichser scheisse neger
		*caralho* buceta porra viado  *まんこ* *ちんぽ* *死ね*  *شرموط* منيوك قحبة`)
)

// A List is safe for concurrent use.
type List struct {
	anywhere *goaway.ProfanityDetector
	// whole are blocked as a word, and spaced also when they are spread over a few. The operator's own are among both.
	whole, spaced, own map[string]bool
	// allowed are the proper names and the phrases that the operator allows, each as its plain words.
	allowed [][]string
	// verdicts spares the work for the names and texts on a page that many ask for.
	verdicts struct {
		sync.Mutex
		of map[question]bool
	}
}

// A question is about a name, or else about a text.
type question struct {
	words  string
	isName bool
}

const mostVerdicts = 10_000

// New returns the list with the words that an operator blocks and allows. A blocked one between asterisks is looked for
// anywhere in a name, and any other as a whole word. A word that is both blocked and allowed is blocked.
func New(own, allowed []string) *List {
	l, anywhere := &List{whole: map[string]bool{}, spaced: map[string]bool{}, own: map[string]bool{}}, []string{}
	l.verdicts.of = map[question]bool{}
	for _, word := range slices.Concat(goaway.DefaultProfanities, goaway.DefaultFalseNegatives) {
		if slices.Contains(unmistakable, word) || len(word) >= 6 && !slices.Contains(embedded, word) && !slices.Contains(ordinary, word) {
			anywhere = append(anywhere, word)
		}
		l.whole[word] = !slices.Contains(ordinary, word)
	}
	for i, written := range slices.Concat(more, own) {
		word := joined(wordsOf(strings.Trim(written, "*")))
		if word == "" {
			continue
		}
		if strings.HasPrefix(written, "*") {
			anywhere = append(anywhere, word)
		}
		l.whole[word], l.spaced[word], l.own[word] = true, i >= len(more), i >= len(more)
	}
	for _, word := range anywhere {
		l.spaced[word] = true
	}
	for _, phrase := range slices.Concat(proper, allowed) {
		if words := wordsOf(phrase); len(words) > 0 {
			l.allowed = append(l.allowed, words)
		}
	}
	l.anywhere = goaway.NewProfanityDetector().WithSanitizeAccents(false).WithCustomDictionary(anywhere, []string{"scunthorpe"}, nil)
	return l
}

// Blocks judges a name. It sees through case, accents, look-alike letters, digits for letters, stretched letters and spacing.
func (l *List) Blocks(name string) bool {
	return l.remembered(question{name, true}, func() bool {
		words := wordsOf(name)
		return l.find(words, l.withoutAllowed(words)) != nowhere
	})
}

func (l *List) remembered(q question, judge func() bool) bool {
	l.verdicts.Lock()
	defer l.verdicts.Unlock()
	blocked, known := l.verdicts.of[q]
	if !known {
		if len(l.verdicts.of) == mostVerdicts {
			clear(l.verdicts.of)
		}
		blocked, q.words = judge(), strings.Clone(q.words)
		l.verdicts.of[q] = blocked
	}
	return blocked
}

// A span is some words in a row, from the index first up to but not including end.
type span struct{ first, end int }

var nowhere span

// joined is how words are looked up: as one, and with their signs read as letters.
func joined(words []string) string { return readSigns(strings.Join(words, "")) }

// find returns where the first blocked word is. The suspects are the same words with the innocent ones replaced by
// [excused]. What the operator has blocked by name is looked for in them all.
func (l *List) find(all, suspects []string) span {
	if found := cmp.Or(spacedWord(all, l.own), spacedWord(suspects, l.spaced)); found != nowhere {
		return found
	}
	if l.own[joined(all)] || l.spaced[joined(suspects)] {
		return span{0, len(all)}
	}
	words := suspects
	for len(words) > 1 && isNumber(words[len(words)-1]) { // as in "As 5"
		words = words[:len(words)-1]
	}
	withInitial := len(words) == 2 && len(words[0]) > 2 && len(words[1]) == 1 // as in "Ana L."
	if l.whole[joined(words)] && len(words) > 1 && !withInitial {
		return span{0, len(words)}
	}
	for _, piece := range pieces(words) {
		word := strings.Join(words[piece.first:piece.end], "")
		if word == excused && l.own[joined(all[piece.first:piece.end])] || l.blocksWord(word) {
			return piece
		}
	}
	return nowhere
}

func (l *List) blocksWord(word string) bool {
	if isNumber(word) {
		return false
	}
	bare := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc([]string{word, bare, shorten(word, 1), shorten(word, 2)}, func(form string) bool {
		return l.whole[readSigns(form)] || l.anywhere.IsProfane(form)
	})
}

// spacedWord finds one in "Mr Hit ler", but not in "Bit Chen": the pieces must make up the word and no more.
func spacedWord(words []string, blocked map[string]bool) span {
	const mostPieces = 4
	for first := range words {
		for end := first + 2; end <= min(first+mostPieces, len(words)); end++ {
			if blocked[joined(words[first:end])] {
				return span{first, end}
			}
		}
	}
	return nowhere
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// pieces returns each word, and after them each run of very short ones, as in "f u c k".
func pieces(words []string) []span {
	var single, runs []span
	first := 0
	for i, word := range words {
		single = append(single, span{i, i + 1})
		if utf8.RuneCountInString(word) > 2 {
			runs, first = append(runs, span{first, i}), i+1
		}
	}
	runs = append(runs, span{first, len(words)})
	return append(single, slices.DeleteFunc(runs, func(run span) bool { return run.end-run.first < 2 })...)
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
