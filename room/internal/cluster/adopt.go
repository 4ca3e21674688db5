package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/singleflight"

	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// adoptions are how a term takes over rooms whose owner is gone: at once for
// someone who comes to join, and the rest in a sweep.
type adoptions struct {
	// adopting is held for reading while a room is being started, so that none starts after the term.
	adopting sync.RWMutex
	once     singleflight.Group
	// unreadable maps the code of a room that could not be read to its last message then.
	unreadable sync.Map
	// sweptFor lists the members among whom every room had an owner, as far as this term's share goes.
	sweptFor atomic.Pointer[[]string]
}

var errOwned = errors.New("the room's owner still has its lease")

const (
	// adoptTimeout covers reading a large room's journal.
	adoptTimeout = 30 * time.Second
	sweepAtOnce  = 16
)

// runs reports whether a room is this term's. It may not have reached the journal, or may have just closed.
func (t *term) runs(code string) bool {
	_, owned := t.journalOf(code)
	return owned || t.hub.Has(code)
}

// adopt returns nil once the room runs here.
func (t *term) adopt(code string) error {
	_, err, _ := t.once.Do(code, func() (any, error) {
		ctx, cancel := context.WithTimeout(t.ctx, adoptTimeout)
		defer cancel()
		if t.runs(code) {
			return nil, nil
		}
		last, err := t.unowned(ctx, code)
		if err != nil {
			return nil, err
		}
		return nil, t.takeOver(ctx, code, last)
	})
	return err
}

// unowned returns the number of a room's last message, if no other node runs it.
func (t *term) unowned(ctx context.Context, code string) (uint64, error) {
	last, err := t.lastOf(ctx, journalSubject+code)
	if err != nil {
		return 0, err
	}
	owner := last.Header.Get(ownerHeader)
	if last.Header.Get(kindHeader) == closed {
		t.purge(ctx, code, last.Sequence)
		return 0, errNoRoom
	}
	// One of this term's own was given up when a write failed.
	if members, err := t.members(); err != nil || owner != t.id && slices.Contains(members, owner) {
		return 0, cmp.Or(err, errOwned)
	}
	if format, _ := strconv.Atoi(last.Header.Get(formatHeader)); format > storage.Format {
		return 0, errOwned // a newer node will come for it
	}
	return last.Sequence, nil
}

func (t *term) takeOver(ctx context.Context, code string, last uint64) error {
	if failedAt, _ := t.unreadable.Load(code); failedAt == last {
		return errOwned
	}
	pages, owned, err := t.read(ctx, code, last)
	if err != nil {
		return err
	}
	// It is read before it is claimed: a room that this release cannot read may be a newer one's.
	state, readable := t.hub.Rebuild(code, pages)
	if !readable {
		t.unreadable.Store(code, last)
		return errOwned
	}
	if owned.last, err = t.appendAfter(ctx, last, t.id, claimed, nats.NewMsg(journalSubject+code)); err != nil {
		return err
	}
	t.adopting.RLock()
	defer t.adopting.RUnlock()
	if t.ctx.Err() == nil {
		t.setJournal(code, owned)
		t.hub.Resume(code, state)
	}
	return t.ctx.Err()
}

// dropUnreadable deletes the rooms that this node cannot read, and that no other has come for since an instant.
func (t *term) dropUnreadable(since time.Time) {
	t.unreadable.Range(func(code, failedAt any) bool {
		last, err := t.lastOf(t.ctx, journalSubject+code.(string))
		if err == nil && last.Sequence == failedAt && last.Time.Before(since) {
			err = t.closeUnreadable(code.(string), last.Sequence)
		}
		if errors.Is(err, errNoRoom) || err == nil && last.Sequence != failedAt {
			t.unreadable.Delete(code)
			t.Supervisor.Resolve(supervise.Work{Kind: supervise.Room, ID: code.(string)})
		}
		return true
	})
}

func (t *term) closeUnreadable(code string, last uint64) error {
	_, err := t.appendAfter(t.ctx, last, t.id, closed, nats.NewMsg(journalSubject+code))
	return err
}

// Shut is [hub.Hub.Shut], and also deletes a room that this node has found that it cannot read.
func (n *Node) Shut(code string) bool {
	if t := n.current(); t != nil {
		if failedAt, unreadable := t.unreadable.LoadAndDelete(code); unreadable && t.closeUnreadable(code, failedAt.(uint64)) == nil {
			return true
		}
	}
	return n.joined.Load() && n.hub.Shut(code)
}

// watchMembers sweeps when the term begins, and whenever a member has gone.
func (t *term) watchMembers() {
	var known []string
	for due := true; ; {
		if members, err := t.members(); err == nil {
			due = due || anyGone(known, members)
			if known, due = members, due && t.sweep(members) != nil; !due {
				t.sweptFor.Store(&members)
			}
		}
		if !pause(t.ctx, renewEvery) {
			return
		}
	}
}

func anyGone(before, now []string) bool {
	return slices.ContainsFunc(before, func(id string) bool { return !slices.Contains(now, id) })
}

// sweep adopts this term's share of the rooms that have no owner.
func (t *term) sweep(members []string) error {
	codes, err := names(t.ctx, t.journal, journalSubject)
	adopting, errs := t.Supervisor.Group(sweepAtOnce), make([]error, len(codes))
	for i, code := range codes {
		if chosen(members, code) != t.id {
			continue
		}
		adopting.Go(adoption, func() {
			if err := t.adopt(code); !errors.Is(err, errOwned) && !errors.Is(err, errNoRoom) && !errors.Is(err, errFenced) {
				errs[i] = err
			}
		})
	}
	adopting.Wait()
	return cmp.Or(err, cmp.Or(errs...))
}

var adoption = supervise.Work{Kind: supervise.Service, ID: "adoption"}
