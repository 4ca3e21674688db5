package server

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

const (
	// maxNameLength counts characters as people see them.
	maxNameLength = 24
	// maxCharacterBytes fits the longest emoji, and not a tower of accents.
	maxCharacterBytes = 40
	unnamed           = "Player"
)

// cleanName makes one line of plain text that cannot disturb what is around it.
func cleanName(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control), r == unicode.ReplacementChar:
			return -1
		}
		return r
	}, name)
	var kept strings.Builder
	characters := uniseg.NewGraphemes(norm.NFC.String(strings.Join(strings.Fields(name), " ")))
	for n := 0; n < maxNameLength && characters.Next(); n++ {
		if len(characters.Str()) <= maxCharacterBytes {
			kept.WriteString(characters.Str())
		}
	}
	if !strings.ContainsFunc(kept.String(), isVisible) {
		return unnamed
	}
	return strings.TrimSpace(kept.String())
}

func isVisible(r rune) bool {
	const blankBraille = '\u2800'
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) && r != blankBraille &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}
