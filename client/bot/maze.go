package bot

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/maze/atlas"
	"github.com/flagrace/flagrace/engine/maze/flags"
	"github.com/flagrace/flagrace/protocol"
)

var walking = map[protocol.Strength]skill{
	protocol.Easy:   {6 * time.Second, 0.2},
	protocol.Medium: {3500 * time.Millisecond, 0.07},
	protocol.Hard:   {1800 * time.Millisecond, 0.01},
}

// A walker knows flags by sight and borders by heart, most of the time.
type walker struct {
	skill
	random *rand.Rand
	view   maze.View
}

func newWalker(view json.RawMessage, strength protocol.Strength, random *rand.Rand) (mind, error) {
	w := &walker{skill: walking[strength], random: random}
	if err := json.Unmarshal(view, &w.view); err != nil {
		return nil, err
	}
	if len(w.view.Walked) == 0 {
		return nil, errors.New("the maze has no start")
	}
	return w, nil
}

func (w *walker) see(raw json.RawMessage) error {
	var change maze.Change
	err := json.Unmarshal(raw, &change)
	w.view.Apply(change)
	return err
}

func (w *walker) choose() (engine.Move, time.Duration) {
	here := w.view.Walked[len(w.view.Walked)-1]
	var ways, known []int
	for cell, flag := range w.view.Flags {
		dx, dy := cell%w.view.Width-here%w.view.Width, cell/w.view.Width-here/w.view.Width
		if dx*dx+dy*dy != 1 || slices.Contains(w.view.Walked, cell) || slices.Contains(w.view.Misses, maze.Miss{From: here, Cell: cell}) {
			continue
		}
		ways = append(ways, cell)
		if place := atlas.Find(w.view.Places[here]); place != nil &&
			slices.ContainsFunc(place.Borders, func(p *atlas.Territory) bool { return flags.ID(p.Code) == flag }) {
			known = append(known, cell)
		}
	}
	if len(known) > 0 && w.random.Float64() >= w.slip {
		ways = known
	}
	move := engine.Move{Action: maze.Step, Cell: here}
	if len(ways) > 0 {
		move.Cell = ways[w.random.IntN(len(ways))]
	}
	return move, about(w.random, w.pace)
}
