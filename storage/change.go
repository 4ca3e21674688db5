package storage

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A change is one write to what players and the operator see. The same changes in
// the same order give the same records, which is what keeps a cluster's files alike.
type change struct {
	// Format is the oldest that can read the change. An older node waits for its upgrade rather than drop what it does not know.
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
	// Read has the digests of the documents on which Written depends.
	Read    []Document `json:"read,omitempty"`
	Written []Document `json:"written,omitempty"`
}

const (
	kindSave         = "save"
	kindBeginDaily   = "begin daily"
	kindErase        = "erase"
	kindRemoveResult = "remove result"
	kindRemoveRun    = "remove run"
	kindRemoveName   = "remove name"
	kindRewrite      = "rewrite"
	kindApprove      = "approve"
)

// changeFormat is the newest that this release reads.
const changeFormat = 3

// oldestFormat is 2 for all that the release of that format can store whole, so that its nodes keep up during an upgrade.
func (c change) oldestFormat() int {
	removed := func(s protocol.Standing) bool { return s.Removed }
	if r := c.Result; r != nil && (r.Settings.Play.Shared() || r.Settings.Ahead != nil || r.Readers != nil || r.Seal != "" || slices.ContainsFunc(r.Standings, removed)) {
		return 3
	}
	botOrHeld := func(s protocol.Standing) bool { return s.Bot || s.Unranked == heldForReview }
	if c.Kind == kindRewrite || c.Kind == kindApprove || c.Kind == kindRemoveRun || c.Result != nil && c.Result.Solo && slices.ContainsFunc(c.Result.Standings, botOrHeld) {
		return 3
	}
	return 2
}

var errNewerChange = errors.New("a newer release has changed the cluster's records: upgrade this node")

// An edit is the part of a change that needs a transaction. It may run more than once.
type edit func(*bbolt.Tx) error

// write returns once a change is on disk: this file's, or that of the cluster's log.
func (s *Store) write(ctx context.Context, c change) error {
	if log := s.log.Load(); log != nil {
		return send(ctx, *log, c)
	}
	apply, err := s.editFor(c)
	if err != nil {
		return err
	}
	return s.writer.do(ctx, alone(apply))
}

// queuesJobs reports whether a change leaves work for later commits.
func (c change) queuesJobs() bool {
	return c.isAwaited() && c.Kind != kindRewrite && c.Kind != kindApprove
}

// isAwaited reports whether a change's sender must learn what became of it. Play does not wait for a node's own disk.
func (c change) isAwaited() bool { return c.Kind != kindSave && c.Kind != kindBeginDaily }

// editFor does as much of a change as comes before its commit, and returns the rest.
func (s *Store) editFor(c change) (edit, error) {
	queuing := func(queue func(*bbolt.Tx, uuid.UUID) error) edit {
		return func(tx *bbolt.Tx) error {
			tx.OnCommit(s.wake)
			return errors.Join(queue(tx, c.ID), leaveTodo(tx, c.Kind, c.ID))
		}
	}
	switch c.Kind {
	case kindSave:
		return s.saving(c.Result), nil
	case kindBeginDaily:
		return func(tx *bbolt.Tx) error { return s.beginDaily(tx, c.Game, c.Daily, c.Row) }, nil
	case kindRewrite:
		return func(tx *bbolt.Tx) error {
			if len(c.Written) > 0 {
				tx.OnCommit(func() { s.hooks.Load().Rewritten(c.Written) })
			}
			return rewrite(tx, c.Read, c.Written)
		}, nil
	case kindApprove:
		return func(tx *bbolt.Tx) error { return approve(tx, c.ID) }, nil
	case kindErase:
		return queuing(beginErasing), nil
	case kindRemoveResult:
		return queuing(removeResult), nil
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
