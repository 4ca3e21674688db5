package maze

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// A run's answers are stored, so their form is fixed: for each border that it came to, the two
// codes in the order of the alphabet, and then "+" if it was crossed at the first try or else "-".
const answerLength = 5

// Mark returns a function that gives a run's answers. It works from a [Solution], and returns nil if that is not one.
func (game) Mark(raw json.RawMessage) func([]engine.Move) string {
	var s Solution
	if json.Unmarshal(raw, &s) != nil || len(s.Path) == 0 || slices.Min(s.Path) < 0 || slices.Max(s.Path) >= len(s.Grid) {
		return nil
	}
	return func(moves []engine.Move) (answers string) {
		walked, missed := 1, false
		for _, move := range moves {
			if walked == len(s.Path) || slices.Contains(s.Path[:walked], move.Cell) {
				continue
			}
			from, to, right := s.Grid[s.Path[walked-1]], s.Grid[s.Path[walked]], move.Cell == s.Path[walked]
			if !missed {
				answers += borderName(from, to) + map[bool]string{true: "+", false: "-"}[right]
			}
			if missed = !right; right {
				walked++
			}
		}
		return answers
	}
}

func borderName(a, b string) string { return min(a, b) + max(a, b) }

const (
	hour = 60 * 60_000
	day  = 24 * hour
)

// waits are how long a border rests at each level, in milliseconds. This is Leitner's system: a miss
// sends it back to level 0, and crossing it when it is due, or for the first time, raises it by one.
var waits = []int64{0, day / 2, 3 * day, 8 * day, 21 * day, 60 * day}

// A borderRecord is what a player's runs say of one border.
type borderRecord struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Crossed counts the times that it was crossed at the first try.
	Crossed int `json:"crossed"`
	Missed  int `json:"missed"`
	// Level runs from 0, for one that has just been missed, to 5.
	Level int   `json:"level"`
	DueAt int64 `json:"dueAt"`
	// lastAt is the instant of the latest run that came to it, or 0 if none has.
	lastAt int64
}

func (r borderRecord) name() string { return r.From + r.To }

// A memory is what a player's runs say of all borders.
type memory struct {
	// borders has those that were met, by name. The zero record stands for any other.
	borders map[string]borderRecord
	// staleRuns counts the latest runs in a row that met fewer than fewNew new borders.
	staleRuns int
}

// remember takes each run's instant and answers, oldest first.
func remember(runs engine.Answers) *memory {
	m := &memory{borders: map[string]borderRecord{}}
	for at, answers := range runs {
		m.add(at, answers)
	}
	return m
}

func (m *memory) add(at int64, answers string) {
	before := len(m.borders)
	for ; len(answers) >= answerLength; answers = answers[answerLength:] {
		r := m.borders[answers[:4]]
		r.From, r.To, r.lastAt = answers[:2], answers[2:4], at
		if answers[4] != '+' {
			r.Missed, r.Level, r.DueAt = r.Missed+1, 0, at
		} else if r.Crossed++; at >= r.DueAt {
			r.Level = min(r.Level+1, len(waits)-1)
			r.DueAt = at + waits[r.Level]
		}
		m.borders[answers[:4]] = r
	}
	m.staleRuns++
	if len(m.borders)-before >= fewNew {
		m.staleRuns = 0
	}
}

func (m *memory) hasMet(border string) bool { return m.borders[border] != borderRecord{} }

// Memory lists the borders that a player has met, the weakest first, given each of their runs' instant and answers, oldest first.
func (game) Memory(runs engine.Answers) json.RawMessage {
	return wire.JSON(remember(runs).weakestFirst())
}

func (m *memory) weakestFirst() []borderRecord {
	borders := slices.AppendSeq([]borderRecord{}, maps.Values(m.borders))
	slices.SortFunc(borders, func(a, b borderRecord) int {
		return cmp.Or(a.Level-b.Level, b.Missed-a.Missed, a.Crossed-b.Crossed, cmp.Compare(a.name(), b.name()))
	})
	return borders
}
