package storage

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A change is one write to what players and the operator see. The same changes in
// the same order give the same records, which is what keeps a cluster's files alike.
type change struct {
	// Format is that of the release that made the change. An older one stands still at it, rather than drop what it does not know.
	Format int    `json:"format"`
	Kind   string `json:"kind"`
	// ID is the result or the player that is removed.
	ID     uuid.UUID        `json:"id,omitzero"`
	Result *protocol.Result `json:"result,omitempty"`
	Game   string           `json:"game,omitempty"`
	Daily  protocol.Daily   `json:"daily,omitzero"`
	Row    protocol.Row     `json:"row,omitzero"`
	// Racer is the number of the run that is removed. Unlike a player's id, it is the same in a file that has yet to finish erasing them.
	Racer int `json:"racer,omitempty"`
	// In an Update, the documents that were read have their digests as values.
	Update
}

const (
	kindSave         = "save"
	kindBeginDaily   = "begin daily"
	kindErase        = "erase"
	kindRemoveResult = "remove result"
	kindRemoveRun    = "remove run"
	kindRemoveName   = "remove name"
	kindUpdate       = "rewrite"
	kindApprove      = "approve"
)

var errNewerChange = errors.New("a newer release has changed the cluster's records: upgrade this node")

// An edit is the part of a change that needs a transaction. It may run more than once.
type edit = func(*bbolt.Tx) error

// write returns once a change is on disk: this file's, or that of the cluster's log.
func (s *Store) write(ctx context.Context, c change) error {
	c.Format = Format
	if log := s.shared.Load(); log != nil {
		return send(ctx, *log, c)
	}
	apply, err := s.editFor(c)
	if err != nil {
		return err
	}
	return s.writer.Do(ctx, alone(apply))
}

// queuesJobs reports whether a change leaves work for later commits.
func (c change) queuesJobs() bool {
	return c.isAwaited() && c.Kind != kindUpdate && c.Kind != kindApprove
}

// isAwaited reports whether a change's sender must learn what became of it. Play does not wait for a node's own disk.
func (c change) isAwaited() bool { return c.Kind != kindSave && c.Kind != kindBeginDaily }

// editFor does as much of a change as comes before its commit, and returns the rest.
func (s *Store) editFor(c change) (edit, error) {
	queuing := func(queue func(*bbolt.Tx, uuid.UUID) error) edit {
		return func(tx *bbolt.Tx) error {
			tx.OnCommit(s.wake)
			if err := queue(tx, c.ID); !c.queuesFollowUp(tx, err) {
				return err
			}
			return Update{Queue: []FollowUp{c.followUp()}}.apply(tx)
		}
	}
	switch c.Kind {
	case kindSave:
		return s.saving(c.Result), nil
	case kindBeginDaily:
		return func(tx *bbolt.Tx) error { return s.beginDaily(tx, c.Game, c.Daily, c.Row) }, nil
	case kindUpdate:
		return func(tx *bbolt.Tx) error {
			if len(c.Written) > 0 {
				tx.OnCommit(func() { s.hooks.Load().Rewritten(c.Written) })
			}
			if len(c.Queue) > 0 {
				tx.OnCommit(s.wake)
			}
			return c.apply(tx)
		}, nil
	case kindApprove:
		return func(tx *bbolt.Tx) error { return approve(tx, c.ID) }, nil
	case kindErase:
		return queuing(beginErasing), nil
	case kindRemoveResult:
		return queuing(s.removeResult), nil
	case kindRemoveRun:
		return queuing(func(tx *bbolt.Tx, id uuid.UUID) error { return removeRun(tx, id, c.Racer) }), nil
	case kindRemoveName:
		return queuing(beginRemovingName), nil
	}
	return nil, errNewerChange
}

func deflateJSON(value any) ([]byte, error) {
	raw, err := json.Marshal(value)
	return record.Deflate(raw), err
}

func inflateJSON(packed []byte, value any) error {
	return json.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(value)
}
