package moderation

import (
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

const (
	heldPrefix = "held/"
	// heldOfOne is how many of one player's runs are listed at a time, so that a script cannot bury other people's.
	heldOfOne = 3
)

// Held returns the ids of the latest results that wait for review, newest first. It leaves out those of banned players, which could enter no table.
func (d Desk) Held() (ids []string, err error) {
	type held struct{ Player string }
	listed := map[string]int{}
	err = document.View(d.Store, func(tx *document.Tx) {
		for span := (storage.Span{Prefix: heldPrefix, Backwards: true, Limit: 1000}); ; {
			batch := tx.Span(span)
			for _, found := range batch {
				player := document.Decode[held](tx, found).Player
				if listed[player] == 0 && tx.Raw(banPrefix+player) != nil {
					listed[player] = heldOfOne
				}
				if span.Before = lastPart(found.Key); listed[player] < heldOfOne && len(ids) < shown {
					listed[player]++
					ids = append(ids, span.Before)
				}
			}
			if len(batch) < span.Limit || len(ids) == shown {
				return
			}
		}
	})
	return ids, err
}
