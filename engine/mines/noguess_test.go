package mines

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

// clearedByLogic plays a layout from its start with sets of cells and two rules.
// It shares no code with the generator or the solver, and never looks under a
// cell that it has not proved safe.
func clearedByLogic(s Solution) bool {
	neighbours := func(cell int) (cells []int) {
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				if x, y := cell%s.Width+dx, cell/s.Width+dy; (dx != 0 || dy != 0) && x >= 0 && y >= 0 && x < s.Width && y < s.Height {
					cells = append(cells, y*s.Width+x)
				}
			}
		}
		return cells
	}
	type fact struct {
		cells []int
		mines int
	}
	known := map[int]byte{s.Start: '.'}
	for learnt := true; learnt; {
		learnt = false
		conclude := func(cells []int, what byte) {
			for _, cell := range cells {
				known[cell], learnt = what, true
			}
		}
		var facts []fact
		for cell, what := range known {
			if what != '.' {
				continue
			}
			if s.Layout[cell] == '*' {
				return false
			}
			var f fact
			for _, n := range neighbours(cell) {
				f.mines += strings.Count(s.Layout[n:n+1], "*") // the number on the open cell
				switch known[n] {
				case '*':
					f.mines--
				case 0:
					f.cells = append(f.cells, n)
				}
			}
			if len(f.cells) > 0 {
				facts = append(facts, f)
			}
		}
		for _, others := range [][]fact{{{}}, facts} { // a fact alone is one compared with nothing
			for _, a := range facts {
				for _, b := range others {
					onlyA := slices.DeleteFunc(slices.Clone(a.cells), func(c int) bool { return slices.Contains(b.cells, c) })
					onlyB := slices.DeleteFunc(slices.Clone(b.cells), func(c int) bool { return slices.Contains(a.cells, c) })
					if a.mines == 0 {
						conclude(a.cells, '.')
					} else if a.mines-b.mines == len(onlyA) {
						conclude(onlyA, '*')
						conclude(onlyB, '.')
					}
				}
			}
			if learnt {
				break
			}
		}
	}
	found := map[byte]int{}
	for _, what := range known {
		found[what]++
	}
	return found['.'] == strings.Count(s.Layout, ".") || found['*'] == strings.Count(s.Layout, "*")
}

func solutionOf(t *testing.T, p engine.Puzzle) (s Solution) {
	decode(t, p.Solution(), &s)
	return s
}

func TestNoGuessBoardsAreClearedByASecondSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	sizes := []string{`"level":"beginner"`, `"level":"intermediate"`, `"level":"expert"`, `"width":30,"height":16,"mines":130`, `"width":30,"height":16,"mines":170`}
	for range 60 {
		width, height := 5+random.IntN(8), 5+random.IntN(8)
		most := (width*height - 9) * 2 / 5
		sizes = append(sizes, fmt.Sprintf(`"width":%d,"height":%d,"mines":%d`, width, height, []int{1, 2, 1 + random.IntN(most), most}[random.IntN(4)]))
	}
	seed := engine.Seed{}
	for _, size := range sizes {
		v := mustVariant(t, `{"noGuess":true,`+size+`}`)
		for range 8 {
			seed = seed.Next()
			p := mustGenerate(t, v, seed, engine.AnyStart)
			if s := solutionOf(t, p); !clearedByLogic(s) || p.under[p.start] != '0' || strings.Count(s.Layout, "*") != v.options.Mines {
				t.Fatalf("%s needs a guess, or breaks a rule", s.Challenge)
			}
		}
	}
}

func TestSecondSolverCanFail(t *testing.T) {
	cleared := 0
	for i := range byte(20) {
		if clearedByLogic(solutionOf(t, mustGenerate(t, mustVariant(t, `{"level":"expert"}`), engine.Seed{i}, engine.AnyStart))) {
			cleared++
		}
	}
	if cleared > 8 {
		t.Fatalf("it cleared %d of 20 classic Expert boards", cleared)
	}
}

func TestDensestBoardsOfEveryShapeAreServed(t *testing.T) {
	for _, size := range [][3]int{{5, 5, 300}, {5, 100, 15}, {100, 5, 15}, {9, 9, 100}, {30, 16, 30}, {100, 100, 1}} {
		most := (size[0]*size[1] - 9) * 2 / 5
		options := `{"noGuess":true,"width":%d,"height":%d,"mines":%d}`
		for i, seed := 0, (engine.Seed{}); i < size[2]; i, seed = i+1, seed.Next() {
			mustGenerate(t, mustVariant(t, fmt.Sprintf(options, size[0], size[1], most)), seed, engine.AnyStart)
		}
		if _, err := Game.Variant(fmt.Appendf(nil, options, size[0], size[1], most+1)); err == nil || !strings.HasSuffix(err.Error(), fmt.Sprint("at most ", most)) {
			t.Errorf("%v: one more mine gave %v", size, err)
		}
	}
}

func TestNoGuessBoardsAreNotTrivial(t *testing.T) {
	for level, ordinary := range map[string]float64{"beginner": 14.5, "intermediate": 63.6, "expert": 171} {
		const boards = 500
		v, sum := mustVariant(t, `{"noGuess":true,"level":"`+level+`"}`), 0
		for i, seed := 0, (engine.Seed{}); i < boards; i, seed = i+1, seed.Next() {
			threeBV := threeBVOf(mustGenerate(t, v, seed, engine.AnyStart))
			sum += threeBV
		}
		mean := float64(sum) / boards
		if t.Logf("%s: mean 3BV %.1f", level, mean); math.Abs(mean/ordinary-1) > 0.1 {
			t.Errorf("want within 10%% of %v", ordinary)
		}
	}
}
