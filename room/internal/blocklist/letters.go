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

// readSigns reads digits and signs as the letters that they stand for.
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
		plain.WriteString(plainLetter(r))
	}
	lower := strings.NewReplacer("ĸ", "k", "ß", "ss").Replace(strings.ToLower(norm.NFC.String(plain.String())))
	return strings.FieldsFunc(strings.Map(unshrink, lower), func(r rune) bool {
		letter, stands := goaway.DefaultCharacterReplacements[r]
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && (!stands || letter == ' ')
	})
}

// plainLetter gives the Latin letters that a character looks like, or nothing for an accent.
func plainLetter(r rune) string {
	const voiced, halfVoiced = '\u3099', '\u309a' // with these, a kana is another letter
	switch {
	case r <= unicode.MaxASCII, r == voiced, r == halfVoiced, unshrink(r) != r:
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return ""
	case '🅐' <= r && r <= '🅩':
		r += 'a' - '🅐'
	case '🅰' <= r && r <= '🆉':
		r += 'a' - '🅰'
	case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Cherokee, unicode.Armenian):
		like := confusables.Skeleton(string(r))
		if like == "l" && unicode.IsUpper(r) { // Unicode's table has one letter for I and l
			return "i"
		}
		return like
	}
	return string(r)
}

// smallCapitals are in the order of the alphabet. Unicode takes most for letters of their own.
var smallCapitals = []rune("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ")

func unshrink(r rune) rune {
	if i := slices.Index(smallCapitals, r); i >= 0 {
		return 'a' + rune(i)
	}
	return r
}
