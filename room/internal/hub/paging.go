package hub

import (
	"errors"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

// syncPatience is how long a request waits for a stuck disk before play goes on without it.
const syncPatience = 2 * time.Second

var errStuck = errors.New("the disk is not answering")

// paging is a runner's business with the journal writer. It is guarded by the runner's lock.
type paging struct {
	watched bool
	// next is the write of the room's next page, if anyone waits for it.
	next *write
	// result goes with that page.
	result *protocol.Result
	// savingSince is when the result that is not yet announced was first tried.
	savingSince time.Time
	// erasing says that the room has closed and is still in the journal.
	erasing bool
}

// A write is a page on its way to disk.
type write struct {
	done chan struct{}
	err  error
}

func (w *write) end(err error) {
	if w != nil {
		w.err = err
		close(w.done)
	}
}

// wait returns how the write went. A shared store sets its own bound, since to go
// on without it is not safe.
func (h *Hub) wait(w *write, patience time.Duration) error {
	var timeout <-chan time.Time
	if !h.Store.Shared() {
		timeout = time.After(patience)
	}
	select {
	case <-w.done:
		return w.err
	case <-h.life.Done():
		return h.life.Err()
	case <-timeout:
		h.noteJournal(errStuck)
		return errStuck
	}
}

// watch has the journal writer look at the room from time to time. It needs the lock.
func (r *runner) watch() {
	if !r.watched && (r.erasing || !r.room.Journaled()) {
		r.watched = true
		r.hub.journalWriter.add(&r.hub.journalWriter.watched, r)
	}
}

// soon has the journal writer look at the room at once. It needs the lock.
func (r *runner) soon() *write {
	if r.next == nil {
		r.next = &write{done: make(chan struct{})}
		r.hub.journalWriter.add(&r.hub.journalWriter.urgent, r)
		select {
		case r.hub.journalWriter.bell <- struct{}{}:
		default:
		}
	}
	return r.next
}

func (r *runner) erase() {
	r.erasing = true
	r.watch()
}

// take returns what a draft has for the journal, and the write that waits for it, if one does.
func (r *runner) take(draft func(*runner, int64) storage.Entry) (entry storage.Entry, w *write) {
	r.mu.Lock()
	defer r.mu.Unlock()
	w, r.next = r.next, nil
	if r.room == nil {
		return draft(r, 0), w
	}
	r.guard(func() { entry = draft(r, r.hub.Clock.Millis()) })
	return entry, w
}

// The drafts need the lock. An entry with no room says that there is nothing to write.

func (r *runner) draft(now int64) (entry storage.Entry) {
	entry.Result, r.result = r.result, nil
	switch {
	case r.erasing:
		r.erasing, entry.Room, entry.Whole = false, r.code, true
	case r.room != nil:
		if entry.Page, entry.Whole = r.room.Page(now); entry.Page != nil {
			entry.Room = r.code
		}
	}
	return entry
}

func (r *runner) draftWatched(now int64) storage.Entry {
	r.watched = false
	entry := r.draft(now)
	if r.room != nil {
		r.watch()
	}
	return entry
}

func (r *runner) draftLast(now int64) storage.Entry {
	if r.room != nil {
		r.noteStalls(now)
		r.room.Stop()
	}
	entry := r.draft(now)
	r.hangUp(closeGoingAway, Stopping)
	r.stop(errStopping)
	return entry
}

func (r *runner) written(err error) {
	if err != nil && r.hub.Store.Shared() {
		r.abandon()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.room != nil && err == nil:
		r.contested = false
		r.guard(r.room.Written)
	case r.room != nil:
		r.room.Rewrite()
		r.watch()
	case err != nil && r.gone.Code == protocol.NoSuchRoom && !r.hub.Store.Shared():
		r.erase()
	case r.booked && !r.erasing:
		r.hub.mu.Lock()
		defer r.hub.mu.Unlock()
		delete(r.hub.closing, r.code)
	}
}
