package httpapi

import (
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"
)

// decodedBody turns a body that begins with a byte order mark into UTF-8 without one, and leaves any other as it is.
func decodedBody(c *fiber.Ctx) []byte {
	body, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), c.BodyRaw()) // what cannot be decoded is replaced
	return body
}

// decodedName reads a name that is not UTF-8 in the Windows code page of the reader's first language.
// A file does not say which code page it was written in, and a name is too short to tell that from its bytes.
func decodedName(raw, acceptLanguage string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	reader := language.English
	if tags, _, _ := language.ParseAcceptLanguage(acceptLanguage); len(tags) > 0 {
		reader = tags[0]
	}
	name, _ := codePage(reader).NewDecoder().String(raw) // what cannot be decoded is replaced
	return name
}

// scriptCodePages has the Windows code page of each script but Latin, where it depends on the language.
var scriptCodePages = map[string]encoding.Encoding{
	"Hans": simplifiedchinese.GBK, "Hant": traditionalchinese.Big5, "Jpan": japanese.ShiftJIS, "Kore": korean.EUCKR,
	"Cyrl": charmap.Windows1251, "Grek": charmap.Windows1253, "Hebr": charmap.Windows1255, "Arab": charmap.Windows1256, "Thai": charmap.Windows874,
}

func codePage(tag language.Tag) encoding.Encoding {
	script, _ := tag.Script()
	if page, ok := scriptCodePages[script.String()]; ok {
		return page
	}
	switch base, _ := tag.Base(); base.String() {
	case "bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq", "sr", "tk":
		return charmap.Windows1250
	case "az", "tr", "uz":
		return charmap.Windows1254
	case "et", "lt", "lv":
		return charmap.Windows1257
	case "vi":
		return charmap.Windows1258
	}
	return charmap.Windows1252
}
