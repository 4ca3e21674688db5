package mines

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

// stickingPoints plays a board by its grade's logic, with none of the generator's code. It returns how
// often the grade below was stuck, and how many of those points needed the mine total, or -1 if the board needs more.
func stickingPoints(t *testing.T, p *puzzle) (points, byTotal int) {
	b := engine.OpenedBoard(p).(*board)
	open := func(proved map[int]byte) (opened bool) {
		for cell, what := range proved {
			if what == '*' {
				b.faces[cell] = '*' // so that a weaker logic can build on it
			} else if opened = true; b.reveal(cell) > 0 {
				t.Fatalf("%s: cell %d was proved safe", p.Challenge(), cell)
			}
		}
		return opened
	}
	done := func() bool { return b.Progress() == 1 || strings.Count(string(b.faces), "*") == b.mines }
	for !done() {
		if open(provedByNumbers(b.grid, b.faces, p.options.Grade == "hard")) || done() {
			continue
		}
		proved := map[int]byte{}
		if p.options.Grade == "medium" {
			proved = provedByNumbers(b.grid, b.faces, true)
		} else if analysis, err := b.position().Solve(); err == nil && p.options.Grade == "hard" {
			for what, cells := range map[byte][]int{'.': analysis.Safe, '*': analysis.Mines} {
				for _, cell := range cells {
					proved[cell] = what
				}
			}
			if b.position().Hint().UsesTotal {
				byTotal++
			}
		}
		if points++; !open(proved) && !done() {
			return -1, 0
		}
	}
	return points, byTotal
}

func TestGradesNeedTheirLogicAndNoMore(t *testing.T) {
	sizes := []string{`"level":"beginner"`, `"level":"intermediate"`, `"level":"expert"`, `"width":8,"height":8,"mines":8`, `"width":8,"height":20,"mines":40`}
	for grade, least := range map[string][]int{"easy": {0, 0, 0, 0, 0}, "medium": {1, 2, 3, 1, 2}, "hard": {1, 1, 2, 1, 1}} {
		for i, size := range sizes {
			v := mustVariant(t, fmt.Sprintf(`{"grade":%q,%s}`, grade, size))
			for seed := range byte(12) {
				p := mustGenerate(t, v, engine.Seed{seed}, engine.AnyStart)
				if points, byTotal := stickingPoints(t, p); points-byTotal < least[i] || p.under[p.start] != '0' || strings.Count(string(p.under), "*") != v.options.Mines {
					t.Errorf("%s %s, %s: %d sticking points, %d of them by the total", grade, size, p.Challenge(), points, byTotal)
				}
			}
		}
	}
}

func TestAHarderBoardFailsAnEasierGrade(t *testing.T) {
	for harder, easier := range map[string]string{"medium": "easy", "hard": "medium"} {
		p := mustGenerate(t, mustVariant(t, `{"grade":"`+harder+`"}`), engine.Seed{}, engine.AnyStart)
		p.options.Grade = easier
		if points, _ := stickingPoints(t, p); points >= 0 {
			t.Errorf("a %s board passes as %s", harder, easier)
		}
	}
}

func TestGradedBoardsHaveTheUsual3BV(t *testing.T) {
	for _, grade := range gradeNames[1:] {
		for level, ordinary := range map[string]float64{"beginner": 14.5, "intermediate": 63.6, "expert": 171} {
			const boards = 100
			v, sum := mustVariant(t, fmt.Sprintf(`{"grade":%q,"level":%q}`, grade, level)), 0
			for seed := range byte(boards) {
				threeBV := threeBVOf(mustGenerate(t, v, engine.Seed{seed}, engine.AnyStart))
				sum += threeBV
			}
			mean := float64(sum) / boards
			if t.Logf("%s %s: mean 3BV %.1f", grade, level, mean); math.Abs(mean/ordinary-1) > 0.1 {
				t.Errorf("want within 10%% of %v", ordinary)
			}
		}
	}
}

func TestGradedSizesAreServedOrRefusedAtOnce(t *testing.T) {
	const options = `{"grade":%q,"width":%d,"height":%d,"mines":%d}`
	for _, grade := range gradeNames[1:] {
		for _, size := range [][4]int{{8, 8, 8, 16}, {8, 50, 48, 100}, {50, 50, 300, 625}} {
			for _, mines := range size[2:] {
				mustGenerate(t, mustVariant(t, fmt.Sprintf(options, grade, size[0], size[1], mines)), engine.Seed{}, engine.AnyStart)
			}
			for _, mines := range []int{size[2] - 1, size[3] + 1} {
				_, err := Game.Variant(fmt.Appendf(nil, options, grade, size[0], size[1], mines))
				if want := fmt.Sprintf("from %d to %d mines", size[2], size[3]); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("%v with %d mines: got %v", size, mines, err)
				}
			}
		}
	}
	for options, want := range map[string]string{`{"grade":"evil"}`: "choose easy", `{"grade":"easy","width":7,"height":9,"mines":9}`: "from 8 to 50"} {
		if _, err := Game.Variant([]byte(options)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", options, err)
		}
	}
}
