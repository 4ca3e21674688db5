package group

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/flagrace/flagrace/room/internal/clean"
)

// A Roster is pasted text as it has been read, for the teacher to check before any pupil is made.
type Roster struct {
	Names []string `json:"names"`
	// Skipped has the lines that were taken for a title or a heading.
	Skipped []string `json:"skipped"`
}

// The headings of columns, in the page's languages.
var (
	firstHeading = regexp.MustCompile(`(?i)^((student|pupil)('s)? )?(first|given|fore|preferred)[ _]?(name)?s?$|^(vorname|rufname|prénom|prenom|primeiro nome|nome próprio|名|الاسم الأول)$`)
	lastHeading  = regexp.MustCompile(`(?i)^((student|pupil)('s)? )?(last|family|sur)[ _]?(name)?s?$|^(nachname|familienname|nom de famille|apellidos?|sobrenome|apelido|姓|اسم العائلة|اللقب)$`)
	wholeHeading = regexp.MustCompile(`(?i)^((student|pupil|full)('s)?[ _]?)?names?$|^(students?|pupils?|schüler(\W?in(nen)?)?|nom|nom complet|élèves?|nombres?|nombre completo|alumn[oa]s?|nome|nome completo|alun[oa]s?|氏名|名前|生徒名?|الاسم|اسم الطالب|الطالب)$`)
	// sumLine is one like "Total: 28".
	sumLine = regexp.MustCompile(`:\s*\d+$`)
	// listMark is the number or the bullet before a name.
	listMark = regexp.MustCompile(`^(\d+\s*[.):-]?|[-•*·])\s+`)
)

// titleLines is how far down a heading is looked for.
const titleLines = 5

// ReadRoster reads names as they come out of a spreadsheet or a register: one in each row, whole or in two columns. Without
// a heading that says which is which, two cells are a first and a last name, but two parts with a comma between are "Last, First".
func ReadRoster(text string) Roster {
	rows, comma := rowsOf(text)
	roster := Roster{Names: []string{}, Skipped: []string{}}
	var columns []int
	width := 0 // the heading's
	for i := 0; i < min(len(rows), titleLines) && columns == nil; i++ {
		if columns = nameColumns(rows[i]); columns != nil {
			width = len(rows[i])
			for _, row := range rows[:i+1] {
				roster.Skipped = append(roster.Skipped, strings.Join(slices.DeleteFunc(row, func(cell string) bool { return cell == "" }), " · "))
			}
			rows = rows[i+1:]
		}
	}
	if columns == nil && len(rows) == 1 && len(rows[0]) > 2 && !slices.ContainsFunc(rows[0], func(cell string) bool { return !isWord(cell) }) { // all in one line
		rows = slices.Collect(slices.Chunk(rows[0], 1))
	}
	for _, row := range rows {
		if name := nameIn(row, columns, width, comma); name != "" && !sumLine.MatchString(name) {
			roster.Names = append(roster.Names, name)
		}
	}
	return roster
}

// rowsOf leaves out empty rows, and reports whether commas part the cells.
func rowsOf(text string) (rows [][]string, comma bool) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text)
	separator := ','
	if i := slices.IndexFunc([]rune("\t;"), func(r rune) bool { return strings.ContainsRune(text, r) }); i >= 0 {
		separator = []rune("\t;")[i]
	}
	// Each line is read alone, so that a stray quotation mark cannot swallow the pupils below it.
	for line := range strings.Lines(text) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		row, _ := reader.Read() // only an empty line fails
		for i := range row {
			row[i], _ = clean.Text(row[i], len(row[i]))
		}
		if strings.Join(row, "") != "" {
			rows = append(rows, row)
		}
	}
	return rows, separator == ','
}

// nameColumns returns those of a heading that hold a name, in the order in which it is said. It is nil for any other row.
func nameColumns(row []string) []int {
	find := func(heading *regexp.Regexp) int {
		return slices.IndexFunc(row, func(cell string) bool { return heading.MatchString(strings.TrimRight(cell, ": ")) })
	}
	switch first, last, whole := find(firstHeading), find(lastHeading), find(wholeHeading); {
	case first >= 0 && last >= 0 && row[last] == "姓":
		return []int{last, first}
	case first >= 0 && last >= 0:
		return []int{first, last}
	case first >= 0 && whole >= 0: // "Name" beside "Vorname", or "Nom" beside "Prénom"
		return []int{first, whole}
	case last >= 0 && whole >= 0: // "Nombre" beside "Apellidos"
		return []int{whole, last}
	case max(first, last, whole) >= 0:
		return []int{max(first, last, whole)}
	}
	return nil
}

func nameIn(row []string, columns []int, width int, comma bool) string {
	var parts []string
	for _, column := range columns {
		if column < len(row) {
			parts = append(parts, row[column])
		}
	}
	// A row that is wider than its heading has "Last, First" with no quotation marks.
	if comma && len(columns) == 1 && len(row) > width && isWord(row[columns[0]+1]) {
		parts = []string{row[columns[0]] + ", " + row[columns[0]+1]}
	} else if columns == nil {
		parts = slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return !isWord(listMark.ReplaceAllString(cell, "")) })
		switch parts = parts[:min(len(parts), 2)]; {
		case len(parts) < 2:
		case strings.Contains(parts[0], ",") || len(parts[1]) == 1: // the second is a remark, or a mark such as F
			parts = parts[:1]
		case comma:
			parts = []string{parts[0] + ", " + parts[1]}
		}
	}
	name := strings.TrimSpace(listMark.ReplaceAllString(strings.Join(parts, " "), ""))
	if last, first, inverted := strings.Cut(name, ","); inverted && len(parts) == 1 {
		name = strings.TrimSpace(strings.TrimSpace(first) + " " + last)
	}
	return name
}

// isWord is false of a number, a date, a form such as 7b, and an email address.
func isWord(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && !strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsDigit(r) || r == '@' })
}
