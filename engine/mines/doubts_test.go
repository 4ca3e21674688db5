package mines

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// retimed returns a run with each wait changed, given the move and the steps across and down that led to it.
func retimed(run engine.Run, width int, waitFor func(recorded int64, move engine.Move, steps int) int64) engine.Run {
	at := make([]int64, len(run.At))
	for i := 1; i < len(at); i++ {
		from, to := run.Moves[i-1].Cell, run.Moves[i].Cell
		steps := max(from%width-to%width, to%width-from%width) + max(from/width-to/width, to/width-from/width)
		at[i] = at[i-1] + waitFor(run.At[i]-run.At[i-1], run.Moves[i], steps)
	}
	return engine.Run{Moves: run.Moves, At: at, TimeMs: at[len(at)-1]}
}

// Touch and keyboard are models: the same clicks, with a long press for each flag, or with a key press for each step.
func TestNoRealPlayersGameIsDoubted(t *testing.T) {
	const folder = "../../../shared/data/real-games/"
	table, err := os.ReadFile(folder + "expected.tsv")
	if err != nil {
		t.Skip("the recorded games are not beside the repository")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		width, _ := strconv.Atoi(fields[2])
		solution := wire.JSON(Solution{Width: width, Height: len(fields[17]) / width, Layout: fields[17]})
		moves, _ := os.ReadFile(folder + fields[0] + ".moves.txt")
		var run engine.Run
		for line := range strings.Lines(string(moves)) {
			var action string
			var cell int
			if _, err := fmt.Sscan(line, &run.TimeMs, &action, &cell); err != nil {
				t.Fatal(err)
			}
			move := map[string]engine.Move{"reveal": reveal(cell), "chord": chord(cell), "flag": mark(cell, "flag"), "unflag": mark(cell, "none")}[action]
			run.Moves, run.At = append(run.Moves, move), append(run.At, run.TimeMs)
		}
		for hand, waitFor := range map[string]func(int64, engine.Move, int) int64{
			"mouse":    func(ms int64, _ engine.Move, _ int) int64 { return ms },
			"keyboard": func(ms int64, _ engine.Move, steps int) int64 { return ms + 90*int64(steps) },
			"touch": func(ms int64, move engine.Move, _ int) int64 {
				return max(ms, 150) + map[bool]int64{true: 300}[move.Action == Mark]
			},
		} {
			if doubts := (game{}).Doubts(solution, retimed(run, width, waitFor)); doubts != nil {
				t.Errorf("%s by %s: %v", fields[0], hand, doubts)
			}
		}
	}
}

// solved plays a no-guess board by the solver: all the cells that it gives each time, or only the first.
func solved(t *testing.T, level string, seed byte, firstOnly bool) (json.RawMessage, engine.Run) {
	v, _ := Game.Variant([]byte(`{"noGuess":true,"level":"` + level + `"}`))
	p, err := v.Generate(engine.Seed{seed}, engine.AnyStart)
	if err != nil {
		t.Fatal(err)
	}
	start, _ := p.Opening()
	b, run := engine.OpenedBoard(p).(*board), engine.Run{Moves: []engine.Move{start}}
	for b.Progress() < 1 {
		analysis, _ := b.position().Solve()
		for _, cell := range analysis.Safe {
			if b.canOpen(cell) {
				_, _ = b.Play(reveal(cell))
				if run.Moves = append(run.Moves, reveal(cell)); firstOnly {
					break
				}
			}
		}
	}
	run.At = make([]int64, len(run.Moves))
	return p.Solution(), run
}

func TestSolverIsDoubtedAtAnEvenPaceOrAJitteredOne(t *testing.T) {
	const boards = 40
	random := rand.New(rand.NewPCG(1, 2))
	paces := map[string]func(int64, engine.Move, int) int64{
		"even":      func(int64, engine.Move, int) int64 { return 300 + random.Int64N(10) },
		"jittered":  func(int64, engine.Move, int) int64 { return 100 + random.Int64N(500) },
		"lognormal": func(int64, engine.Move, int) int64 { return int64(300 * math.Exp(0.7*random.NormFloat64())) },
	}
	for _, level := range []string{"beginner", "intermediate", "expert"} {
		missed := map[string]int{}
		for seed := range byte(boards) {
			solution, run := solved(t, level, seed, seed%2 == 0)
			for name, waitFor := range paces {
				if (game{}).Doubts(solution, retimed(run, 1, waitFor)) == nil {
					missed[name]++
				}
			}
		}
		// A Beginner board may be over before there is anything to go by.
		if t.Logf("%s: of %d, these get through: %v", level, boards, missed); len(missed) > 0 && level != "beginner" || missed["even"] > 0 || max(missed["jittered"], missed["lognormal"]) > boards/8 {
			t.Error("too many")
		}
	}
}

func TestKnowingWhereTheMinesAreIsDoubtedAsLuck(t *testing.T) {
	v, _ := Game.Variant([]byte(`{"level":"expert"}`))
	p, _ := v.Generate(engine.Seed{1}, engine.AnyStart)
	var solution Solution
	decode(t, p.Solution(), &solution)
	var run engine.Run
	for _, cell := range rand.New(rand.NewPCG(1, 2)).Perm(len(solution.Layout)) {
		if solution.Layout[cell] != '*' {
			run.Moves, run.At = append(run.Moves, reveal(cell)), append(run.At, 0)
		}
	}
	if doubts := (game{}).Doubts(p.Solution(), run); !slices.Contains(doubts, "luck") || !slices.Contains(doubts, "record") {
		t.Errorf("got %v", doubts)
	}
}
