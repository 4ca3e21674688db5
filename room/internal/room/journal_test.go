package room

import (
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/race"
)

func TestJournalIsTrimmedAsRoundsEndAndWhileTheyLast(t *testing.T) {
	tb := newTable(t).run("create ada MINES,NOW; start ada; write; safe ada; write; safe ada; write")
	if len(tb.pages) != 3 || len(tb.pages[2]) > 32 {
		t.Fatalf("there are %d pages, the last of %d bytes", len(tb.pages), len(tb.pages[len(tb.pages)-1]))
	}
	if tb.run("drop ada; write; wait 1m"); tb.room.Journaled() {
		t.Error("the room would keep its pages for good")
	}
	if tb.run("write"); len(tb.pages) != 1 || !tb.room.Journaled() {
		t.Errorf("%d pages are left after a minute", len(tb.pages))
	}
	if tb.run("join ada; safe ada; write; resign ada; write"); len(tb.pages) != 1 || !tb.room.Journaled() {
		t.Errorf("%d pages are left after the round", len(tb.pages))
	}
}

func TestGhostAndBotComeBack(t *testing.T) {
	recorded := newTable(t).run("solo lin MAZE; wait 1s; safe lin; wait 9s; win lin").saved[0]
	tb := newTable(t)
	tb.setup.Ghost = &race.Ghost{Player: "ghost", Standing: recorded.Standings[0], Moves: recorded.Moves["lin"]}
	tb.run(`create ada NOW,"challenge":"` + recorded.Challenge + `"; bot ada bot1; start ada; wait 5s; write`)
	if called := must(Restore("CODE", games, tb.pages)).Apply(tb.now, Restarted{}).Bots; len(called) != 1 || called[0].Player != "bot1" {
		t.Errorf("the bots called are %v", called)
	}
	tb.run(`crash 1m; join ada; wait 4s; expect ada racers = ada:playing bot1:playing ghost:playing
		wait 2s; expect ada racers = ada:playing bot1:playing ghost:finished`)
}

func FuzzJournal(f *testing.F) {
	for _, script := range []string{"create ada MINES,NOW; join lin; start ada; safe ada; mine lin; write", "solo ada MAZE; win ada; write"} {
		f.Add(newTable(f).run(script).pages[0])
	}
	f.Fuzz(func(t *testing.T, page []byte) {
		if j, _ := readJournal([][]byte{page}); len(j.head)+len(j.runs[0].Moves) > len(page) {
			t.Errorf("read more than there is: %+v", j)
		}
	})
}

func TestLongRoundIsWrittenWholeOnceWhenItEnds(t *testing.T) {
	tb := newTable(t)
	tb.run(`create ada MINES,NOW; start ada`)
	for range fewMoves + 1 {
		rc := tb.room.judge.round.Racers[0]
		must(0, tb.room.judge.round.Move(rc, engine.Move{Action: "mark", Mark: "none"}, nil, tb.now))
	}
	tb.run(`write; resign ada; write; access ada "locked":true; chat ada "text":"well played"; write`)
	if len(tb.pages) < 2 || len(tb.pages[0]) < fewMoves || len(tb.pages[len(tb.pages)-1]) > fewMoves {
		t.Errorf("there are %d pages, the last of %d bytes", len(tb.pages), len(tb.pages[len(tb.pages)-1]))
	}
	if tb.run(`wait 1m; write`); len(tb.pages) != 1 {
		t.Errorf("%d pages are left", len(tb.pages))
	}
}

func TestResultKeepsItsIDThroughAnErasureAndACrash(t *testing.T) {
	tb := newTable(t).run("create ada MINES,NOW; join lin; start ada; mine lin; slow; win ada")
	tb.room.NameResult("first")
	tb.run("erase ada")
	if id := must(Restore("CODE", games, tb.pages)).NameResult("second"); id != "first" {
		t.Fatalf("it would be saved again as %q", id)
	}
}
