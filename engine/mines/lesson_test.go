package mines

import (
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

func TestExercisesAreTrueAndShowTheirPattern(t *testing.T) {
	numbers := map[string][]string{"1-1": {"11"}, "1-2": {"12", "21"}, "1-2-1": {"121"}}
	for _, lesson := range lessons {
		seen := map[string]bool{}
		for seed := range byte(10) {
			raw, err := game{}.Exercise(lesson, engine.Seed{seed})
			if err != nil {
				t.Fatal(err)
			}
			var e exercise
			decode(t, raw, &e)
			seen[e.View.Faces] = true
			// The solver reads no flags, so this also shows that they follow from the numbers.
			analysis, err := e.View.Position().Solve()
			if err != nil {
				t.Fatal(err)
			}
			clues, least := "", 1.0
			for cell, face := range e.View.Faces {
				switch {
				case face == 'F' && !slices.Contains(analysis.Mines, cell):
					t.Errorf("%s: the flag on %d is not proved in %s", lesson, cell, raw)
				case face == '#':
					least = min(least, analysis.Probability[cell])
				case slices.Contains(e.Proof.Because, cell):
					clues += string(face)
				}
			}
			want := map[bool]float64{true: 1, false: least}[lesson == "count"]
			for _, cell := range e.Answers {
				if got := analysis.Probability[cell]; got < want-1e-9 || got > want+1e-9 || (got == 0) == (lesson == "count" || lesson == "guess") {
					t.Errorf("%s: the answer %d has the chance %v in %s", lesson, cell, got, raw)
				}
			}
			for i, cell := range e.Answers {
				if lesson != "total" && lesson != "guess" && !slices.ContainsFunc(e.Because[i], func(clue int) bool { return grid.Grid{Width: e.View.Width}.Distance(cell, clue) == 1 }) {
					t.Errorf("%s: the answer %d is explained by numbers that it does not touch in %s", lesson, cell, raw)
				}
			}
			if want := numbers[lesson]; want != nil && !slices.Contains(want, clues) {
				t.Errorf("%s is proved by the numbers %s", lesson, clues)
			}
			proved := provedByNumbers(grid.Grid{Width: e.View.Width, Height: e.View.Height}, []byte(e.View.Faces), false)
			if easy := slices.ContainsFunc(e.Answers, func(cell int) bool { return proved[cell] != 0 }); easy != (lesson == "count" || lesson == "clear") {
				t.Errorf("%s: that single numbers answer it is %v in %s", lesson, easy, raw)
			}
		}
		if len(seen) < 9 {
			t.Errorf("%s: 10 seeds gave %d positions", lesson, len(seen))
		}
	}
	if _, err := (game{}).Exercise("2-2", engine.Seed{}); err == nil || !strings.Contains(err.Error(), "choose count, clear") {
		t.Errorf("an unknown lesson gave %v", err)
	}
}

func BenchmarkExercise(b *testing.B) {
	for _, lesson := range lessons {
		b.Run(lesson, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := (game{}).Exercise(lesson, engine.Seed{byte(i), byte(i >> 8), byte(i >> 16)}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
