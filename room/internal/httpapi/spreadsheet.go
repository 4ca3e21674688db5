package httpapi

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/transform"
)

// A dialect is CSV as one region's Excel reads it. Excel takes the separator and the decimal
// mark from the system's regional settings, and a file has no way to name its decimal mark.
type dialect struct {
	separator rune
	decimal   string
	// notText finds the places where a spreadsheet could begin to read something other than text. Each is after the first group.
	notText *regexp.Regexp
}

const (
	formulaOrNumber = `[-+=@＝＋－＠"0-9]`
	// months and truths are those of the page's languages that are written in Latin letters.
	months = `jan(uary?|vier|v|eiro)?|ene(ro)?|feb(ruary?|rero)?|fév(r|rier)?|fev(ereiro)?|mar(ch|s|zo|ço)?|märz?|mrz|apr(il)?|a[bv]r(il)?|ma[iy]o?|` +
		`jun(e|i|io|ho)?|juin|jul(y|i|io|ho)?|juil(let)?|aug(ust)?|août|ago(sto)?|sep(t|tember|tembre|tiembre)?|set(embro)?|` +
		`o[ck]t(ober|obre|ubre)?|out(ubro)?|nov(ember|embre|iembre|embro)?|de[cz](ember|embro)?|déc(embre)?|dic(iembre)?`
	truths = `true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso`
)

var (
	// plainCSV is for programs. It also guards what follows a semicolon, which some spreadsheets read as the separator.
	plainCSV = dialect{',', ".", regexp.MustCompile(`(^|; *)(` + formulaOrNumber + `)`)}
	// regionalNotText guards what follows either separator, and also names like ",5", "(5)", "€5", "Mai 12" and "Wahr".
	regionalNotText = regexp.MustCompile(`(?i)(^|[;,] *)(` + formulaOrNumber + `|[.,(%\p{Sc}]+ *[0-9]|(?:` + months + `)[-./ ]*[0-9]|(?:` + truths + `)$)`)
)

// dialectOf returns the dialect of the locale that a request names, or else the plain one.
func dialectOf(c *fiber.Ctx) (dialect, error) {
	locale := c.Query("locale")
	if locale == "" {
		return plainCSV, nil
	}
	tag, err := language.Parse(locale)
	if err != nil {
		return dialect{}, badRequest("locale cannot be %.40q: give a language tag like de-DE", locale)
	}
	switch region, _ := tag.Region(); {
	case strings.Contains(message.NewPrinter(tag).Sprintf("%.1f", 0.5), ","):
		return dialect{';', ",", regionalNotText}, nil
	case region.String() == "CH", region.String() == "LI": // which have semicolons beside a decimal point
		return dialect{';', ".", regionalNotText}, nil
	}
	return dialect{',', ".", regionalNotText}, nil
}

// number writes so many decimals or, for -1, as many as it has.
func (d dialect) number(x float64, decimals int) string {
	return strings.Replace(strconv.FormatFloat(x, 'f', decimals, 64), ".", d.decimal, 1)
}

// text puts an apostrophe wherever one is needed to keep a name text.
func (d dialect) text(name string) string { return d.notText.ReplaceAllString(name, "$1'$2") }

// write has fill write the rows, after the byte order mark without which Excel would not read UTF-8.
func (d dialect) write(out io.Writer, fill func(rows *csv.Writer) error) error {
	marked := transform.NewWriter(out, unicode.UTF8BOM.NewEncoder())
	rows := csv.NewWriter(marked)
	rows.Comma, rows.UseCRLF = d.separator, true
	err := fill(rows)
	rows.Flush()
	return cmp.Or(err, rows.Error(), marked.Close())
}
