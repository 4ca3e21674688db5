package server

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// steppedSite has a wall clock that the test sets by so much.
func steppedSite(t *testing.T) (s *testSite, step func(time.Duration)) {
	var offset atomic.Int64
	wall := func() time.Time { return aboutNoon().Add(time.Duration(offset.Load())) }
	return startSite(t, t.TempDir(), Config{WallClock: wall, NoHolding: true}), func(d time.Duration) { offset.Add(int64(d)) }
}

func TestSettingTheWallClockChangesNoRunsTime(t *testing.T) {
	for _, by := range []time.Duration{-2 * time.Second, 2 * time.Second, -time.Hour} {
		s, step := steppedSite(t)
		ada := s.player("Ada")
		settings, board := challenge[mines.Solution](mines.Game, `{}`)
		before := time.Now()
		must(ada.Solo(s.ctx, settings))
		must(ada.Mark(s.ctx, 0, "none"))
		started := time.Now()
		time.Sleep(100 * time.Millisecond)
		step(by)
		least := time.Since(started)
		s.sweep(ada, board.Layout)
		most := time.Since(before)
		if ended := s.ended(ada); ended.Standings[0].TimeMs < least.Milliseconds()-2 || ended.Standings[0].TimeMs > most.Milliseconds()+2 || ended.Interrupted {
			t.Errorf("after a step of %v, a run of %v to %v ended as %+v", by, least, most, ended)
		}
	}
}

func TestDuelGoesOnAfterTheWallClockIsSetBackAnHour(t *testing.T) {
	s, step := steppedSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	must(ada.Duel(s.ctx, "mines"))
	must(lin.Duel(s.ctx, "mines"))
	s.awaitRoom(ada, func(r *protocol.Room) bool { return r.Phase == protocol.PhaseCountdown })
	step(-time.Hour)
	s.deduce(ada, must(client.Await[*protocol.Started](s.ctx, ada)).Boards[ada.Player()])
	if ended := s.ended(lin); ended.Standings[0].Player != ada.Player() || ended.Interrupted {
		t.Errorf("got %+v", ended)
	}
}

func TestMidnightDealsANewDailyPuzzleAndOpensTheLast(t *testing.T) {
	s, step := steppedSite(t)
	ada, daily := s.player("Ada"), protocol.Settings{Game: "maze", Daily: true}
	first := must(ada.Solo(s.ctx, daily))
	check(t, ada.Resign(s.ctx))
	replay := "/api/results/" + s.ended(ada).Result + "/replay"
	s.expectRefusal(replay, protocol.Closed)
	step(13 * time.Hour)
	fetch[protocol.Replay](s, replay)
	if second := must(ada.Solo(s.ctx, daily)); second.Daily <= first.Daily || second.Practice || second.Commitment == first.Commitment {
		t.Errorf("got %+v after %+v", second.Started, first.Started)
	}
}
