package mines

import (
	"fmt"
	"math"
	"os/exec"
	"testing"
	"time"

	"github.com/flagrace/flagrace/engine"
)

// tatham returns the processor time that Simon Tatham's Mines takes for one
// no-guess board. It is in Debian's sgt-puzzles.
func tatham(b *testing.B, width, height, mines, boards int) time.Duration {
	program, err := exec.LookPath("sgt-mines")
	if err != nil {
		program = "/usr/games/sgt-mines"
	}
	run := func(boards int) time.Duration {
		cmd := exec.CommandContext(b.Context(), program, "--generate", fmt.Sprint(boards), fmt.Sprintf("%dx%dn%d", width, height, mines))
		if err := cmd.Run(); err != nil {
			b.Skipf("the peer did not run: %v", err)
		}
		return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	return (run(boards+1) - run(1)) / time.Duration(boards) // less its start-up
}

func BenchmarkNoGuess(b *testing.B) {
	for _, c := range [][4]int{{9, 9, 10, 5000}, {16, 16, 40, 1000}, {30, 16, 99, 500}, {30, 16, 130, 200}, {30, 16, 170, 50}} {
		b.Run(fmt.Sprintf("%dx%dx%d", c[0], c[1], c[2]), func(b *testing.B) {
			peer := tatham(b, c[0], c[1], c[2], c[3])
			v := mustVariant(b, fmt.Sprintf(`{"noGuess":true,"width":%d,"height":%d,"mines":%d}`, c[0], c[1], c[2]))
			for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
				mustGenerate(b, v, seed, engine.AnyStart).Solution()
			}
			b.ReportMetric(float64(peer), "peer-ns/op")
			b.ReportMetric(float64(peer)*float64(b.N)/float64(b.Elapsed()), "times-as-fast")
		})
	}
}

// BenchmarkGraded compares each grade at Expert with the peer's ungraded board.
func BenchmarkGraded(b *testing.B) {
	peer := tatham(b, 30, 16, 99, 500)
	for _, grade := range gradeNames[1:] {
		b.Run(grade, func(b *testing.B) {
			v := mustVariant(b, `{"level":"expert","grade":"`+grade+`"}`)
			for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
				mustGenerate(b, v, seed, engine.AnyStart).Solution()
			}
			b.ReportMetric(float64(peer), "peer-ns/op")
			b.ReportMetric(float64(peer)*float64(b.N)/float64(b.Elapsed()), "times-as-fast")
		})
	}
}

// BenchmarkSolver plays whole games, opening the proved cells of each position,
// or else the hint's guess. Run it with -benchtime 100000x.
func BenchmarkSolver(b *testing.B) {
	peer := tatham(b, 30, 16, 99, 500)
	for i, level := range levels {
		b.Run(level.Level, func(b *testing.B) {
			corner := []int{2, 2, 3}[i]
			wins, positions, solving := 0, 0, time.Duration(0)
			for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
				game := engine.OpenedBoard(mustGenerate(b, variant{level}, seed, corner*level.Width+corner)).(*board)
				for alive := true; alive && game.Progress() < 1; positions++ {
					began := time.Now()
					analysis, err := game.position().Solve()
					if solving += time.Since(began); err != nil {
						b.Fatalf("seed %s: %v", seed, err)
					}
					for _, cell := range analysis.Safe {
						if game.reveal(cell) > 0 {
							b.Fatalf("seed %s: the safe cell %d exploded", seed, cell)
						}
					}
					alive = len(analysis.Safe) > 0 || game.reveal(game.position().Hint().Guess.Cell) == 0
				}
				if game.Progress() == 1 {
					wins++
				}
			}
			won := float64(wins) / float64(b.N)
			b.ReportMetric(100*won, "%won")
			b.ReportMetric(100*math.Sqrt(won*(1-won)/float64(b.N)), "%standard-error")
			b.ReportMetric(float64(solving)/float64(positions), "ns/position")
			b.ReportMetric(float64(solving)/float64(positions)/float64(peer), "of-a-peer-board")
		})
	}
}

// BenchmarkHint plays Expert by hints alone, and by their guesses where there is no proof.
func BenchmarkHint(b *testing.B) {
	hints, longest := 0, time.Duration(0)
	for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
		game := engine.OpenedBoard(mustGenerate(b, variant{levels[2]}, seed, engine.AnyStart)).(*board)
		for alive := true; alive && game.Progress() < 1; hints++ {
			began := time.Now()
			hint := game.position().Hint()
			if longest = max(longest, time.Since(began)); hint.Exhausted || hint.Kind == engine.HintSafe && game.reveal(*hint.Cell) > 0 {
				b.Fatalf("seed %s: %+v ran out, or exploded", seed, hint)
			}
			alive = hint.Kind == engine.HintSafe || game.reveal(hint.Guess.Cell) == 0
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(hints), "ns/hint")
	b.ReportMetric(float64(longest), "longest-ns")
}
