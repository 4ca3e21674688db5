package mines

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

// drawBoard makes a closed board from rows of '*' and '.'.
func drawBoard(picture string) *board {
	rows := strings.Fields(picture)
	var mines []int
	for cell, c := range strings.Join(rows, "") {
		if c == '*' {
			mines = append(mines, cell)
		}
	}
	v := variant{Options{Width: len(rows[0]), Height: len(rows), Mines: len(mines)}}
	return newBoard(v, lay(v.grid(), mines))
}

func reveal(cell int) engine.Move { return engine.Move{Action: Reveal, Cell: cell} }
func chord(cell int) engine.Move  { return engine.Move{Action: Chord, Cell: cell} }
func mark(cell int, mark string) engine.Move {
	return engine.Move{Action: Mark, Cell: cell, Mark: mark}
}

// play makes the moves, checks the view and that the changes add up to it, and returns the mines hit.
func play(t *testing.T, b engine.Board, want string, moves ...engine.Move) (hit int) {
	t.Helper()
	var before, after View
	decode(t, b.View(), &before)
	faces := []byte(before.Faces)
	for _, move := range moves {
		mines, err := b.Play(move)
		if err != nil {
			t.Fatal(err)
		}
		hit += mines
		var change Change
		if raw := b.Change(); raw != nil {
			decode(t, raw, &change)
		}
		for i, cell := range change.Cells {
			faces[cell] = change.Faces[i]
		}
	}
	decode(t, b.View(), &after)
	if want = strings.Join(strings.Fields(want), ""); after.Faces != want || string(faces) != want {
		t.Fatalf("the view is %s and the changes give %s, want %s", after.Faces, faces, want)
	}
	return hit
}

func decode(t *testing.T, raw json.RawMessage, into any) {
	t.Helper()
	if err := json.Unmarshal(raw, into); err != nil {
		t.Fatal(err)
	}
}

const corner = `
	*...
	....
	...*`

func TestNumberCountsItsNeighboursAndOpensNothingElse(t *testing.T) {
	play(t, drawBoard("*** *.* ***"), "### #8# ###", reveal(4))
	play(t, drawBoard(corner), "#1## #### ####", reveal(1))
}

func TestZeroOpensOutward(t *testing.T) {
	play(t, drawBoard(corner), "#100 #111 ####", reveal(3))
}

func TestCascadeClearsQuestionMarksAndLeavesFlags(t *testing.T) {
	play(t, drawBoard(corner), "#100 #1F1 ####", mark(1, "question"), mark(6, "flag"), reveal(3))
}

func TestFlaggedCellDoesNotOpenButQuestionMarkedDoes(t *testing.T) {
	b := drawBoard(corner)
	if hit := play(t, b, "F1## #### ####", mark(0, "flag"), reveal(0), mark(1, "question"), reveal(1)); hit != 0 {
		t.Fatal("a flagged mine went off")
	}
	play(t, b, "#1## #### ####", mark(0, "none"), mark(1, "flag"))
}

func TestBoardIsWonWithoutMarks(t *testing.T) {
	b := drawBoard(corner)
	play(t, b, "#100 #111 ####", reveal(3))
	if b.Progress() != 0.6 {
		t.Fatalf("progress is %v, want 6 of 10 safe cells", b.Progress())
	}
	play(t, b, "#100 1111 001#", reveal(8))
	if b.Progress() != 1 {
		t.Fatalf("progress is %v, want 1", b.Progress())
	}
}

func TestChordOpensTheOtherNeighbours(t *testing.T) {
	play(t, drawBoard(corner), "F100 1111 ####", reveal(1), mark(0, "flag"), mark(4, "question"), chord(1))
}

func TestChordWithAnyOtherCountDoesNothing(t *testing.T) {
	b := drawBoard(corner)
	play(t, b, "#1## #### ####", reveal(1), chord(1), chord(5))
	play(t, b, "?1## #### ####", mark(0, "question"), chord(1))
	play(t, b, "F1F# #### ####", mark(0, "flag"), mark(2, "flag"), chord(1))
}

func TestChordWithWrongFlagOpensMine(t *testing.T) {
	if hit := play(t, drawBoard(corner), "*1F# 111# ####", reveal(1), mark(2, "flag"), chord(1)); hit != 1 {
		t.Fatalf("hit %d mines, want 1", hit)
	}
}

func TestHitMineStaysShownAndCountsAsAFlag(t *testing.T) {
	if hit := play(t, drawBoard(corner), "*100 1111 ####", reveal(0), reveal(0), mark(0, "none"), reveal(1), chord(1)); hit != 1 {
		t.Fatalf("hit %d mines, want 1", hit)
	}
}

func TestIllegalMovesChangeNothing(t *testing.T) {
	b := drawBoard(corner)
	for _, move := range []engine.Move{reveal(-1), reveal(12), chord(99), mark(0, ""), mark(0, "x"), {Action: "step"}} {
		if _, err := b.Play(move); err == nil || b.Change() != nil {
			t.Errorf("%+v was allowed", move)
		}
	}
}

func TestBlankBoardTakesMarksAndWaitsForTheFirstReveal(t *testing.T) {
	b := variant{Options{Width: 3, Height: 1, Mines: 1}}.Blank()
	play(t, b, "F##", mark(0, "flag"), reveal(0), chord(1))
	if _, err := b.Play(reveal(1)); !errors.Is(err, engine.ErrNeedsPuzzle) {
		t.Fatalf("got %v, want ErrNeedsPuzzle", err)
	}
}

func TestHintReadsNeitherMinesNorFlags(t *testing.T) {
	var hints []string
	for layout, flag := range map[string]int{"*. .. .. ..": 1, ".* .. .. ..": 0} {
		b := drawBoard(layout)
		play(t, b, "## 11 00 00", reveal(7))
		_, _ = b.Play(mark(flag, "flag"))
		raw, _ := json.Marshal(b.Hint()())
		hints = append(hints, string(raw))
	}
	if want := `{"kind":"none","because":[],"guess":{"cell":0,"chance":0.5}}`; hints[0] != want || hints[1] != want {
		t.Fatalf("got %v, want %s twice", hints, want)
	}
}
