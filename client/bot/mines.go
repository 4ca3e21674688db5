package bot

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/engine/mines/solver"
	"github.com/flagrace/flagrace/protocol"
)

// A skill is the typical time for a move, and the chance that one is made without thinking.
type skill struct {
	pace time.Duration
	slip float64
}

var sweeping = map[protocol.Strength]skill{
	protocol.Easy:   {2200 * time.Millisecond, 0.02},
	protocol.Medium: {1000 * time.Millisecond, 0.006},
	protocol.Hard:   {450 * time.Millisecond, 0.001},
}

// A sweeper works outward from where it last clicked, as people do.
type sweeper struct {
	skill
	random *rand.Rand
	view   mines.View
	safe   []int
	at     int
}

func newSweeper(view json.RawMessage, strength protocol.Strength, random *rand.Rand) (mind, error) {
	s := &sweeper{skill: sweeping[strength], random: random}
	if err := json.Unmarshal(view, &s.view); err != nil {
		return nil, err
	}
	s.at = random.IntN(max(len(s.view.Faces), 1))
	return s, nil
}

func (s *sweeper) see(raw json.RawMessage) error {
	var change mines.Change
	err := json.Unmarshal(raw, &change)
	s.view.Apply(change)
	return err
}

func (s *sweeper) nearest(cells []int) int {
	distance := func(cell int) int {
		dx, dy := cell%s.view.Width-s.at%s.view.Width, cell/s.view.Width-s.at/s.view.Width
		return dx*dx + dy*dy
	}
	return slices.MinFunc(cells, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
}

func (s *sweeper) choose() (engine.Move, time.Duration) {
	thought := about(s.random, s.pace)
	var closed []int
	for cell := range len(s.view.Faces) {
		if s.view.Faces[cell] == '#' {
			closed = append(closed, cell)
		}
	}
	var analysis solver.Analysis
	if s.safe = slices.DeleteFunc(s.safe, func(cell int) bool { return s.view.Faces[cell] != '#' }); len(s.safe) == 0 {
		analysis, _ = s.view.Position().Solve() // with no answer, it guesses blind
		s.safe = analysis.Safe
	}
	switch {
	case len(closed) == 0:
	case len(s.safe) == 0 && analysis.Probability != nil:
		s.at = slices.MinFunc(closed, func(a, b int) int { return cmp.Compare(analysis.Probability[a], analysis.Probability[b]) })
		thought *= 3 // it takes a while to be sure that there is nothing better
	case len(s.safe) == 0 || s.random.Float64() < s.slip:
		s.at = s.nearest(closed)
	default:
		s.at = s.nearest(s.safe)
	}
	return engine.Move{Action: mines.Reveal, Cell: s.at}, thought
}
