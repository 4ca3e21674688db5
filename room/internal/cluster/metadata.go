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

	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// The metadata says which cluster this is, and where a node that lacks its records gets them.
type metadata struct {
	// Place is at or before the snapshot's own.
	Place    storage.Position `json:"place"`
	Snapshot string           `json:"snapshot"`
	At       time.Time        `json:"at"`
	// Key is a hash of the key behind players' tokens.
	Key string `json:"key"`
	// Former is where the founder stood in an earlier cluster, whose other nodes
	// can then follow it if they know no more.
	Former   storage.Position `json:"former"`
	revision uint64
}

const (
	metadataKey    = "charter"
	snapshotPrefix = "snapshot."
)

func (t *term) keyHash() string { return fmt.Sprintf("%x", sha256.Sum256(t.Store.SigningKey())) }

func (t *term) readMetadata(ctx context.Context) (c metadata, err error) {
	entry, err := t.metadata.Get(ctx, metadataKey)
	if err != nil {
		return c, err
	}
	c.revision = entry.Revision()
	return c, json.Unmarshal(entry.Value(), &c)
}

// enrol makes the node's file a copy of the cluster's records, which it founds if there are none.
func (t *term) enrol() error {
	place, results, err := t.Store.Position()
	if err != nil {
		return err
	}
	c, err := t.readMetadata(t.ctx)
	empty := !results && place.Cluster == ""
	if errors.Is(err, jetstream.ErrKeyNotFound) && empty {
		c, err = t.giveWay()
	}
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		if c, err = t.found(place, empty); err == nil {
			place = c.Place
		} else if isConflict(err) {
			c, err = t.readMetadata(t.ctx)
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

// giveWay is for an empty node that has found no metadata: one that has something should found the cluster.
func (t *term) giveWay() (metadata, error) {
	if t.waited { // others may have been waiting for NATS too
		pause(t.ctx, 4*rejoinEvery)
	}
	// A founder stores the metadata before it stops answering, so ask in this order.
	if err := t.ask(t.ctx, foundSubject, nil, new(bool)); !errors.Is(err, nats.ErrNoResponders) {
		return metadata{}, errBeingFounded
	}
	return t.readMetadata(t.ctx)
}

// found can take minutes for a large file. Meanwhile a node that has records answers empty ones, which would otherwise be done first.
func (t *term) found(former storage.Position, empty bool) (c metadata, err error) {
	if former.Partial() {
		return c, storage.ErrPartial
	}
	// It goes on answering if this try fails, until the metadata is stored.
	if !empty && !t.founding.IsValid() {
		if t.founding, err = t.conn.Subscribe(foundSubject, func(question *nats.Msg) { respond(question, true) }); err != nil {
			return c, err
		}
	}
	info, err := t.changes.Info(t.ctx)
	if err != nil {
		return c, err
	}
	c = metadata{Place: storage.Position{Cluster: newID(), Next: info.State.LastSeq + 1}, Key: t.keyHash(), Former: former}
	if _, err = t.Store.Apply(t.ctx, c.Place, nil); err != nil {
		return c, err
	}
	if err = t.renewMetadata(c); err == nil {
		t.Log.Info("this node has founded the cluster")
		return c, nil
	}
	// The metadata may have been stored, and only the answer lost.
	if stored, readErr := t.readMetadata(t.ctx); readErr == nil && stored.Place == c.Place {
		return c, nil
	}
	_, undone := t.Store.Apply(t.ctx, former, nil)
	return c, errors.Join(err, undone)
}

// renewMetadata stores a snapshot of the node's file, and then the metadata with it, unless that has changed.
func (t *term) renewMetadata(c metadata) error {
	c.Snapshot, c.At = snapshotPrefix+newID(), time.Now()
	file, backup := io.Pipe()
	t.Supervisor.Go(supervise.Work{Kind: supervise.Service, ID: "snapshots"}, func() {
		err := io.ErrUnexpectedEOF // if it panics
		defer func() { backup.CloseWithError(err) }()
		err = t.Store.Backup(backup)
	})
	ctx, cancel := context.WithTimeout(t.ctx, snapshotTimeout)
	defer cancel()
	err := t.putObject(ctx, c.Snapshot, file)
	_ = file.Close() // which ends the backup, if it is not done
	body, encodeErr := json.Marshal(c)
	if err = errors.Join(err, encodeErr); err == nil {
		_, err = t.metadata.Update(t.ctx, metadataKey, body, c.revision)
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

func (t *term) load(c metadata) error {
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
