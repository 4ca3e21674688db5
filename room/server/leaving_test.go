package server

import (
	"errors"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// leaveDuelUnplayed has a player leave a duel with a new rival just after "go". It returns that rival.
func (s *testSite) leaveDuelUnplayed(leaver *client.Client) *client.Client {
	rival := s.player("Lin")
	must(leaver.Duel(s.ctx, "maze"))
	must(rival.Duel(s.ctx, "maze"))
	must(client.Await[*protocol.Started](s.ctx, leaver))
	check(s.TB, leaver.Leave(s.ctx))
	over := s.awaitRoom(rival, func(r *protocol.Room) bool { return r.Match != nil && r.Match.Outcome != nil })
	if over.Match.Outcome.Unrated != "unplayed" {
		s.Fatalf("the duel ended with %+v", over.Match.Outcome)
	}
	return rival
}

func TestWhoeverKeepsLeavingDuelsUnplayedWaitsForTheNext(t *testing.T) {
	t.Parallel()
	s := ownSite(t)
	eve := s.player("Eve")
	s.leaveDuelUnplayed(eve)
	rival := s.leaveDuelUnplayed(eve)

	var refusal *protocol.Error
	s.eventually("a third duel is refused", func() bool { // the room reports the second a moment after it has ended
		_, err := eve.Duel(s.ctx, "mines")
		return errors.As(err, &refusal)
	})
	if refusal.Code != protocol.RateLimited || refusal.Reason != "left_duels" || refusal.RetryAfter < 1 || refusal.RetryAfter > 30 {
		t.Fatalf("got %+v", *refusal)
	}
	if _, err := rival.Duel(s.ctx, "maze"); err != nil {
		t.Errorf("the one who stayed got %v", err)
	}
	if _, err := eve.Quick(s.ctx, "maze"); err != nil {
		t.Errorf("a race that is not rated gave %v", err)
	}

	s.stop()
	later := startSite(t, s.dir, Config{WallClock: func() time.Time { return aboutNoon().Add(time.Duration(refusal.RetryAfter) * time.Second) }})
	if _, err := later.dial(client.Options{Name: "Eve", Token: eve.Token()}).Duel(later.ctx, "maze"); err != nil {
		t.Errorf("after the wait, a duel gave %v", err)
	}
}
