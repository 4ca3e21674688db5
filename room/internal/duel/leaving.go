package duel

import (
	"context"
	"time"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A duel that is lost before both have moved is not rated. So that this is no way to pick one's rivals and boards, whoever
// keeps doing it waits for their next duel: not at all the first time, then firstWait, and twice as long each time up to longestWait.
const (
	firstWait, longestWait = 30 * time.Second, 16 * time.Minute
	// forgiveAfter is how long it takes for the count to start again.
	forgiveAfter = day
)

// Leaving is how often a player has left a duel unplayed, each within a day of the last, as it is stored.
type Leaving struct {
	Times int `json:"times"`
	// At and Duel are those of the latest time.
	At   int64  `json:"at"`
	Duel string `json:"duel"`
}

func leavingKey(player string) string { return document.Of(player) + "leaving" }

// Wait is how much longer the player must wait for a duel.
func (l Leaving) Wait(now time.Time) time.Duration {
	if l.Times < 2 {
		return 0
	}
	return max(min(firstWait<<min(l.Times-2, 10), longestWait)-now.Sub(time.UnixMilli(l.At)), 0)
}

// LeavingOf returns a player's record, which is empty for most.
func (r Ratings) LeavingOf(player string) (Leaving, error) {
	return document.Read[Leaving](r.Store, leavingKey(player))
}

func (r Ratings) noteLeaver(ctx context.Context, duel *room.DuelScoresheet, now time.Time) error {
	return document.Update(ctx, r.Store, func(tx *document.Tx) {
		was, _ := document.Get[Leaving](tx, leavingKey(duel.Loser.Player))
		if now.Sub(time.UnixMilli(was.At)) > forgiveAfter {
			was.Times = 0
		}
		if was.Duel != duel.ID && duel.Loser.Name != "" {
			tx.Put(leavingKey(duel.Loser.Player), Leaving{was.Times + 1, now.UnixMilli(), duel.ID})
		}
	})
}
