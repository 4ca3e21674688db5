package server

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/engine/mines/solver"
	"github.com/flagrace/flagrace/protocol"
)

// deduce clears a no-guess board from what it shows.
func (s *testSite) deduce(c *client.Client, board protocol.Board) {
	for view := decode[mines.View](board.View); ; {
		for _, cell := range must(solver.Position{Width: view.Width, Height: view.Height, Mines: view.Mines, Faces: view.Faces}.Solve()).Safe {
			moved := must(c.Move(s.ctx, "reveal", cell))
			if moved.Status == protocol.Finished {
				return
			} else if moved.Change != nil {
				view.Apply(decode[mines.Change](moved.Change))
			}
		}
	}
}

// duel has the first win a round, and the second then leave.
func (s *testSite) duel(winner, loser *client.Client) (outcome *protocol.DuelOutcome, result string) {
	for _, c := range []*client.Client{winner, loser} {
		if room := must(c.Duel(s.ctx, "mines")); room.Queue != "mines" {
			s.Fatalf("got %+v", room)
		}
	}
	started := must(client.Await[*protocol.Started](s.ctx, winner))
	must(client.Await[*protocol.Started](s.ctx, loser))
	must(loser.Mark(s.ctx, 0, "flag")) // it is rated only once both have moved
	s.deduce(winner, started.Boards[winner.Player()])
	result = s.ended(loser).Result
	check(s.TB, loser.Leave(s.ctx))
	rated := s.awaitRoom(winner, func(r *protocol.Room) bool { return r.Match.Outcome != nil && r.Match.Outcome.Changes != nil })
	return rated.Match.Outcome, result
}

func (s *testSite) rating(c *client.Client) protocol.Rating {
	return fetch[protocol.Profile](s, "/api/players/"+c.Player()).Ratings[0]
}

func (s *testSite) eventually(what string, holds func() bool) {
	for s.Helper(); !holds(); time.Sleep(20 * time.Millisecond) {
		if s.ctx.Err() != nil {
			s.Fatal("it never came to be that", what)
		}
	}
}

func TestRatedDuelMovesRatingsAndLeavesAGhost(t *testing.T) {
	s := newSite(t)
	ada, lin, sam, gone := s.player("Ada"), s.player("Lin"), s.player("Sam"), s.player("Gone")
	if got := s.rating(ada); got != (protocol.Rating{Game: "mines", Rating: 1500, Deviation: 350, Provisional: true}) {
		t.Errorf("a newcomer has %+v", got)
	}
	must(gone.Duel(s.ctx, "mines"))
	check(t, gone.Leave(s.ctx))
	if outcome, _ := s.duel(ada, lin); outcome.Winner != ada.Player() || outcome.Changes[lin.Player()] != -162 || s.rating(ada).Rating != 1662 {
		t.Fatalf("got %+v and %+v", outcome, s.rating(ada))
	}
	if duels := fetch[protocol.Duels](s, "/api/players/"+lin.Player()+"/duels/mines"); duels.Rivals[0].Name != "Ada" || duels.Duels[0].Rating != 1338 {
		t.Errorf("got %+v", duels)
	}
	if table := fetch[struct{ Rows []protocol.RatingRow }](s, "/api/ratings/mines"); len(table.Rows) != 0 {
		t.Errorf("provisional ratings are on the table: %+v", table)
	}
	s.expectRefusal("/api/me/ghost/mines", protocol.NoSuchGhost, bearer(lin)...)

	must(sam.Duel(s.ctx, "mines"))
	check(t, sam.Configure(s.ctx, fetch[protocol.Settings](s, "/api/me/ghost/mines", bearer(sam)...)))
	check(t, sam.Start(s.ctx))
	if racers := must(client.Await[*protocol.Started](s.ctx, sam)).Racers; !racers[1].Ghost {
		t.Errorf("got %+v", racers)
	}
	must(gone.Duel(s.ctx, "mines"))
	s.awaitRoom(sam, func(r *protocol.Room) bool { return r.Match != nil })

	if _, _, body := s.get("/api/me/results", bearer(ada)...); !strings.Contains(string(body), `"change":162`) {
		t.Errorf("the export is %.300s", body)
	}
	s.do(http.MethodDelete, "/api/me/results", nil, bearer(ada)...)
	if duels := fetch[protocol.Duels](s, "/api/players/"+lin.Player()+"/duels/mines"); s.rating(ada).Duels != 0 || s.rating(lin).Rating != 1338 || duels.Duels[0].Rival != "" {
		t.Errorf("after erasing: %+v", duels)
	}
	s.expectAnswered("duels")
}

func TestRemovingACheatsResultGivesThePointsBack(t *testing.T) {
	s := ownSite(t)
	eve, ada := s.player("Eve"), s.player("Ada")
	_, result := s.duel(eve, ada)
	check(t, s.store.RemoveResult(s.ctx, uuid.MustParse(result)))
	s.eventually("both are back at 1500", func() bool { return s.rating(ada).Rating == 1500 && s.rating(eve).Rating == 1500 })
}
