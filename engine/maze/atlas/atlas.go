// Package atlas holds the facts that flag mazes are made of: places, their land
// borders, and which flags look alike. It knows nothing of grids or paths.
package atlas

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// Each edition is the one before it with the lines of one more file.
var (
	//go:embed v1.txt
	firstTable string
	//go:embed v2.txt
	secondTable string

	editions = []func() []*Territory{
		sync.OnceValue(func() []*Territory { return read(firstTable) }),
		sync.OnceValue(func() []*Territory { return read(firstTable + secondTable) }),
	}
)

// Latest is the number of the newest edition.
const Latest = 2

// A Territory is a country, or a part of one that has a flag in the game. Territories are
// shared: treat them as read-only.
type Territory struct {
	// Code is ISO 3166 alpha-2, with XK for Kosovo.
	Code string
	// Name is in English. Players get names from their browser.
	Name      string
	Subregion string
	// Regions are those whose mazes draw on the place.
	Regions []string
	// Borders are the land borders that may be walked.
	Borders []*Territory
	// Disputed are the borders that a fair puzzle does not ask about.
	Disputed []*Territory
	// Twins have flags that are easily mistaken for this one.
	Twins []*Territory
	// Likes have flags that are similar, short of being twins.
	Likes []*Territory

	// The rest is from edition 2 on. Steps are the Borders that may be walked although the flags look alike.
	Steps []*Territory
	// Apart are those of Disputed that are no land neighbours, as across a bridge.
	Apart []*Territory
	// Beside has the codes of land neighbours that are not places.
	Beside []string
}

// Edition returns every place as an edition from 1 to [Latest] has it. All have the same places in the same order.
func Edition(number int) []*Territory { return slices.Clone(editions[number-1]()) }

// Territories returns every place of edition 1, in the table's order.
func Territories() []*Territory { return Edition(1) }

// Find returns the place of edition 1 with that code, or nil.
func Find(code string) *Territory { return byCode()[code] }

var byCode = sync.OnceValue(func() map[string]*Territory {
	index := map[string]*Territory{}
	for _, place := range Territories() {
		index[place.Code] = place
	}
	return index
})

func read(table string) (all []*Territory) {
	index := map[string]*Territory{}
	place := func(code string) *Territory {
		if index[code] == nil {
			index[code] = &Territory{Code: code}
		}
		return index[code]
	}
	subregion := ""
	for line := range strings.Lines(table) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			subregion = strings.Trim(line, "[]")
		default:
			fields := strings.Split(line, "; ")
			code, name, _ := strings.Cut(fields[0], " ")
			p := place(code)
			if p.read(fields[1:], place); name != "" {
				p.Name, p.Subregion, all = name, subregion, append(all, p)
			}
		}
	}
	return all
}

func (p *Territory) read(fields []string, place func(code string) *Territory) {
	lists := map[string]*[]*Territory{"borders": &p.Borders, "disputed": &p.Disputed, "twin": &p.Twins, "like": &p.Likes, "step": &p.Steps, "apart": &p.Apart}
	for _, field := range fields {
		switch words := strings.Fields(field); words[0] {
		case "in":
			p.Regions = append(p.Regions, words[1:]...)
		case "beside":
			p.Beside = words[1:]
		default:
			for _, code := range words[1:] {
				*lists[words[0]] = append(*lists[words[0]], place(code))
			}
		}
	}
}
