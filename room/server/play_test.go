package server

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func TestTwoRaceBothGamesWhileOneWatchesAndResultsOutliveARestart(t *testing.T) {
	s := newSite(t)
	ada, lin, eve := s.player("Sam"), s.player("Sam"), s.player("Eve")
	board, mined := challenge[mines.Solution](mines.Game, `{"level":"expert"}`)
	board.Watch = protocol.WatchLive
	room := must(ada.Create(s.ctx, board))
	must(lin.Join(s.ctx, s.url+"/r/"+room.Code, protocol.Player))
	must(eve.Join(s.ctx, strings.ToLower(room.Code[:3]+" "+room.Code[3:]), protocol.Spectator))
	check(t, lin.Ready(s.ctx, true))
	check(t, ada.Start(s.ctx))
	for c, boards := range map[*client.Client]int{ada: 1, lin: 1, eve: 2} {
		if got := must(client.Await[*protocol.Started](s.ctx, c)).Boards; len(got) != boards {
			t.Fatalf("got %d boards, want %d", len(got), boards)
		}
	}
	must(ada.Move(s.ctx, "reveal", strings.Index(mined.Layout, "*")))
	if seen := must(client.Await[*protocol.Moved](s.ctx, eve)); seen.Player != ada.Player() || seen.Status != protocol.Out {
		t.Fatalf("the spectator saw %+v", seen)
	}
	s.sweep(lin, mined.Layout)
	first := must(client.Await[*protocol.Ended](s.ctx, eve))
	if first.Standings[0].Player != lin.Player() || !first.Saved || decode[mines.Solution](first.Solution) != mined {
		t.Fatalf("got %+v", first)
	}
	if status, _, _ := s.get("/api/results/" + first.Result); status != 200 {
		t.Fatalf("the result was announced before it could be read: status %d", status)
	}

	flags, paths := challenge[maze.Solution](maze.Game, `{"region":"europe"}`)
	check(t, ada.Configure(s.ctx, flags))
	check(t, ada.Start(s.ctx))
	for _, c := range []*client.Client{ada, lin} {
		must(client.Await[*protocol.Started](s.ctx, c))
		for _, cell := range paths.Path[1:] {
			must(c.Move(s.ctx, "step", cell))
		}
	}
	second := must(client.Await[*protocol.Ended](s.ctx, eve))

	if len(clusterNodes) == 0 { // whose restarts have tests of their own
		s.stop()
		s = startSite(t, s.dir, Config{NoHolding: true})
	}
	for _, ended := range []*protocol.Ended{first, second} {
		_, _, body := s.get("/api/results/" + ended.Result)
		if stored := decode[protocol.Result](body); !reflect.DeepEqual(&stored.Ended, ended) || len(stored.Moves[ada.Player()]) == 0 {
			t.Errorf("got %s, want %+v with moves", body, ended)
		}
	}
	if back := s.dial(client.Options{Token: ada.Token()}); back.Player() != ada.Player() {
		t.Error("the token gave another player after the restart")
	}
	for c, want := range map[*client.Client]string{ada: "europe-5 1/1 expert 0/1 ", lin: "europe-5 1/1 expert 1/1 ", eve: ""} {
		_, _, body := s.get("/api/players/" + c.Player())
		got := ""
		for _, stats := range decode[protocol.Profile](body).Stats {
			got += fmt.Sprintf("%s %d/%d ", stats.Category, stats.Won, stats.Played)
		}
		if got != want {
			t.Errorf("got statistics %q, want %q", got, want)
		}
	}
}

func TestDroppedConnectionsLoseNoMoveAndRepeatNone(t *testing.T) {
	s := newSite(t)
	var line badLine
	c := s.dial(client.Options{HTTPClient: line.client()})
	must(c.Solo(s.ctx, protocol.Settings{Game: "mines"}))
	const moves = 12
	for cell := range moves {
		line.loseWrite.Store(cell%3 == 1)
		line.loseRead.Store(cell%3 == 2)
		if moved := must(c.Mark(s.ctx, cell, "flag")); moved.N != cell+1 {
			t.Fatalf("move %d was answered as %d", cell+1, moved.N)
		}
	}
	check(t, c.Resign(s.ctx))
	_, _, body := s.get("/api/results/" + must(client.Await[*protocol.Ended](s.ctx, c)).Result)
	log := decode[protocol.Result](body).Moves[c.Player()]
	for i, move := range log {
		if move.Cell != i || len(log) != moves {
			t.Fatalf("the log is %v", log)
		}
	}
}

func TestSecondTabTakesOverAndTheFirstStaysAway(t *testing.T) {
	s := newSite(t)
	first := s.player("Ada")
	room := must(first.Solo(s.ctx, protocol.Settings{Game: "mines"}))
	must(first.Mark(s.ctx, 0, "flag"))
	second := s.dial(client.Options{Token: first.Token()})
	if resumed := must(second.Join(s.ctx, room.Code, "")); resumed.Boards[first.Player()].N != 1 {
		t.Fatalf("got %+v", resumed)
	}
	if _, err := client.Await[*protocol.Ended](s.ctx, first); codeOf(err) != protocol.Replaced {
		t.Fatalf("the first tab got %v", err)
	}
	check(t, first.Close())
	if moved := must(second.Mark(s.ctx, 1, "flag")); moved.N != 2 {
		t.Fatalf("got %+v", moved)
	}
}

func TestAnotherRoomIsEnteredOnlyIfItCanBe(t *testing.T) {
	s := newSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	room := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"}))
	must(lin.Join(s.ctx, room.Code, ""))
	solo := must(s.player("Eve").Solo(s.ctx, protocol.Settings{Game: "maze"}))
	for code, want := range map[string]protocol.Code{"nope": protocol.NoSuchRoom, solo.Code: protocol.NotAllowed} {
		if _, err := ada.Join(s.ctx, code, protocol.Player); codeOf(err) != want {
			t.Fatalf("got %v, want %s", err, want)
		}
	}
	check(t, ada.Ready(s.ctx, true))
	must(ada.Solo(s.ctx, protocol.Settings{Game: "maze"}))
	s.awaitRoom(lin, func(r *protocol.Room) bool { return len(r.Members) == 1 && r.Host == lin.Player() })
	check(t, lin.Leave(s.ctx))
	if _, err := lin.Join(s.ctx, room.Code, ""); codeOf(err) != protocol.NoSuchRoom {
		t.Fatalf("the empty room gave %v", err)
	}
}

func TestSixtyFourRaceFromOneAddress(t *testing.T) {
	s := newSite(t)
	settings, solution := challenge[mines.Solution](mines.Game, `{}`)
	racers := []*client.Client{s.player("host")}
	room := must(racers[0].Create(s.ctx, settings))
	for len(racers) < 64 {
		racers = append(racers, s.player("guest"))
		must(racers[len(racers)-1].Join(s.ctx, room.Code, protocol.Player))
	}
	eve := s.player("Eve")
	if _, err := eve.Join(s.ctx, room.Code, protocol.Player); codeOf(err) != protocol.RoomFull {
		t.Fatalf("the 65th got %v", err)
	}
	must(eve.Join(s.ctx, room.Code, protocol.Spectator))
	check(t, racers[0].Start(s.ctx))
	var racing sync.WaitGroup
	for _, c := range racers {
		racing.Go(func() {
			must(client.Await[*protocol.Started](s.ctx, c))
			s.sweep(c, solution.Layout)
		})
	}
	racing.Wait()
	end := s.awaitRoom(eve, func(r *protocol.Room) bool { return r.Ended != nil })
	for i, standing := range end.Ended.Standings {
		if standing.Rank != i+1 || standing.Status != protocol.Finished || i > 0 && standing.TimeMs < end.Ended.Standings[i-1].TimeMs {
			t.Fatalf("standing %d is %+v", i, standing)
		}
	}
	if len(end.Boards) != 64 {
		t.Fatalf("the end shows %d boards", len(end.Boards))
	}
}

func TestFailedSaveIsAnnouncedAndPlayGoesOn(t *testing.T) {
	s := ownSite(t)
	c := s.player("Ada")
	settings, _ := challenge[maze.Solution](maze.Game, `{}`)
	must(c.Solo(s.ctx, settings))
	check(t, s.store.Close())
	check(t, c.Start(s.ctx))
	if ended := must(client.Await[*protocol.Ended](s.ctx, c)); ended.Saved {
		t.Fatal("a result was announced as saved with the file closed")
	}
	if status := fetch[struct{ Status string }](s, "/healthz").Status; status != "not_saving" {
		t.Errorf("the health is %q", status)
	}
	if started := must(client.Await[*protocol.Started](s.ctx, c)); started.Round != 2 {
		t.Fatalf("got %+v", started)
	}
}
