package director

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// An edit is given a copy of an event, or nil if there is none, and returns what is to be stored in its place. It may be called more than once.
type edit func(e *event.Event, now int64, supply event.Supply) (*event.Event, error)

// A request is an edit on its way to the store.
type request struct {
	edit edit
	// always has it made even in an event that is set aside, since it erases or removes something. Nothing then follows from it.
	always bool

	done   chan struct{}
	stored *event.Event
	err    error
}

// A line holds the requests for one event. Whoever has the turn commits all that are waiting, so results that arrive together share a commit.
type line struct {
	turn    chan struct{}
	waiting []*request
	users   int
}

type lines struct {
	mu      sync.Mutex
	byEvent map[string]*line
}

func (ls *lines) join(id string, r *request) *line {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l := ls.byEvent[id]
	if l == nil {
		l = &line{turn: make(chan struct{}, 1)}
		ls.byEvent[id] = l
	}
	l.waiting, l.users = append(l.waiting, r), l.users+1
	return l
}

func (ls *lines) leave(id string, l *line) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if l.users--; l.users == 0 {
		delete(ls.byEvent, id)
	}
}

func (ls *lines) take(l *line) (batch []*request) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	batch, l.waiting = l.waiting, nil
	return batch
}

// commitTimeout is how long a batch waits for its puzzles and for the disk.
const commitTimeout = 30 * time.Second

// submit returns the event as it is stored once a request has been carried out. If the edit fails, nothing has changed.
func (d *Director) submit(ctx context.Context, id string, r *request) (*event.Event, error) {
	r.done = make(chan struct{})
	l := d.lines.join(id, r)
	defer d.lines.leave(id, l)
	select {
	case <-r.done:
	case l.turn <- struct{}{}:
		if batch := d.lines.take(l); len(batch) > 0 {
			d.commitBatch(ctx, id, batch)
		}
		<-l.turn
	}
	return r.stored, r.err
}

func (d *Director) commitBatch(ctx context.Context, id string, batch []*request) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	var stored *event.Event
	var err error = ErrSetAside
	d.Supervisor.Do(work(id), func() { stored, err = d.commit(ctx, id, batch) })
	for _, r := range batch {
		if r.stored = stored; err != nil {
			r.err = err
		}
		close(r.done)
	}
}

func work(id string) supervise.Work { return supervise.Work{Kind: supervise.Event, ID: id} }

// commit makes a batch's edits in one write, and makes them again for as long as another node gets in first.
func (d *Director) commit(ctx context.Context, id string, batch []*request) (*event.Event, error) {
	for tries := 1; ; tries++ {
		was, err := d.load(id)
		if err != nil {
			return nil, err
		}
		now, supply := d.Clock.Millis(), &supply{Director: d, ctx: ctx, id: id, codes: map[string]bool{}}
		is, setAside := was.Event, d.Supervisor.IsSetAside(work(id))
		for _, r := range batch {
			var next *event.Event
			if next, r.err = r.apply(is, now, supply, setAside); r.err == nil {
				is = next
			}
		}
		if is == was.Event {
			return is, nil
		}
		update := changes(was, is, now)
		if update.IsEmpty() {
			return was.Event, nil
		}
		err = d.Store.Update(ctx, update)
		if !errors.Is(err, storage.ErrConflict) {
			return is, err
		}
		if latest, _ := d.mirror.load(id); bytes.Equal(latest.head, was.head) { // the mirror has missed that change
			d.mirror.forget(id)
		}
		document.BackOff(tries)
	}
}

func (r *request) apply(e *event.Event, now int64, supply event.Supply, setAside bool) (*event.Event, error) {
	if setAside && !r.always {
		return nil, ErrSetAside
	}
	if e != nil {
		e = e.Clone()
	}
	e, err := r.edit(e, now, supply)
	if err == nil && e != nil && !setAside {
		err = e.Advance(now, supply)
	}
	return e, err
}
