package upkeep

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// TodoPrefix begins the keys of the notes that ask for a follow-up. The rest of a key is the name of its job: a kind, a slash and an id.
const TodoPrefix = "todo/"

// waiting returns the names of the follow-ups whose keys have a prefix.
func (u *Upkeep) waiting(prefix string) (names []string) {
	keys, _ := u.Store.DocumentKeys(storage.Span{Prefix: prefix}, nil) // the next look may fare better
	for _, key := range keys {
		names = append(names, strings.TrimPrefix(key, TodoPrefix))
	}
	return names
}

var errFailed = protocol.Errorf(protocol.Internal, "this has met a fault and is not finished: the server's operator can see why")

// isKnown reports whether an error only says that something is set aside, which the operator has been told.
func isKnown(err error) bool {
	return errors.Is(err, errFailed) || errors.Is(err, director.ErrSetAside)
}

// FollowUp acts on the notes whose keys have a prefix. One that fails does not keep the others waiting. It can be repeated, or done by two nodes at once.
func (u *Upkeep) FollowUp(ctx context.Context, prefix string) (failure error) {
	for _, name := range u.waiting(prefix) {
		var err error = errFailed
		if !u.Supervisor.IsSetAside(job(name)) {
			u.Supervisor.Do(job(name), func() { err = u.follow(ctx, name) })
		}
		if errors.Is(err, director.ErrSetAside) { // and so this is too, until the operator has dealt with that event
			u.Supervisor.Fail(job(name), err)
		} else if err == nil {
			err = u.Store.Rewrite(ctx, nil, []storage.Document{{Key: TodoPrefix + name}})
		}
		if !isKnown(err) || failure == nil {
			failure = cmp.Or(err, failure)
		}
	}
	return failure
}

func (u *Upkeep) follow(ctx context.Context, name string) error {
	switch kind, id, _ := strings.Cut(name, "/"); kind {
	case "erase":
		return cmp.Or(u.Events.Erase(ctx, id), u.Ratings.Erase(ctx, id), u.Desk.Erase(ctx, id))
	case "remove name":
		return cmp.Or(u.Events.Rename(ctx, id, u.Unnamed), u.Ratings.Rename(ctx, id, u.Unnamed))
	case "remove result":
		return cmp.Or(u.Events.RemoveResult(ctx, id), u.Ratings.RemoveResult(ctx, id))
	case "remove run":
		return u.Ratings.RemoveResult(ctx, id)
	case "withdraw":
		return u.Events.Withdraw(ctx, id)
	case "blankEvent":
		return u.Events.Blank(ctx, id)
	case "removeEvent":
		if err := director.Remove(ctx, u.Store, id); err != nil {
			return err
		}
		u.Removed(supervise.Work{Kind: supervise.Event, ID: id})
	case "closeRoom":
		u.CloseRoom(id)
	}
	return nil
}
