// Package clean makes what people type fit to be shown to others, and holds the limits on its length.
package clean

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// The most characters that each kind of text may have, counted as people see them.
const (
	MaxName = 24
	// MaxPupilName holds a full name. It can be longer than a player's, since a pupil races under a made-up one.
	MaxPupilName  = 60
	MaxChat       = 200
	MaxGroupName  = 40
	MaxEventName  = 60
	MaxEventAbout = 300
)

// Unnamed stands for a name that is empty, blocked or removed.
const Unnamed = "Player"

// maxCharacterBytes fits the longest emoji, and not a tower of accents.
const maxCharacterBytes = 40

// Name is for a name that must be taken whatever its length.
func Name(name string) string {
	name, _ = Text(name, MaxName)
	return cmp.Or(name, Unnamed)
}

// Text makes one line of plain text that cannot disturb what is around it,
// or "" if nothing of it could be seen. It keeps so many characters, and reports
// whether there were more: the caller must then refuse the text, or tell its writer.
func Text(text string, length int) (line string, cut bool) {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control), r == unicode.ReplacementChar:
			return -1
		}
		return r
	}, text)
	var kept strings.Builder
	characters := uniseg.NewGraphemes(norm.NFC.String(strings.Join(strings.Fields(text), " ")))
	for n := 0; characters.Next(); n++ {
		if cut = n == length; cut {
			break
		}
		if len(characters.Str()) <= maxCharacterBytes {
			kept.WriteString(characters.Str())
		}
	}
	if !strings.ContainsFunc(kept.String(), isVisible) {
		return "", cut
	}
	return strings.TrimSpace(kept.String()), cut
}

func isVisible(r rune) bool {
	const blankBraille = '\u2800'
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) && r != blankBraille &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}
