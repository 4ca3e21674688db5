package maze

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
)

// Meet shows the path as far as the hindmost has walked, and the wrong steps that all have made.
func (b *board) Meet(boards []engine.Board) {
	b.walked = len(b.path)
	for _, other := range boards {
		b.walked = min(b.walked, other.(*board).walked)
	}
	for _, miss := range boards[0].(*board).misses {
		lacks := func(other engine.Board) bool { return !slices.Contains(other.(*board).misses, miss) }
		if lacks(b) && !slices.ContainsFunc(boards, lacks) {
			b.misses = append(b.misses, miss)
		}
	}
}

// Holds is true for the step that has brought a racer to where they stand, if that is on the path that is shown.
func (b *board) Holds(move engine.Move, on engine.Board) bool {
	walked := on.(*board).walked
	return walked > 1 && walked <= b.walked && move.Cell == b.path[walked-1]
}
