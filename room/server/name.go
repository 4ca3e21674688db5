package server

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/flagrace/flagrace/client/web"
)

const (
	// maxNameLength counts characters as people see them.
	maxNameLength = 24
	// maxCharacterBytes fits the longest emoji, and not a tower of accents.
	maxCharacterBytes = 40
	unnamed           = "Player"
)

// cleanName is for a name that must be taken whatever its length.
func cleanName(name string) string {
	name, _ = cleanText(name, maxNameLength)
	return cmp.Or(name, unnamed)
}

// cleanText makes one line of plain text that cannot disturb what is around it,
// or "" if nothing of it could be seen. It keeps so many characters, and reports
// whether there were more: the caller must then refuse the text, or tell its writer.
func cleanText(text string, length int) (line string, cut bool) {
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

// alias makes up a name for a player, which is always the same in one language.
func alias(player, language string) string {
	words, sum := web.Nicknames(language), crc32.ChecksumIEEE([]byte(player))
	return fmt.Sprint(words[sum%uint32(len(words))], " ", 10+sum/uint32(len(words))%90)
}
