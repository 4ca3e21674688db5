package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// A room's journal is a subject. Whoever wrote its last message owns the room,
// and NATS takes a message only from one who names that last one. So a node whose
// room has been taken over cannot write, whatever it believes about its lease.
const (
	ownerHeader = "Flagrace-Owner"
	kindHeader  = "Flagrace-Kind"
	// writeHeader lets a writer know its own message again.
	writeHeader = "Flagrace-Write"
	// formatHeader keeps an older release from adopting what it cannot read.
	formatHeader = "Flagrace-Format"

	wholePage, furtherPage = "whole", "further"
	// These two have no body.
	claimed, closed = "claimed", "closed"
)

var (
	errFenced = errors.New("another node has taken the room over")
	// errMadeElsewhere is no fault: two nodes were given the same booking.
	errMadeElsewhere = errors.New("another node has made the room first")
	errNoRoom        = errors.New("there is no such room")
)

// ownedJournals are the journals that a term is writing.
type ownedJournals struct {
	journalsMu sync.Mutex
	journals   map[string]ownedJournal
}

type ownedJournal struct {
	// last is the number of the room's last message.
	last uint64
	// objects hold its pages that were too large for one.
	objects []string
}

func (h *ownedJournals) journalOf(code string) (owned ownedJournal, ok bool) {
	h.journalsMu.Lock()
	defer h.journalsMu.Unlock()
	owned, ok = h.journals[code]
	return owned, ok
}

// setJournal forgets a room if it is given no last message.
func (h *ownedJournals) setJournal(code string, owned ownedJournal) {
	h.journalsMu.Lock()
	defer h.journalsMu.Unlock()
	if h.journals[code] = owned; owned.last == 0 {
		delete(h.journals, code)
	}
}

// Rooms returns the store for the node's hub.
func (n *Node) Rooms() hub.Store { return hubStore{n.Store, n} }

type hubStore struct {
	*storage.Store
	node *Node
}

// ResultWithLogs may be asked for a ghost that was announced a moment ago, on another node.
func (s hubStore) ResultWithLogs(id uuid.UUID) (*protocol.Result, map[string]storage.MoveLog, error) {
	s.node.CatchUp()
	return s.Store.ResultWithLogs(id)
}

// Page may be asked about a daily try that began a moment ago, on another node.
func (s hubStore) Page(table storage.Table, after string, limit int, own uuid.UUID) (protocol.Table, error) {
	s.node.CatchUp()
	return s.Store.Page(table, after, limit, own)
}

func (hubStore) Shared() bool { return true }

// writesAtOnce bounds the pages that are on their way to NATS.
const writesAtOnce = 256

func (s hubStore) Journal(ctx context.Context, entries []storage.Entry) []error {
	t := s.node.current()
	errs := slices.Repeat([]error{hub.ErrCutOff}, len(entries))
	if t == nil {
		return errs
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stop := context.AfterFunc(t.ctx, cancel) // the writes end with the term too
	defer stop()
	writes := t.Supervisor.Group(writesAtOnce)
	for i, entry := range entries {
		writes.Go(supervise.Work{Kind: supervise.Service, ID: "journal"}, func() { errs[i] = t.write(ctx, entry) })
	}
	writes.Wait()
	for i, entry := range entries {
		if errs[i] != nil {
			t.setJournal(entry.Room, ownedJournal{})
			t.Supervisor.After(leaseLife, adoption, func() { _ = t.adopt(entry.Room) }) // unless a player has come back for it
		}
	}
	if err := cmp.Or(errs...); err != nil && t.leased() && !errors.Is(err, errMadeElsewhere) {
		t.Log.Warn("a room could not be journaled, and was given up", "error", err)
	}
	return errs
}

func (t *term) write(ctx context.Context, entry storage.Entry) error {
	was, _ := t.journalOf(entry.Room)
	kind, now := furtherPage, was
	if entry.Whole {
		if kind, now = wholePage, (ownedJournal{}); entry.Page == nil {
			kind = closed
		}
	}
	message, err := t.pack(ctx, journalSubject+entry.Room, entry.Page)
	if err != nil {
		return err
	}
	if now.last, err = t.appendAfter(ctx, was.last, t.id, kind, message); errors.Is(err, errFenced) && was.last == 0 {
		return errMadeElsewhere
	} else if err != nil {
		return err
	}
	if now.note(message.Header); kind == closed {
		t.purge(ctx, entry.Room, now.last)
		now = ownedJournal{}
	}
	if t.setJournal(entry.Room, now); entry.Whole {
		for _, name := range was.objects {
			_ = t.objects.Delete(ctx, name) // or else the daily tidying does
		}
	}
	// Only what is in the journal is sent on as a result, so whoever has the room next sends the same one.
	if entry.Result != nil {
		err = t.Store.Save(ctx, entry.Result)
	}
	if err == nil && !t.leased() {
		return hub.ErrCutOff
	}
	return err
}

func (h *ownedJournal) note(header nats.Header) {
	if name := header.Get(objectHeader); name != "" {
		h.objects = append(h.objects, name)
	}
}

// appendAfter adds a message to a room's journal if last is still the last, and returns its number.
func (s streams) appendAfter(ctx context.Context, last uint64, owner, kind string, message *nats.Msg) (uint64, error) {
	write := cmp.Or(message.Header.Get(writeHeader), newID())
	message.Header.Set(writeHeader, write)
	message.Header.Set(formatHeader, strconv.Itoa(storage.Format))
	message.Header.Set(ownerHeader, owner)
	if message.Header.Set(kindHeader, kind); kind == wholePage || kind == closed {
		message.Header.Set(jetstream.MsgRollup, jetstream.MsgRollupSubject)
	}
	for {
		ack, err := s.publish(ctx, message, jetstream.WithExpectLastSequencePerSubject(last))
		if err == nil {
			return ack.Sequence, nil
		}
		// The message may have been stored, and only its answer lost.
		switch found, readErr := s.lastOf(ctx, message.Subject); {
		case errors.Is(readErr, errNoRoom) && last != 0:
			return 0, errFenced
		case readErr != nil || found.Sequence == last:
		case found.Header.Get(writeHeader) == write:
			return found.Sequence, nil
		default:
			return 0, errFenced
		}
		if !pause(ctx, retryEvery) {
			return 0, err
		}
	}
}

// slowDisk is how long NATS may take to store a message before it is sent again.
const slowDisk = 3 * time.Second

func (s streams) publish(ctx context.Context, message *nats.Msg, option jetstream.PublishOpt) (*jetstream.PubAck, error) {
	ctx, cancel := context.WithTimeout(ctx, slowDisk)
	defer cancel()
	return s.js.PublishMsg(ctx, message, option)
}

func (s streams) lastOf(ctx context.Context, subject string) (*jetstream.RawStreamMsg, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	message, err := s.journal.GetLastMsgForSubject(ctx, subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		err = errNoRoom
	}
	return message, err
}

// purge removes a closed room's last message. If it fails, the next sweep does it.
func (s streams) purge(ctx context.Context, code string, last uint64) {
	_ = s.journal.Purge(ctx, jetstream.WithPurgeSubject(journalSubject+code), jetstream.WithPurgeSequence(last+1))
}

// read returns a room's pages, up to a message, from its latest whole one on.
func (s streams) read(ctx context.Context, code string, last uint64) (pages [][]byte, owned ownedJournal, err error) {
	for owned.last < last {
		message, err := s.journal.GetMsg(ctx, owned.last+1, jetstream.WithGetMsgSubject(journalSubject+code))
		if err != nil {
			return nil, owned, err
		}
		page, err := s.unpack(ctx, message.Header, message.Data)
		if err != nil {
			return nil, owned, err
		}
		switch message.Header.Get(kindHeader) {
		case wholePage:
			pages = [][]byte{page}
		case furtherPage:
			pages = append(pages, page)
		}
		owned.last = message.Sequence
		owned.note(message.Header)
	}
	return pages, owned, nil
}

func (s hubStore) Taken(code string) (bool, error) {
	t := s.node.current()
	if t == nil {
		return false, hub.ErrCutOff
	}
	_, err := t.lastOf(t.ctx, journalSubject+code)
	if errors.Is(err, errNoRoom) {
		return false, nil
	}
	return true, err
}
