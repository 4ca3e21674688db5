package hub

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

const (
	// pageEvery is how far moves run ahead of the disk. Clients keep them meanwhile.
	pageEvery = 500 * time.Millisecond
	// A commit costs as much as dozens of moves. Past a burst, those who wait
	// for the disk share one commit each commitEvery.
	commitEvery = 50 * time.Millisecond
	commitBurst = 100
)

// A journal writer is the one goroutine that takes pages from rooms to the store.
type journalWriter struct {
	bell, stopping chan struct{}
	running        *supervise.Group
	// writing is held from drafting pages to hearing how they went.
	writing sync.Mutex

	mu sync.Mutex
	// watched are the rooms that are ahead of the journal, and urgent those that someone waits for.
	watched, urgent []*runner
}

var journalService = supervise.Work{Kind: supervise.Service, ID: "journal"}

var errJournalFailed = errors.New("the journal's writer has met a bug")

func (h *Hub) startJournalWriter() {
	s := &h.journalWriter
	s.bell, s.stopping, s.running = make(chan struct{}, 1), make(chan struct{}), h.Supervisor.Group(0)
	s.running.Keep(h.life, journalService.ID, func() {
		commits, tick := rate.NewLimiter(rate.Every(commitEvery), commitBurst), time.NewTicker(pageEvery)
		defer tick.Stop()
		for {
			select {
			case <-s.bell:
				time.Sleep(commits.Reserve().Delay())
				h.write(s.take(&s.urgent), (*runner).draft)
			case <-tick.C:
				h.write(s.take(&s.watched), (*runner).draftWatched)
			case <-s.stopping:
				return
			}
		}
	})
}

// stopJournalWriter has the last page of each room be the instant at which it stopped.
func (h *Hub) stopJournalWriter() {
	s := &h.journalWriter
	close(s.stopping)
	s.running.Wait()
	h.write(slices.Concat(h.runners(), s.take(&s.urgent), s.take(&s.watched)), (*runner).draftLast)
}

func (s *journalWriter) add(list *[]*runner, r *runner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*list = append(*list, r)
}

func (s *journalWriter) take(list *[]*runner) (taken []*runner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken, *list = *list, nil
	return taken
}

// write puts what the rooms have into one call to the store.
func (h *Hub) write(rooms []*runner, draft func(*runner, int64) storage.Entry) {
	h.journalWriter.writing.Lock()
	defer h.journalWriter.writing.Unlock()
	entries, writes, writers := make([]storage.Entry, 0, len(rooms)), make([]*write, 0, len(rooms)), rooms[:0]
	for _, r := range rooms {
		entry, w := r.take(draft)
		if entry.Room != "" {
			entries, writes, writers = append(entries, entry), append(writes, w), append(writers, r)
		} else {
			w.end(nil)
		}
	}
	if len(entries) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(h.life, saveTimeout)
	defer cancel()
	errs := slices.Repeat([]error{errJournalFailed}, len(entries))
	h.Supervisor.Do(journalService, func() { errs = h.Store.Journal(ctx, entries) })
	h.noteJournal(cmp.Or(errs...))
	for i, err := range errs {
		writers[i].written(err)
		writes[i].end(err)
	}
}
