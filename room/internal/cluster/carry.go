package cluster

import (
	"context"
	"errors"

	"github.com/flagrace/flagrace/storage"
)

// noOwner has no lease, so whoever comes first adopts its rooms.
const noOwner = "nobody"

// carryRooms moves the rooms that the node had while it was alone into the
// cluster's journal, if their players' tokens are good there.
func (t *term) carryRooms(keep bool) error {
	rooms, err := t.Store.Rooms()
	for code, pages := range rooms {
		if keep {
			if err := t.carry(code, pages); err != nil && !errors.Is(err, errFenced) {
				return err
			}
		}
		err = errors.Join(err, t.Store.Journal(t.ctx, []storage.Entry{{Room: code, Whole: true}})[0])
	}
	return err
}

func (t *term) carry(code string, pages [][]byte) error {
	ctx, cancel := context.WithTimeout(t.ctx, adoptTimeout)
	defer cancel()
	last, kind := uint64(0), wholePage
	for _, page := range pages {
		message, err := t.pack(ctx, journalSubject+code, page)
		if err == nil {
			last, err = t.appendAfter(ctx, last, noOwner, kind, message)
		}
		if kind = furtherPage; err != nil {
			return err
		}
	}
	return nil
}
