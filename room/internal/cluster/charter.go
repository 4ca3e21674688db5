package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/flagrace/flagrace/storage"
)

// A charter says which cluster this is, and where a node that lacks its records gets them.
type charter struct {
	// Place is at or before the snapshot's own.
	Place    storage.Place `json:"place"`
	Snapshot string        `json:"snapshot"`
	At       time.Time     `json:"at"`
	// Key is a hash of the key behind players' tokens.
	Key string `json:"key"`
	// Former is where the founder stood in an earlier cluster, whose other nodes
	// can then follow it if they know no more.
	Former   storage.Place `json:"former"`
	revision uint64
}

const (
	charterKey     = "charter"
	snapshotPrefix = "snapshot."
)

func (t *term) keyHash() string { return fmt.Sprintf("%x", sha256.Sum256(t.Store.SigningKey())) }

func (t *term) readCharter(ctx context.Context) (c charter, err error) {
	entry, err := t.charter.Get(ctx, charterKey)
	if err != nil {
		return c, err
	}
	c.revision = entry.Revision()
	return c, json.Unmarshal(entry.Value(), &c)
}

// enrol makes the node's file a copy of the cluster's records, which it founds if there are none.
func (t *term) enrol() error {
	place, results, err := t.Store.Place()
	if err != nil {
		return err
	}
	c, err := t.readCharter(t.ctx)
	empty := !results && place.Cluster == ""
	if errors.Is(err, jetstream.ErrKeyNotFound) && empty {
		c, err = t.giveWay()
	}
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		if c, err = t.found(place, empty); err == nil {
			place = c.Place
		} else if isConflict(err) {
			c, err = t.readCharter(t.ctx)
		}
	}
	if err != nil {
		return err
	}
	_ = t.founding.Unsubscribe() // it may be nil
	sameKey := c.Key == t.keyHash()
	if place.Cluster != c.Place.Cluster {
		follows := place.Cluster != "" && place.Cluster == c.Former.Cluster && place.Next <= c.Former.Next
		if results && !follows || t.joined.Load() && !sameKey {
			return mistake{errors.New("the data directory may have results or players that the cluster at --nats lacks: " +
				"to keep them, start this node first, on an empty NATS; to join without them, give this node an empty one")}
		}
		if err := t.load(c); err != nil {
			return err
		}
	}
	return t.carryRooms(sameKey)
}

var errBeingFounded = errors.New("another node is founding the cluster, and has yet to send its records to NATS")

// giveWay is for an empty node that has found no charter: one that has something should found the cluster.
func (t *term) giveWay() (charter, error) {
	if t.waited { // others may have been waiting for NATS too
		pause(t.ctx, 4*rejoinEvery)
	}
	// A founder stores its charter before it stops answering, so ask in this order.
	if err := t.ask(t.ctx, foundSubject, nil, new(bool)); !errors.Is(err, nats.ErrNoResponders) {
		return charter{}, errBeingFounded
	}
	return t.readCharter(t.ctx)
}

// found can take minutes for a large file. Meanwhile a node that has records answers empty ones, which would otherwise be done first.
func (t *term) found(former storage.Place, empty bool) (c charter, err error) {
	if former.Partial() {
		return c, storage.ErrPartial
	}
	// It goes on answering if this try fails, until there is a charter.
	if !empty && !t.founding.IsValid() {
		if t.founding, err = t.conn.Subscribe(foundSubject, func(question *nats.Msg) { respond(question, true) }); err != nil {
			return c, err
		}
	}
	info, err := t.changes.Info(t.ctx)
	if err != nil {
		return c, err
	}
	c = charter{Place: storage.Place{Cluster: newID(), Next: info.State.LastSeq + 1}, Key: t.keyHash(), Former: former}
	if _, err = t.Store.Apply(t.ctx, c.Place, nil); err != nil {
		return c, err
	}
	if err = t.renewCharter(c); err == nil {
		t.Log.Info("this node has founded the cluster")
		return c, nil
	}
	// The charter may have been stored, and only the answer lost.
	if stored, readErr := t.readCharter(t.ctx); readErr == nil && stored.Place == c.Place {
		return c, nil
	}
	_, undone := t.Store.Apply(t.ctx, former, nil)
	return c, errors.Join(err, undone)
}

// renewCharter stores a snapshot of the node's file, and then the charter with it, unless that has changed.
func (t *term) renewCharter(c charter) error {
	c.Snapshot, c.At = snapshotPrefix+newID(), time.Now()
	file, backup := io.Pipe()
	go func() { backup.CloseWithError(t.Store.Backup(backup)) }()
	ctx, cancel := context.WithTimeout(t.ctx, snapshotTimeout)
	defer cancel()
	err := t.putObject(ctx, c.Snapshot, file)
	_ = file.Close() // which ends the backup, if it is not done
	body, encodeErr := json.Marshal(c)
	if err = errors.Join(err, encodeErr); err == nil {
		_, err = t.charter.Update(t.ctx, charterKey, body, c.revision)
	}
	if isConflict(err) {
		_ = t.objects.Delete(t.ctx, c.Snapshot) // or else the daily tidying does
	}
	return err
}

// isConflict reports whether another node has changed a key first.
func isConflict(err error) bool {
	return errors.Is(err, jetstream.ErrKeyRevisionMismatch) || errors.Is(err, jetstream.ErrKeyExists)
}

const snapshotTimeout = time.Hour

func (t *term) load(c charter) error {
	ctx, cancel := context.WithTimeout(t.ctx, snapshotTimeout)
	defer cancel()
	snapshot, err := t.objects.Get(ctx, c.Snapshot)
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Close() }()
	t.loading.Store(true)
	err = t.Store.Load(ctx, snapshot)
	t.loading.Store(err != nil)
	return err
}
