package mines

import (
	"bytes"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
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
	if got, want := reviewOf(t, pocket, reveal(4), mark(1, "flag"), reveal(0), reveal(0)),
		(Review{ThreeBV: 3, Cleared: 2, PerSecond: 4, Clicks: 4, Efficiency: 0.5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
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

func TestBoardSurvivesMBFAndItsChallenge(t *testing.T) {
	original := mustGenerate(t, mustVariant(t, `{"level":"expert"}`), engine.Seed{3}, engine.AnyStart)
	_, file := original.Export()
	if !bytes.HasPrefix(file, []byte{30, 16, 0, 99}) || len(file) != 202 {
		t.Fatalf("got % x", file)
	}
	imported, err := game{}.Import(file)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := engine.Games{Game}.Challenge(imported.Challenge(), nil)
	if err != nil {
		t.Fatal(err)
	}
	again, _ := recipe.Generate()
	if p := again.(*puzzle); !bytes.Equal(p.under, original.under) || p.under[p.start] != '0' || !bytes.Equal(p.Solution(), imported.Solution()) {
		t.Fatalf("got %s", p.Solution())
	}
}

func TestMBFCountsXThenYFromZero(t *testing.T) {
	p, err := game{}.Import([]byte{6, 5, 0, 2, 5, 0, 0, 1})
	if err != nil || !strings.HasPrefix(solutionOf(t, p).Layout, ".....**.") {
		t.Fatalf("got %v, %v", p, err)
	}
}

func TestBadMBFNamesItsFault(t *testing.T) {
	for want, file := range map[string][]byte{
		"has 0 bytes":               {},
		"2 mines that it announces": {9, 9, 0, 2, 1, 1},
		"has 7 bytes":               {9, 9, 0, 1, 1, 1, 10},
		"cannot be 200×9":           {200, 9, 0, 1, 1, 1},
		"at least 1 mine":           {9, 9, 0, 0},
		"mine 1 is at 9,1, off":     {9, 9, 0, 1, 9, 1},
		"mine 2 is at 1,1, where":   {9, 9, 0, 2, 1, 1, 1, 1},
	} {
		if _, err := (game{}).Import(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("% x: got %v, want %q", file, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add([]byte{6, 5, 0, 2, 5, 0, 0, 1})
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := game{}.Import(file)
		if err != nil {
			return
		}
		move, _ := p.Opening()
		if hit, err := p.NewBoard().Play(move); hit != 0 || err != nil {
			t.Fatalf("the start is not safe: %s", p.Solution())
		}
		if _, err := (engine.Games{Game}).Challenge(p.Challenge(), nil); err != nil {
			t.Fatal(err)
		}
	})
}
