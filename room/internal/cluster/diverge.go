package cluster

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/flagrace/flagrace/storage"
)

var errDiverged = mistake{errors.New("NATS has lost results that this node has, so the node stays out: " +
	"empty NATS's store, and the nodes will found the cluster again from their files")}

// verify makes sure, after each connection to NATS, that it still has what the
// node's file has had from it. Otherwise the numbers of changes would be used twice.
func (t *term) verify(ctx context.Context) error {
	connections := t.conn.Stats().Reconnects + 1
	if t.verified == connections {
		return nil
	}
	place, _, err := t.Store.Position()
	if err != nil {
		return err
	}
	c, err := t.readMetadata(ctx)
	if errors.Is(err, jetstream.ErrKeyNotFound) || err == nil && c.Place.Cluster != place.Cluster {
		return errDiverged
	}
	info, infoErr := t.changes.Info(ctx)
	switch {
	case err != nil || infoErr != nil:
		return errors.Join(err, infoErr)
	case place.Next > info.State.LastSeq+1:
		return errDiverged
	case place.Last != 0 && place.Next > info.State.FirstSeq:
		last, err := t.changes.GetMsg(ctx, place.Next-1)
		if err != nil {
			return err
		}
		change, err := t.unpack(ctx, last.Header, last.Data)
		if err != nil {
			return err
		} else if place.After(change).Last != place.Last {
			return errDiverged
		}
	}
	t.verified = connections
	return nil
}

// closeGap returns the file's place, after loading the snapshot if the stream no longer goes back so far.
func (t *term) closeGap() (storage.Position, error) {
	place, _, err := t.Store.Position()
	if err != nil {
		return place, unapplied{err}
	}
	info, err := t.changes.Info(t.ctx)
	if err != nil {
		return place, err
	}
	if place.Next >= max(info.State.FirstSeq, 1) {
		if t.loading.Store(false); place.Next > info.State.LastSeq {
			t.stuck.Store(false)
		}
		return place, nil
	}
	c, err := t.readMetadata(t.ctx)
	if err != nil {
		return place, err
	} else if c.Place.Next < info.State.FirstSeq {
		return place, unapplied{errGap}
	}
	if err := t.load(c); err != nil {
		return place, unapplied{err}
	}
	return t.closeGap()
}
