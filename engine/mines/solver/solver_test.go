package solver

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

func draw(mines int, picture string) Position {
	rows := strings.Fields(picture)
	return Position{Width: len(rows[0]), Height: len(rows), Mines: mines, Faces: strings.Join(rows, "")}
}

func touches(width, a, b int) bool {
	dx, dy := a%width-b%width, a/width-b/width
	return a != b && dx*dx <= 1 && dy*dy <= 1
}

// randomPosition opens each safe cell with the given chance, and a few mines.
func randomPosition(r *rand.Rand, width, height, mines int, open float64) Position {
	layout := r.Perm(width * height)[:mines]
	faces := make([]byte, width*height)
	for cell := range faces {
		faces[cell] = "##F?"[r.IntN(4)]
		if slices.Contains(layout, cell) {
			if r.IntN(12) == 0 {
				faces[cell] = '*'
			}
		} else if r.Float64() < open {
			faces[cell] = '0'
			for _, m := range layout {
				if touches(width, cell, m) {
					faces[cell]++
				}
			}
		}
	}
	return Position{Width: width, Height: height, Mines: mines, Faces: string(faces)}
}

func cluesOf(pos Position) (clues []int) {
	for cell, face := range pos.Faces {
		if face >= '0' && face <= '8' {
			clues = append(clues, cell)
		}
	}
	return clues
}

// bruteForce tries every layout against those clues. It returns how many fit,
// and in how many of them each cell holds a mine.
func bruteForce(pos Position, clues []int, useTotal bool) (layouts int, mined []int) {
	var closed, opened uint64
	for cell, face := range pos.Faces {
		if strings.ContainsRune("#F?", face) {
			closed |= 1 << cell
		} else if face == '*' {
			opened |= 1 << cell
		}
	}
	around := make([]uint64, len(clues))
	for i, c := range clues {
		for cell := range pos.Faces {
			if touches(pos.Width, c, cell) {
				around[i] |= 1 << cell
			}
		}
	}
	mined = make([]int, len(pos.Faces))
	for hidden := closed; ; hidden = (hidden - 1) & closed {
		layout := hidden | opened
		fits := !useTotal || bits.OnesCount64(layout) == pos.Mines
		for i := 0; fits && i < len(clues); i++ {
			fits = bits.OnesCount64(layout&around[i]) == int(pos.Faces[clues[i]]-'0')
		}
		if fits {
			layouts++
			for ; layout != 0; layout &= layout - 1 {
				mined[bits.TrailingZeros64(layout)]++
			}
		}
		if hidden == 0 {
			return layouts, mined
		}
	}
}

func bruteProved(pos Position, clues []int, useTotal bool) (safe, mines []int) {
	layouts, mined := bruteForce(pos, clues, useTotal)
	for cell, face := range pos.Faces {
		if !strings.ContainsRune("#F?", face) {
			continue
		}
		switch mined[cell] {
		case 0:
			safe = append(safe, cell)
		case layouts:
			mines = append(mines, cell)
		}
	}
	return safe, mines
}

func smallPositions(count int) (positions []Position) {
	r := rand.New(rand.NewPCG(1, 2))
	for len(positions) < count {
		pos := randomPosition(r, 3+r.IntN(5), 2+r.IntN(3), 2+r.IntN(5), 0.15+0.5*r.Float64())
		if len(pos.Faces)-len(cluesOf(pos)) <= 14 {
			positions = append(positions, pos)
		}
	}
	return positions
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	for _, pos := range smallPositions(1500) {
		got, err := pos.Solve()
		if err != nil {
			t.Fatalf("%+v: %v", pos, err)
		}
		safe, mines := bruteProved(pos, cluesOf(pos), true)
		if !slices.Equal(got.Safe, safe) || !slices.Equal(got.Mines, mines) {
			t.Fatalf("%+v: got safe %v and mines %v, want %v and %v", pos, got.Safe, got.Mines, safe, mines)
		}
		layouts, mined := bruteForce(pos, cluesOf(pos), true)
		for cell, n := range mined {
			if want := float64(n) / float64(layouts); math.Abs(got.Probability[cell]-want) > 1e-9 {
				t.Fatalf("%+v: cell %d has probability %v, want %v", pos, cell, got.Probability[cell], want)
			}
		}
	}
}

func TestContradictionsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	found := 0
	for _, pos := range smallPositions(600) {
		faces := []byte(pos.Faces)
		faces[r.IntN(len(faces))] = byte('0' + r.IntN(4))
		pos.Faces, pos.Mines = string(faces), pos.Mines+r.IntN(5)-2
		layouts, _ := bruteForce(pos, cluesOf(pos), true)
		_, err := pos.Solve()
		if errors.Is(err, ErrContradiction) != (layouts == 0) {
			t.Fatalf("%+v has %d layouts, but the error is %v", pos, layouts, err)
		}
		if err != nil {
			found++
		}
	}
	if found < 100 || found > 500 {
		t.Fatalf("%d of 600 positions were contradictions: the test needs both kinds", found)
	}
}

func TestHintIsCompleteAndItsCluesProveIt(t *testing.T) {
	kinds := map[string]int{}
	for _, pos := range smallPositions(700) {
		hint := pos.Hint()
		kinds[hint.Kind]++
		safe, mines := bruteProved(pos, cluesOf(pos), true)
		want := engine.HintNone
		if len(safe) > 0 {
			want = engine.HintSafe
		} else if len(mines) > 0 {
			want = engine.HintMine
		}
		if hint.Kind != want || hint.Exhausted {
			t.Fatalf("%+v: got %+v, want kind %s", pos, hint, want)
		}
		if want == engine.HintNone {
			continue
		}
		provedBy := func(clues []int) bool {
			safe, mines := bruteProved(pos, clues, hint.UsesTotal)
			return slices.Contains(safe, *hint.Cell) && want == engine.HintSafe ||
				slices.Contains(mines, *hint.Cell) && want == engine.HintMine
		}
		if !provedBy(hint.Because) {
			t.Fatalf("%+v: clues %v do not prove cell %d %s", pos, hint.Because, *hint.Cell, want)
		}
		for i := range hint.Because {
			if provedBy(slices.Concat(hint.Because[:i], hint.Because[i+1:])) {
				t.Fatalf("%+v: the proof %v does not need clue %d", pos, hint.Because, hint.Because[i])
			}
		}
	}
	if len(kinds) != 3 {
		t.Fatalf("the positions gave only %v", kinds)
	}
}

func TestHintUsesTheFewestClues(t *testing.T) {
	checked := 0
	for _, pos := range smallPositions(400) {
		hint, clues := pos.Hint(), cluesOf(pos)
		if hint.Kind != engine.HintSafe || hint.UsesTotal || len(hint.Because) < 2 || len(clues) > 8 {
			continue
		}
		checked++
		for set := range uint(1) << len(clues) {
			if bits.OnesCount(set) != min(len(hint.Because)-1, shortProofSize) {
				continue
			}
			var fewer []int
			for i, c := range clues {
				if set>>i&1 == 1 {
					fewer = append(fewer, c)
				}
			}
			if safe, _ := bruteProved(pos, fewer, false); len(safe) > 0 {
				t.Fatalf("%+v: the hint needs %v, but %v prove %v", pos, hint.Because, fewer, safe)
			}
		}
	}
	if checked < 20 {
		t.Fatalf("only %d positions had a proof of several clues", checked)
	}
}

func TestHintStaysTrueBesideAWrongFlag(t *testing.T) {
	hint := draw(2, `
		#F#
		121
		000`).Hint()
	if hint.Kind != engine.HintSafe || *hint.Cell != 1 {
		t.Fatalf("got %+v, want the flagged cell 1 as safe", hint)
	}
}

func TestHintFindsWhatOnlyTheTotalProves(t *testing.T) {
	hint := draw(1, `
		1##
		###`).Hint()
	if hint.Kind != engine.HintSafe || *hint.Cell != 2 || !hint.UsesTotal || !slices.Equal(hint.Because, []int{0}) {
		t.Fatalf("got %+v, want cell 2 safe by clue 0 and the total", hint)
	}
}

func TestHintAdmitsAFiftyFifty(t *testing.T) {
	hint := draw(1, `
		##
		11
		00`).Hint()
	if hint.Kind != engine.HintNone || hint.Cell != nil || hint.Exhausted {
		t.Fatalf("got %+v, want nothing proved", hint)
	}
}

func TestHintSaysWhenItsBudgetRunsOut(t *testing.T) {
	if hint := draw(1, "1## ###").hint(1); hint.Kind != engine.HintNone || !hint.Exhausted {
		t.Errorf("got %+v, want an exhausted hint", hint)
	}
	if hint := draw(2, "### 121 000").hint(1); hint.Kind != engine.HintSafe || *hint.Cell != 1 {
		t.Errorf("got %+v, want the easy cell 1 even so", hint)
	}
}

func TestSolveGivesUpOnAWideLattice(t *testing.T) {
	faces := []byte(strings.Repeat("#", 60*60))
	for cell := range faces {
		if cell%2 == 1 && cell/60%2 == 1 {
			faces[cell] = '2'
		}
	}
	if _, err := (Position{60, 60, 900, string(faces)}).Solve(); !errors.Is(err, ErrBudget) {
		t.Fatalf("got %v, want ErrBudget", err)
	}
}

func TestLargestBoardDoesNotOverflow(t *testing.T) {
	got, err := Position{100, 100, 5000, "1" + strings.Repeat("#", 9999)}.Solve()
	if err != nil || len(got.Safe)+len(got.Mines) != 0 {
		t.Fatalf("got safe %v, mines %v, error %v", got.Safe, got.Mines, err)
	}
	if near, far := got.Probability[1], got.Probability[9999]; math.Abs(near-1.0/3) > 1e-9 || math.Abs(far-4999.0/9996) > 1e-9 {
		t.Fatalf("got %v beside the clue and %v far from it", near, far)
	}
}

func TestMalformedPositionsAreNamed(t *testing.T) {
	for want, pos := range map[string]Position{
		"cannot be 0×3": {0, 3, 1, ""},
		"needs 4 faces": {2, 2, 1, "###"},
		"face 'x'":      {2, 2, 1, "##x#"},
	} {
		if _, err := pos.Solve(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", pos, err, want)
		}
	}
}
