package maze

import (
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/maze/atlas"
	"github.com/flagrace/flagrace/engine/maze/flags"
)

// Review has a lesson for each country where a run went wrong.
type Review struct {
	Lessons []Lesson `json:"lessons"`
}

// A Lesson gives the real neighbours of a country.
type Lesson struct {
	At Country `json:"at"`
	// Chose is the mine, and Way the neighbour that the path went on to.
	Chose Country `json:"chose"`
	Way   Country `json:"way"`
	// Neighbours are all that have a land border with At.
	Neighbours []Country `json:"neighbours"`
	// LooksLike is a neighbour whose flag the mine's may have been taken for.
	LooksLike *Country `json:"looksLike,omitempty"`
}

// A Country is an ISO 3166 alpha-2 code with the name of its flag's picture.
type Country struct {
	Code string `json:"code"`
	// Flag is empty for a neighbour that has none in the game.
	Flag string `json:"flag"`
	// Unasked marks a neighbour whose border no maze asks about.
	Unasked bool `json:"unasked,omitempty"`
	// Why is then "unusual" (disputed, tiny or overseas), "alike" (the flags are) or "unreached" (by any route).
	Why string `json:"why,omitempty"`
}

func country(place *atlas.Territory) Country {
	return Country{Code: place.Code, Flag: flags.ID(place.Code)}
}

func (p *puzzle) Review(run engine.Run) json.RawMessage {
	b, review := newBoard(p), Review{Lessons: []Lesson{}}
	for _, move := range run.Moves {
		if mines, _ := b.Play(move); mines == 0 {
			continue
		}
		at, chose, way := p.grid[p.path[b.walked-1]], p.grid[move.Cell], p.grid[p.path[b.walked]]
		lesson := Lesson{At: country(at), Chose: country(chose), Way: country(way), Neighbours: neighbours(at.Code)}
		for _, alike := range slices.Concat(chose.Twins, chose.Likes) {
			if slices.ContainsFunc(lesson.Neighbours, func(c Country) bool { return c.Code == alike.Code }) && (lesson.LooksLike == nil || alike == way) {
				lesson.LooksLike = new(country(alike))
			}
		}
		review.Lessons = append(review.Lessons, lesson)
	}
	return wire.JSON(review)
}
