package blocklist

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// everyday has, for each language, the blocked words that are ordinary ones in its sentences. They pass only as they are spelled here.
var everyday = map[string][]string{
	"de": strings.Fields("aß pute"),
	"es": strings.Fields("labia porra rape"),
	"fr": strings.Fields("retard râpe râpé"),
	"pt": strings.Fields("lábia rapé sex"),
}

// label matches the number of a room, a class or a road, such as A55, whose digits do not stand for letters.
var label = regexp.MustCompile(`^(\p{Lu}\d{2,}|\d{2,}\p{Lu})$`)

// Refuses returns the first blocked word of a text as it was typed, or "". The languages are the writer's, as codes like "fr".
// A text of one word has no sentence to give it an innocent meaning, and is judged as a name is.
func (l *List) Refuses(text string, languages []string) string {
	var words, typed []string
	// source has, for each of the words, the index in typed of what it was read from.
	var source []int
	for field := range strings.FieldsSeq(text) {
		for _, word := range wordsOf(field) {
			words, source = append(words, word), append(source, len(typed))
		}
		typed = append(typed, field)
	}
	suspects := l.withoutAllowed(words)
	for i := range words {
		if field := typed[source[i]]; len(words) > 1 && isInnocent(words[i], field, languages) {
			suspects[i] = excused
		}
	}
	found := l.find(words, suspects)
	if found == nowhere {
		return ""
	}
	return strings.Trim(strings.Join(typed[source[found.first]:source[found.end-1]+1], " "), `.,:;?"()`)
}

// isInnocent reports whether a plain word was read from a label, or from an everyday word of one of the languages.
// The field is what was typed between two spaces, and may hold several words, as "qua/sex" does.
func isInnocent(word, field string, languages []string) bool {
	isBreak := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	for spelled := range strings.FieldsFuncSeq(field, isBreak) {
		isEveryday := func(language string) bool { return slices.Contains(everyday[language], strings.ToLower(spelled)) }
		if (label.MatchString(spelled) || slices.ContainsFunc(languages, isEveryday)) && isFormOf(word, strings.Join(wordsOf(spelled), "")) {
			return true
		}
	}
	return false
}

// BlocksText judges a text that has been stored. It allows the everyday words of all languages, so it blocks
// nothing that [List.Refuses] has let through, whoever wrote it, unless the operator's words have changed since.
func (l *List) BlocksText(text string) bool {
	return l.remembered(question{words: text}, func() bool { return l.Refuses(text, slices.Collect(maps.Keys(everyday))) != "" })
}
