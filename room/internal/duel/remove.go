package duel

import (
	"context"
	"strings"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

// gameIn reads the game from the key of a duel's record.
func gameIn(key string) string { return strings.Split(key, "/")[3] }

// RemoveResult takes back the duel that a result was a round of, if any: each player gets back what it did to their rating.
func (r Ratings) RemoveResult(ctx context.Context, result string) error {
	return document.Update(ctx, r.Store, func(tx *document.Tx) error {
		for _, found := range tx.Span(storage.Span{Prefix: resultKey(result, "")}) {
			key, player := document.Decode[string](tx, found), lastPart(found.Key)
			own, stands := document.Get[record](tx, key)
			if !stands {
				continue
			}
			was := standingOf(tx, player, gameIn(key))
			is := was
			is.Rating, is.Duels = was.Rating-own.Change, was.Duels-1
			putStanding(tx, player, gameIn(key), was, is)
			deleteRecord(tx, key, player, own)
		}
		return nil
	})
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
	return document.Update(ctx, r.Store, func(tx *document.Tx) error {
		for _, found := range tx.Span(storage.Span{Prefix: standingKey(player, "")}) {
			if was, stands := document.Get[standing](tx, found.Key); stands {
				edit(tx, lastPart(found.Key), was)
			}
		}
		return nil
	})
}

// Erase deletes a player's ratings and duels. Their rivals keep their points, and a record with no rival in it.
func (r Ratings) Erase(ctx context.Context, player string) error {
	const perCommit = 100
	for more := true; more; {
		err := document.Update(ctx, r.Store, func(tx *document.Tx) error {
			duels := tx.Span(storage.Span{Prefix: document.Of(player) + "duel/", Limit: perCommit})
			more = len(duels) == perCommit
			for _, found := range duels {
				own := document.Decode[record](tx, found)
				deleteRecord(tx, found.Key, player, own)
				mirror := duelsKey(own.Rival, gameIn(found.Key)) + lastPart(found.Key)
				if theirs, stands := document.Get[record](tx, mirror); stands {
					theirs.Rival = ""
					tx.Put(mirror, theirs)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return r.eachStanding(ctx, player, func(tx *document.Tx, game string, was standing) {
		tx.Delete(ladderKey(game, was.Rating, player))
		tx.Delete(standingKey(player, game))
	})
}
