package maze

import (
	"encoding/json"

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
	// Neighbours leaves out the disputed borders, which a maze never asks about.
	Neighbours []Country `json:"neighbours"`
}

// A Country is an ISO 3166 alpha-2 code with the name of its flag's picture.
type Country struct {
	Code string `json:"code"`
	Flag string `json:"flag"`
}

func country(place *atlas.Place) Country { return Country{place.Code, flags.ID(place.Code)} }

func (p *puzzle) Review(run engine.Run) json.RawMessage {
	b, review := newBoard(p), Review{Lessons: []Lesson{}}
	for _, move := range run.Moves {
		if mines, _ := b.Play(move); mines == 0 {
			continue
		}
		at := p.grid[p.path[b.walked-1]]
		lesson := Lesson{At: country(at), Chose: country(p.grid[move.Cell]), Way: country(p.grid[p.path[b.walked]])}
		for _, neighbour := range at.Borders {
			lesson.Neighbours = append(lesson.Neighbours, country(neighbour))
		}
		review.Lessons = append(review.Lessons, lesson)
	}
	return wire.JSON(review)
}
