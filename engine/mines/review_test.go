package mines

import (
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/measure"
)

func reviewOf(t *testing.T, picture string, moves ...engine.Move) (review Review) {
	b := drawBoard(picture)
	p := &puzzle{variant: variant{Options{Width: b.grid.Width, Height: b.grid.Height, Mines: b.mines}}, under: b.under}
	decode(t, p.Review(engine.Run{Moves: moves, TimeMs: 500}), &review)
	return review
}

// One opening on the right, and three numbers on the left that do not touch it.
const pocket = `
	.*...
	.....
	*....`

func TestThreeBVCountsOpeningsAndLoneNumbers(t *testing.T) {
	got := reviewOf(t, pocket, reveal(4), mark(1, "flag"), reveal(0), reveal(0))
	if got.ThreeBV != 3 || got.Cleared != 2 || got.PerSecond != 4 || got.Clicks != 4 || got.Efficiency != 0.5 || got.Loss != nil {
		t.Errorf("got %+v", got)
	}
	if got := reviewOf(t, pocket, reveal(2), mark(14, "flag"), reveal(4)); got.Cleared != 0 {
		t.Errorf("an opening that a flag holds back counted: %+v", got)
	}
}

func TestLossIsAForcedGuessOnlyIfNothingWasSafe(t *testing.T) {
	forced := reviewOf(t, "*. .. .. ..", reveal(7), reveal(0)).Loss
	if forced.Verdict != "forced" || forced.Probability[0] != 0.5 || forced.Faces != "##110000" {
		t.Errorf("got %+v", forced)
	}
	mistake := reviewOf(t, "*.* ... ... ...", reveal(10), mark(1, "flag"), chord(3)).Loss
	if mistake.Verdict != "mistake" || mistake.Cell != 0 || mistake.Probability[0] != 1 || *mistake.Hint.Cell != 1 {
		t.Errorf("got %+v", mistake)
	}
}

func reviewOfRun(t *testing.T, p engine.Puzzle, run engine.Run) (review Review) {
	decode(t, p.Review(run), &review)
	return review
}

func drawn(picture string) *puzzle {
	rows := strings.Fields(picture)
	var mines []int
	for cell, face := range strings.Join(rows, "") {
		if face == '*' {
			mines = append(mines, cell)
		}
	}
	return givenPuzzle(variant{Options{Level: custom, Width: len(rows[0]), Height: len(rows), Mines: len(mines)}}, mines)
}

func TestReviewCountsTheBoardsShapesAndClicksByKind(t *testing.T) {
	got := reviewOfRun(t, drawn(pocket), engine.Run{Moves: []engine.Move{reveal(4), mark(1, "flag"), chord(2), chord(2), reveal(0)}})
	if got, want := [...]int{got.Openings, got.Islands, got.ZiNi, got.Opens, got.Marks, got.Chords, got.Wasted}, [...]int{1, 1, 3, 2, 1, 2, 2}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got.NoFlags || !reviewOfRun(t, drawn(pocket), engine.Run{Moves: []engine.Move{reveal(4), mark(1, "question")}}).NoFlags {
		t.Error("only a flag ends a run without flags")
	}
}

// The numbers read 1-2-1 below the mines, and only the mine total says anything of the top row.
const wall = `
	..*..
	.....
	.*.*.
	.....
	.....`

func TestReviewListsAGuessThatWasNotNeeded(t *testing.T) {
	got := reviewOfRun(t, drawn(wall), engine.Run{Moves: []engine.Move{reveal(22), reveal(0), reveal(12)}, At: []int64{0, 700, 900}})
	if got.GuessCount != 1 {
		t.Fatalf("got %+v, want the corner and not the proved cell", got.moments)
	}
	if guess := got.Guesses[0]; guess.Cell != 0 || guess.At != 0 || guess.Chance != 0.1 || guess.Pattern != "1-1" && guess.Pattern != "1-2-1" || guess.Hint.Kind != engine.HintSafe {
		t.Errorf("got %+v", guess)
	}
	if forced := reviewOfRun(t, drawn("*. .. .. .."), engine.Run{Moves: []engine.Move{reveal(7), reveal(1)}, At: []int64{0, 1}}); forced.GuessCount != 0 {
		t.Errorf("a forced guess is listed: %+v", forced.moments)
	}
}

func TestReviewListsALongPauseButNotAPenalty(t *testing.T) {
	moves := []engine.Move{reveal(22), reveal(12), reveal(10), reveal(11), reveal(14), reveal(7), reveal(6)}
	got := reviewOfRun(t, drawn(wall), engine.Run{Moves: moves, At: []int64{0, 4000, 4200, 4400, 9400, 9600, 9800}})
	if len(got.Pauses) != 1 || got.Pauses[0].At != 0 || got.Pauses[0].Ms != 4000 || got.Pauses[0].Cell != 12 || !strings.HasPrefix(got.Pauses[0].Pattern, "1-") {
		t.Errorf("got %+v", got.Pauses)
	}
}

func threeBVOf(p *puzzle) int { return measure.Of(p.grid(), p.under).ThreeBV() }
