// Package atlas holds the facts that flag mazes are made of: places, their land
// borders, and which flags look alike. It knows nothing of grids or paths.
package atlas

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed v1.txt
var table string

// A Place is a country, or a territory that has a flag in the game. Places are
// shared: treat them as read-only.
type Place struct {
	// Code is ISO 3166 alpha-2, with XK for Kosovo.
	Code string
	// Name is in English. Players get names from their browser.
	Name      string
	Subregion string
	// Regions are those whose mazes draw on the place.
	Regions []string
	// Borders are the land borders that may be walked.
	Borders []*Place
	// Disputed are the borders that a fair puzzle does not ask about.
	Disputed []*Place
	// Twins have flags that are easily mistaken for this one.
	Twins []*Place
	// Likes have flags that are similar, short of being twins.
	Likes []*Place
}

// Places returns every place, in the table's order.
func Places() []*Place { return slices.Clone(places()) }

// Find returns the place with that code, or nil.
func Find(code string) *Place { return byCode()[code] }

var byCode = sync.OnceValue(func() map[string]*Place {
	index := map[string]*Place{}
	for _, place := range places() {
		index[place.Code] = place
	}
	return index
})

var places = sync.OnceValue(func() (all []*Place) {
	index := map[string]*Place{}
	place := func(code string) *Place {
		if index[code] == nil {
			index[code] = &Place{Code: code}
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
			p.Name, p.Subregion = name, subregion
			p.read(fields[1:], place)
			all = append(all, p)
		}
	}
	return all
})

func (p *Place) read(fields []string, place func(code string) *Place) {
	lists := map[string]*[]*Place{"borders": &p.Borders, "disputed": &p.Disputed, "twin": &p.Twins, "like": &p.Likes}
	for _, field := range fields {
		words := strings.Fields(field)
		if words[0] == "in" {
			p.Regions = words[1:]
			continue
		}
		list := lists[words[0]]
		for _, code := range words[1:] {
			*list = append(*list, place(code))
		}
	}
}
