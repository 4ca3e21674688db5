package duel

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

const (
	// mostRivals is how many head-to-head records are given.
	mostRivals = 20
	// ladderRead bounds how far down a table is looked for ratings that are not provisional.
	ladderRead = 5000
)

// Of returns a player's rating at a game, which for a newcomer is that of all newcomers.
func (r Ratings) Of(player, game string, now time.Time) (rating protocol.Rating, err error) {
	err = document.View(r.Store, func(tx *document.Tx) { rating = standingOf(tx, player, game).wire(game, now) })
	return rating, err
}

// Table returns the best ratings at a game that are not provisional, of the players who have met enough others and for whom shown holds.
func (r Ratings) Table(game string, limit int, now time.Time, shown func(player string) bool) (rows []protocol.RatingRow, err error) {
	rows = []protocol.RatingRow{}
	err = document.View(r.Store, func(tx *document.Tx) {
		met := meetings{tx, game, map[string]map[string]bool{}}
		for key, s := range document.All[standing](tx, storage.Span{Prefix: "ladder/" + game + "/", Backwards: true, Limit: ladderRead}) {
			player := document.LastPart(key)
			if rating := s.wire(game, now); !rating.Provisional && shown(player) && met.widely(player) {
				rows = append(rows, protocol.RatingRow{Rank: len(rows) + 1, Player: player, Name: s.Name, Rating: rating.Rating, Duels: rating.Duels})
			}
			if len(rows) == limit {
				return
			}
		}
	})
	return rows, err
}

// The table asks for leastRivals who have themselves met someone else, among a player's latest duelsCounted. So a few windows of one person's do not get into it.
const leastRivals, duelsCounted = 5, 200

// meetings finds whom players have met, and reads each player's duels once.
type meetings struct {
	tx     *document.Tx
	game   string
	rivals map[string]map[string]bool
}

func (m meetings) rivalsOf(player string) map[string]bool {
	if m.rivals[player] == nil {
		m.rivals[player] = map[string]bool{}
		for _, own := range latestDuels(m.tx, player, m.game, duelsCounted) {
			m.rivals[player][own.Rival] = true
		}
		delete(m.rivals[player], "")
	}
	return m.rivals[player]
}

func (m meetings) widely(player string) bool {
	count := 0
	for rival := range m.rivalsOf(player) {
		if theirs := m.rivalsOf(rival); len(theirs) > 1 || len(theirs) == 1 && !theirs[player] {
			count++
		}
		if count == leastRivals {
			return true
		}
	}
	return false
}

// Latest returns a player's latest duels at a game, or with all every one of them.
func (r Ratings) Latest(player, game string, all bool) (duels protocol.Duels, err error) {
	limit := mostRead
	if all {
		limit = 0
	}
	duels.Duels = []protocol.Duel{}
	err = document.View(r.Store, func(tx *document.Tx) {
		rating, rivals := standingOf(tx, player, game).Rating, map[string]protocol.Rivalry{}
		for _, own := range latestDuels(tx, player, game, limit) {
			duels.Duels = append(duels.Duels, protocol.Duel{At: own.At, Rival: own.Rival, Won: own.Won, Change: own.Change, Rating: rating, Results: own.Results})
			rating -= own.Change // worked back from today's, so that a duel that was taken back leaves no step in the curve
			rivalry := rivals[own.Rival]
			if rivalry.Player = own.Rival; own.Won {
				rivalry.Won++
			} else {
				rivalry.Lost++
			}
			rivals[own.Rival] = rivalry
		}
		delete(rivals, "")
		duels.Rivals = slices.AppendSeq([]protocol.Rivalry{}, maps.Values(rivals))
		slices.SortFunc(duels.Rivals, func(a, b protocol.Rivalry) int {
			return cmp.Or(b.Won+b.Lost-a.Won-a.Lost, cmp.Compare(a.Player, b.Player))
		})
		duels.Rivals = duels.Rivals[:min(len(duels.Rivals), mostRivals)]
		for i, rivalry := range duels.Rivals {
			duels.Rivals[i].Name = standingOf(tx, rivalry.Player, game).Name
		}
	})
	return duels, err
}

// RunsNear returns runs from the latest duels of the others whose ratings are nearest to a player's, the nearest first.
func (r Ratings) RunsNear(player, game string) (runs []protocol.Run, err error) {
	const eachWay, duelsEach = 4, 2
	err = document.View(r.Store, func(tx *document.Tx) {
		own, prefix := standingOf(tx, player, game).Rating, "ladder/"+game+"/"
		at := ladderKey(game, own, "")[len(prefix):]
		near := slices.Concat(
			tx.Span(storage.Span{Prefix: prefix, Before: at, Backwards: true, Limit: eachWay}),
			tx.Span(storage.Span{Prefix: prefix, From: at, Limit: eachWay + 1}),
		)
		apart := func(found storage.Document) int {
			rating := document.Decode[standing](tx, found).Rating
			return max(rating-own, own-rating)
		}
		slices.SortFunc(near, func(a, b storage.Document) int { return apart(a) - apart(b) })
		for _, found := range near {
			other := document.LastPart(found.Key)
			for _, duel := range latestDuels(tx, other, game, duelsEach) {
				for _, result := range duel.Results {
					if other != player {
						runs = append(runs, protocol.Run{Result: result, Player: other})
					}
				}
			}
		}
	})
	return runs, err
}
