package hub

import (
	"crypto/rand"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Codes are consonants only: they spell no word, cannot be misread as digits,
// and need one keyboard on a phone. There are 64 million of them.
const (
	codeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	CodeLength  = 6
)

// NewCode returns so many of those letters, at random.
func NewCode(length int) string {
	code := make([]byte, 0, length)
	for random := make([]byte, 1); len(code) < length; {
		if rand.Read(random); int(random[0]%32) < len(codeLetters) {
			code = append(code, codeLetters[random[0]%32])
		}
	}
	return string(code)
}

// IsCode reports whether a room could have a code.
func IsCode(code string) bool {
	return len(code) == CodeLength && strings.Trim(code, codeLetters) == ""
}

// roomLink takes the last route before any query: an earlier one is a sub-path.
var roomLink = regexp.MustCompile(`[^?#\s]*/(?:R|W|TV)/([^/?#\s]*)`)

// ParseCode finds the code in what was typed or pasted: any case, width or
// spacing, or a link, with or without a sentence around it.
func ParseCode(typed string) string {
	typed = strings.ToUpper(norm.NFKC.String(typed))
	if link := roomLink.FindStringSubmatch(typed); link != nil {
		typed = link[1]
		if plain, err := url.PathUnescape(typed); err == nil {
			typed = plain
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, typed)
}
