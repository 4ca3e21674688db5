package storage

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// A change is one write to what players and the operator see. The same changes in
// the same order give the same records, which is what keeps a cluster's files alike.
type change struct {
	// Format is the writer's. An older node waits for its upgrade rather than drop what it does not know.
	Format int    `json:"format"`
	Kind   string `json:"kind"`
	// ID is the result or the player that is removed.
	ID     uuid.UUID        `json:"id,omitzero"`
	Result *protocol.Result `json:"result,omitempty"`
	Game   string           `json:"game,omitempty"`
	Daily  protocol.Daily   `json:"daily,omitzero"`
	Row    protocol.Row     `json:"row,omitzero"`
}

const (
	kindSave         = "save"
	kindBeginDaily   = "begin daily"
	kindErase        = "erase"
	kindRemoveResult = "remove result"
	kindRemoveName   = "remove name"
)

var errNewerChange = errors.New("a newer release has changed the cluster's records: upgrade this node")

// An edit is the part of a change that needs a transaction. It may run more than once.
type edit func(*bbolt.Tx) error

// write returns once a change is on disk: this file's, or that of the cluster's log.
func (s *Store) write(ctx context.Context, c change) error {
	if log := s.log.Load(); log != nil {
		return send(ctx, *log, c)
	}
	apply, err := s.begin(ctx, c)
	if err != nil {
		return err
	}
	return s.writer.do(ctx, alone(apply))
}

// begin does as much of a change as comes before its commit, and returns the rest.
func (s *Store) begin(ctx context.Context, c change) (edit, error) {
	switch c.Kind {
	case kindSave:
		return s.saving(c.Result), nil
	case kindBeginDaily:
		return func(tx *bbolt.Tx) error { return s.beginDaily(tx, c.Game, c.Daily, c.Row) }, nil
	case kindErase:
		return func(*bbolt.Tx) error { return nil }, s.erase(ctx, c.ID)
	case kindRemoveResult:
		return func(tx *bbolt.Tx) error { return removeResult(tx, c.ID) }, nil
	case kindRemoveName:
		return s.removeName(ctx, c.ID)
	}
	return nil, errNewerChange
}
