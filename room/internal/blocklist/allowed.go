package blocklist

import (
	"slices"
	"strings"
	"unicode"
)

// proper are names and places that are, or contain, a blocked word. Each passes only as whole words, so "Dildoracer" does not.
var proper = strings.Split("Bitche|Cuntis|De Cock|Dildor|Dildora|Dildorakhon|Dildoraxon|Dildorbek|Dildorjon|Hincesti|Jizzak|Jizzakh|Jizzax|Jizzaxlik", "|")

// excused stands for a word that is known to be innocent. No text has such a word, and no blocked word can be spelled across it.
const excused = "\x00\x00\x00"

// withoutAllowed returns a copy of the words in which those of each allowed phrase are [excused].
func (l *List) withoutAllowed(words []string) []string {
	suspects := slices.Clone(words)
	for _, phrase := range l.allowed {
		for first := 0; first+len(phrase) <= len(words); first++ {
			if slices.EqualFunc(words[first:first+len(phrase)], phrase, isFormOf) {
				copy(suspects[first:], slices.Repeat([]string{excused}, len(phrase)))
			}
		}
	}
	return suspects
}

// isFormOf reports whether a word is another with nothing but digits or signs after it, as in "Dildora99".
func isFormOf(word, allowed string) bool {
	rest, begins := strings.CutPrefix(word, allowed)
	return begins && !strings.ContainsFunc(rest, unicode.IsLetter)
}
