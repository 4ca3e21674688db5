package duel

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

// gameIn reads the game from the key of a duel's record.
func gameIn(key string) string { return strings.Split(key, "/")[3] }

// RemoveResult takes back the duel that a result was a round of, if any: each player gets back what it did to their rating and its deviation.
func (r Ratings) RemoveResult(ctx context.Context, result string) error {
	return document.Update(ctx, r.Store, func(tx *document.Tx) {
		for _, found := range tx.Span(storage.Span{Prefix: resultKey(result, "")}) {
			key, player := document.Decode[string](tx, found), document.LastPart(found.Key)
			own, stands := document.Get[record](tx, key)
			if !stands {
				continue
			}
			was := standingOf(tx, player, gameIn(key))
			is := was
			is.Rating, is.Duels, is.Deviation = was.Rating-own.Change, was.Duels-1, own.without(was.Deviation)
			if putStanding(tx, player, gameIn(key), was, is); is.Duels == 0 {
				deleteStanding(tx, player, gameIn(key), is)
			}
			deleteRecord(tx, key, player, own)
		}
	})
}

// without returns a deviation as it would be without this duel. What duels tell of a player adds up, as the inverse
// of the variance, so that is exact for their latest duel and close for an earlier one.
func (own record) without(deviation int) int {
	certainty := func(thousandths int) float64 { return 1e6 / float64(thousandths) / float64(thousandths) }
	told := math.Ln10 * math.Ln10 / 400 / 400 / 4 // by a duel between equals whose ratings are settled
	if own.Deviations[0] > 0 {
		told = certainty(own.Deviations[1]) - certainty(own.Deviations[0])
	}
	return int(math.Round(1e3 / math.Sqrt(max(certainty(deviation)-told, certainty(newDeviation*1e3)))))
}

func deleteStanding(tx *document.Tx, player, game string, was standing) {
	tx.Delete(ladderKey(game, was.Rating, player))
	tx.Delete(standingKey(player, game))
}

func deleteRecord(tx *document.Tx, key, player string, own record) {
	tx.Delete(key)
	for _, result := range own.Results {
		tx.Delete(resultKey(result, player))
	}
}

// Rename changes the name that goes with a player's ratings.
func (r Ratings) Rename(ctx context.Context, player, name string) error {
	return r.eachStanding(ctx, player, func(tx *document.Tx, game string, was standing) {
		is := was
		is.Name = name
		putStanding(tx, player, game, was, is)
	})
}

func (r Ratings) eachStanding(ctx context.Context, player string, edit func(tx *document.Tx, game string, was standing)) error {
	return document.Update(ctx, r.Store, func(tx *document.Tx) {
		for _, found := range tx.Span(storage.Span{Prefix: standingKey(player, "")}) {
			if was, stands := document.Get[standing](tx, found.Key); stands {
				edit(tx, document.LastPart(found.Key), was)
			}
		}
	})
}

// Erase deletes a player's ratings and duels. Their rivals keep their points, and a record with no rival in it.
func (r Ratings) Erase(ctx context.Context, player string) error {
	const perCommit = 100
	for more := true; more; {
		err := document.Update(ctx, r.Store, func(tx *document.Tx) {
			duels := tx.Span(storage.Span{Prefix: document.Of(player) + "duel/", Limit: perCommit})
			more = len(duels) == perCommit
			for _, found := range duels {
				own := document.Decode[record](tx, found)
				deleteRecord(tx, found.Key, player, own)
				mirror := duelsKey(own.Rival, gameIn(found.Key)) + document.LastPart(found.Key)
				if theirs, stands := document.Get[record](tx, mirror); stands {
					theirs.Rival = ""
					tx.Put(mirror, theirs)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return cmp.Or(
		r.eachStanding(ctx, player, func(tx *document.Tx, game string, was standing) { deleteStanding(tx, player, game, was) }),
		document.Delete(ctx, r.Store, leavingKey(player)),
	)
}
