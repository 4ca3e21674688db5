package duel

import (
	"context"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

const (
	day = 24 * time.Hour
	// idlePeriod is the time without a duel that counts as one rating period.
	idlePeriod = 5 * day
	// settled is the deviation up to which a rating is not provisional.
	settled = 110
	// perPairPerDay is how many duels between the same two move their ratings within 24 hours.
	perPairPerDay = 3
	// mostRead bounds how many of one player's duels a request goes through.
	mostRead = 1000
)

// Ratings is the record of ratings and duels. The node on which a duel ends works the ratings out once,
// and what is stored is integers, so that all nodes agree.
type Ratings struct{ Store document.Store }

// A standing is a player's rating at one game, as it is stored.
type standing struct {
	Name   string `json:"name"`
	Rating int    `json:"rating"`
	// Deviation is in thousandths, and Volatility in millionths.
	Deviation  int   `json:"deviation"`
	Volatility int   `json:"volatility"`
	Duels      int   `json:"duels"`
	At         int64 `json:"at"`
}

// A record is one player's side of a duel, as it is stored.
type record struct {
	At      int64    `json:"at"`
	Rival   string   `json:"rival,omitempty"`
	Won     bool     `json:"won,omitempty"`
	Change  int      `json:"change"`
	Results []string `json:"results"`
	// Deviations are the player's before and after it, in thousandths. Format 3 did not keep them.
	Deviations [2]int `json:"deviations,omitzero"`
}

func standingKey(player, game string) string { return document.Of(player) + "rating/" + game }

// duelsKey is followed by a duel's id, which sorts by time.
func duelsKey(player, game string) string { return document.Of(player) + "duel/" + game + "/" }

// ladderKey has everyone who is rated, in the order of their ratings.
func ladderKey(game string, rating int, player string) string {
	const offset = 50_000 // a rating may be negative
	return fmt.Sprintf("ladder/%s/%05d/%s", game, rating+offset, player)
}

// resultKey has the key of a duel's record, for each player who has one.
func resultKey(result, player string) string { return document.Of(result) + "rated/" + player }

func standingOf(tx *document.Tx, player, game string) standing {
	if s, found := document.Get[standing](tx, standingKey(player, game)); found {
		return s
	}
	return standing{Rating: newRating, Deviation: newDeviation * 1e3, Volatility: newVolatility * 1e6}
}

// latestDuels returns so many of a player's records with their keys, or with 0 all of them. The latest comes first.
func latestDuels(tx *document.Tx, player, game string, limit int) iter.Seq2[string, record] {
	return document.All[record](tx, storage.Span{Prefix: duelsKey(player, game), Backwards: true, Limit: limit})
}

func putStanding(tx *document.Tx, player, game string, was, is standing) {
	tx.Delete(ladderKey(game, was.Rating, player))
	tx.Put(ladderKey(game, is.Rating, player), is)
	tx.Put(standingKey(player, game), is)
}

func (s standing) strength(now time.Time) strength {
	idle := max(now.Sub(time.UnixMilli(s.At)), 0)
	return strength{float64(s.Rating), float64(s.Deviation) / 1e3, float64(s.Volatility) / 1e6}.idle(float64(idle) / float64(idlePeriod))
}

// after treats each duel as a rating period of its own.
func (s standing) after(played game, now time.Time) standing {
	next := s.strength(now).after(played)
	round := func(x float64) int { return int(math.Round(x)) }
	return standing{s.Name, round(next.rating), round(next.deviation * 1e3), round(next.volatility * 1e6), s.Duels + 1, now.UnixMilli()}
}

func (s standing) wire(game string, now time.Time) protocol.Rating {
	deviation := int(math.Round(s.strength(now).deviation))
	return protocol.Rating{Game: game, Rating: s.Rating, Deviation: deviation, Duels: s.Duels, Provisional: deviation > settled}
}

// Record moves the ratings of a duel's players. Given the same duel again, it only says what it did.
func (r Ratings) Record(ctx context.Context, duel *room.DuelScoresheet, now time.Time) (receipt room.Receipt, err error) {
	if duel.Unplayed {
		return receipt, r.noteLeaver(ctx, duel, now)
	}
	err = document.Update(ctx, r.Store, func(tx *document.Tx) {
		receipt = room.Receipt{Changes: map[string]int{}, Ratings: map[string]protocol.Rating{}}
		guests := [2]protocol.Guest{duel.Winner, duel.Loser}
		var standings [2]standing
		for i, g := range guests {
			if standings[i] = standingOf(tx, g.Player, duel.Game); g.Name == "" { // all that is left of them is what the room knew
				standings[i].Rating, standings[i].Deviation, standings[i].At = g.Rating.Rating, g.Rating.Deviation*1e3, now.UnixMilli()
			}
			if done, found := document.Get[record](tx, duelsKey(g.Player, duel.Game)+duel.ID); found {
				receipt.Changes[g.Player], receipt.Ratings[g.Player] = done.Change, standings[i].wire(duel.Game, now)
			}
		}
		met := metToday(tx, duel, now)
		if receipt.LastToday = met+1 >= perPairPerDay; len(receipt.Changes) > 0 {
			return
		} else if met >= perPairPerDay {
			receipt = room.Receipt{Unrated: "too_often", LastToday: true}
			return
		}
		for i, g := range guests {
			if g.Name == "" {
				continue
			}
			next := standings[i].after(game{standings[1-i].strength(now), float64(1 - i)}, now)
			next.Name = g.Name
			own := record{At: next.At, Won: i == 0, Change: next.Rating - standings[i].Rating, Results: append([]string{}, duel.Results...)}
			own.Deviations = [2]int{int(math.Round(standings[i].strength(now).deviation * 1e3)), next.Deviation}
			if rival := guests[1-i]; rival.Name != "" {
				own.Rival = rival.Player
			}
			putStanding(tx, g.Player, duel.Game, standings[i], next)
			key := duelsKey(g.Player, duel.Game) + duel.ID
			tx.Put(key, own)
			for _, result := range duel.Results {
				tx.Put(resultKey(result, g.Player), key)
			}
			receipt.Changes[g.Player], receipt.Ratings[g.Player] = own.Change, next.wire(duel.Game, now)
		}
	})
	return receipt, err
}

// metToday counts the other duels between a duel's players in the last 24 hours.
func metToday(tx *document.Tx, duel *room.DuelScoresheet, now time.Time) (met int) {
	for key, earlier := range latestDuels(tx, duel.Winner.Player, duel.Game, mostRead) {
		if earlier.Rival == duel.Loser.Player && document.LastPart(key) != duel.ID && now.Sub(time.UnixMilli(earlier.At)) < day {
			met++
		}
	}
	return met
}
