package maze

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

// The path bends back, so that cell 3 is a mine from the start and a step later.
func bentBoard(showNames bool) *board {
	return newBoard(&puzzle{variant: variant{options: Options{ShowNames: showNames}}, layout: drawMaze(`
		PT ES JP
		DE FR KE
		CZ SK UA`, 0, 1, 4, 3, 6, 7, 8)})
}

func step(t *testing.T, b *board, cell, wantMines int, wantChange string) {
	t.Helper()
	mines, err := b.Play(engine.Move{Action: Step, Cell: cell})
	if change := string(b.Change()); err != nil || mines != wantMines || change != wantChange {
		t.Fatalf("step to %d: got %d mines, %s, %v; want %d, %s", cell, mines, change, err, wantMines, wantChange)
	}
}

func viewOf(t *testing.T, b *board) (view View) {
	t.Helper()
	if err := json.Unmarshal(b.View(), &view); err != nil {
		t.Fatal(err)
	}
	return view
}

func TestStepEarnsTheNameAndTheLastOneWins(t *testing.T) {
	b := bentBoard(false)
	step(t, b, 1, 0, `{"walked":[1],"places":{"1":"ES"}}`)
	if want := map[int]string{0: "PT", 1: "ES"}; !maps.Equal(viewOf(t, b).Places, want) || b.Progress() != 1.0/6 {
		t.Fatalf("got %s at progress %v", b.View(), b.Progress())
	}
	for _, cell := range []int{4, 3, 6, 7, 8} {
		_, _ = b.Play(engine.Move{Action: Step, Cell: cell})
	}
	if b.Progress() != 1 {
		t.Fatalf("progress is %v at the goal", b.Progress())
	}
}

func TestWalkedCellDoesNothing(t *testing.T) {
	b := bentBoard(false)
	step(t, b, 1, 0, `{"walked":[1],"places":{"1":"ES"}}`)
	step(t, b, 4, 0, `{"walked":[4],"places":{"4":"FR"}}`)
	for _, cell := range []int{0, 1, 4} {
		step(t, b, cell, 0, "")
	}
}

func TestMineLeavesThePlayerWhereTheyStoodAndCostsOnce(t *testing.T) {
	b := bentBoard(false)
	step(t, b, 3, 1, `{"walked":[],"places":{"3":"DE"},"misses":[{"from":0,"cell":3}]}`)
	step(t, b, 3, 0, "")
	step(t, b, 1, 0, `{"walked":[1],"places":{"1":"ES"}}`)
	step(t, b, 4, 0, `{"walked":[4],"places":{"4":"FR"}}`)
	step(t, b, 3, 0, `{"walked":[3],"places":{"3":"DE"}}`)
}

func TestOnlyNeighboursCanBeChosen(t *testing.T) {
	b := bentBoard(false)
	for _, move := range []engine.Move{{Action: Step, Cell: 4}, {Action: Step, Cell: 2}, {Action: Step, Cell: -1}, {Action: Step, Cell: 9}, {Action: "reveal", Cell: 1}} {
		if _, err := b.Play(move); err == nil || b.Change() != nil {
			t.Errorf("%+v was allowed", move)
		}
	}
}

func TestShowNamesShowsThemAll(t *testing.T) {
	if hidden, shown := viewOf(t, bentBoard(false)), viewOf(t, bentBoard(true)); len(hidden.Places) != 1 || len(shown.Places) != 9 {
		t.Fatalf("got %v without and %v with", hidden.Places, shown.Places)
	}
}

func TestSizesOnOffer(t *testing.T) {
	for options, want := range map[string]string{
		`{}`:                           `{"region":"world","size":5}`,
		`{"region":"africa","size":7}`: `{"region":"africa","size":7}`,
		`{"region":"europe","size":7}`: "choose 4 to 6",
		`{"region":"asia","size":7}`:   "choose 4 to 6",
		`{"size":3}`:                   "choose 4 to 7",
		`{"region":"mars"}`:            `no region "mars"`,
	} {
		v, err := Game.Variant(json.RawMessage(options))
		if err == nil && string(v.Options()) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", options, v, err, want)
		}
	}
}
