package storage

import (
	"context"
	"strings"

	"github.com/google/uuid"
)

// A FollowUp is a job that only a running server can do, because it reaches into documents or rooms. It is queued in the
// commit of the change that calls for it, so it outlasts a crash. Whoever made that change then does it at once. If they
// cannot, the store's upkeep does. It may be done twice, and by two nodes at a time.
type FollowUp struct {
	Kind FollowUpKind `json:"kind"`
	// ID is that of a player, a result, an event or a group, or a room's code.
	ID string `json:"id"`
}

// A FollowUpKind says what a follow-up is to do.
type FollowUpKind string

// The store queues the first four itself, when it erases or removes. The others are for an [Update].
const (
	AfterErase        FollowUpKind = kindErase
	AfterRemoveName   FollowUpKind = kindRemoveName
	AfterRemoveResult FollowUpKind = kindRemoveResult
	AfterRemoveRun    FollowUpKind = kindRemoveRun
	Withdraw          FollowUpKind = "withdraw"
	BlankEvent        FollowUpKind = "blankEvent"
	RemoveEvent       FollowUpKind = "removeEvent"
	RemoveGroup       FollowUpKind = "removeGroup"
	FollowGroup       FollowUpKind = "followGroup"
	CloseRoom         FollowUpKind = "closeRoom"
)

// String is the name by which the operator knows the job.
func (f FollowUp) String() string { return string(f.Kind) + "/" + f.ID }

// ParseFollowUp is the reverse of [FollowUp.String].
func ParseFollowUp(name string) FollowUp {
	kind, id, _ := strings.Cut(name, "/")
	return FollowUp{FollowUpKind(kind), id}
}

// FollowUps returns the names of those that wait.
func (s *Store) FollowUps() ([]string, error) { return s.namesIn(followUpsBucket, "") }

// followUp does one and drops it. With no server attached, it leaves it waiting.
func (s *Store) followUp(ctx context.Context, f FollowUp) error {
	worker := s.hooks.Load().Worker
	if worker == nil {
		return nil
	}
	if err := worker.FollowUp(f); err != nil {
		return err
	}
	return s.Update(ctx, Update{Drop: []FollowUp{f}})
}

// remove makes a change that erases or removes, and returns once it has reached everything: its follow-up is done, and so are the jobs of these players.
// If the follow-up fails, the rest is still done. That is an error only for an erasure, whose player must not be told that all is gone.
func (s *Store) remove(ctx context.Context, c change, players ...uuid.UUID) error {
	if err := s.write(ctx, c); err != nil {
		return err
	}
	unfinished := s.followUp(ctx, c.followUp())
	for _, player := range players {
		if err := s.finishJobs(ctx, player[:]); err != nil {
			return err
		}
	}
	if c.Kind == kindErase {
		return unfinished
	}
	return nil
}

func (c change) followUp() FollowUp { return FollowUp{FollowUpKind(c.Kind), c.ID.String()} }
