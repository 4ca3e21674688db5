package cluster

import (
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// The stream keeps the changes since the snapshot before last. So a node that
	// was away for less than snapshotEvery needs no snapshot, and what a player has
	// erased is out of NATS within twice that.
	snapshotEvery = 24 * time.Hour
	tidyEvery     = time.Hour
)

// keepTidy runs on every node, and the first to renew the metadata does the rest.
func (t *term) keepTidy() {
	for wait := time.Minute; pause(t.ctx, wait); wait = tidyEvery {
		if err := t.tidy(time.Now()); err != nil && !isConflict(err) && t.ctx.Err() == nil {
			t.Log.Warn("old changes were not cleared out of NATS", "error", err)
		}
	}
}

func (t *term) tidy(now time.Time) error {
	t.dropUnreadable(now.Add(-snapshotEvery))
	was, err := t.readMetadata(t.ctx)
	if err != nil || now.Sub(was.At) < snapshotEvery {
		return err
	}
	next := was
	if err = t.caughtUp(t.ctx); err == nil {
		next.Place, _, err = t.Store.Position()
	}
	if err == nil {
		err = t.renewMetadata(next)
	}
	if err != nil {
		return err
	}
	return errors.Join(t.changes.Purge(t.ctx, jetstream.WithPurgeSequence(was.Place.Next)), t.dropObjects(now))
}

// dropObjects deletes those that are well older than anything that could name them.
func (t *term) dropObjects(now time.Time) error {
	c, err := t.readMetadata(t.ctx)
	if err != nil {
		return err
	}
	objects, err := t.objects.List(t.ctx)
	oldest := map[string]time.Time{snapshotPrefix: now}
	for prefix, stream := range map[string]jetstream.Stream{journalSubject: t.journal, changesSubject: t.changes} {
		info, infoErr := stream.Info(t.ctx)
		if infoErr != nil {
			return infoErr
		}
		if oldest[prefix] = now; info.State.Msgs > 0 {
			oldest[prefix] = info.State.FirstTime
		}
	}
	for _, object := range objects {
		for prefix, first := range oldest {
			if strings.HasPrefix(object.Name, prefix) && object.Name != c.Snapshot && object.ModTime.Before(first.Add(-snapshotTimeout)) {
				err = errors.Join(err, t.objects.Delete(t.ctx, object.Name))
			}
		}
	}
	return err
}
