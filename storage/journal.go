package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"sync"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
)

// An Entry is what one open room adds to the journal.
type Entry struct {
	Room string
	// Page is not read by the store.
	Page []byte
	// Whole has the page replace the room's earlier ones. With no page, it closes the room.
	Whole bool
	// Result, if there is one, is saved only if the page is.
	Result *protocol.Result
}

// A room's whole page lies under its code. The pages that all rooms append in one
// commit share one segment, so that a thousand rooms dirty a few disk pages and
// not a thousand.
type journal struct {
	mu sync.Mutex
	// needs holds the oldest segment that each room has a page in.
	needs map[string]uint64
}

// Journal writes at most one entry for each room, with their results, in one
// commit. It returns an error or nil for each entry once that is on disk.
func (s *Store) Journal(ctx context.Context, entries []Entry) []error {
	errs := make([]error, len(entries))
	var saves []edit
	for _, entry := range entries {
		if entry.Result != nil {
			saves = append(saves, alone(s.saving(entry.Result)))
		}
	}
	err := s.writePages(ctx, entries, saves)
	if err != nil && len(saves) > 0 { // one bad result must not take the rest with it
		if err = s.writePages(ctx, entries, nil); err == nil {
			for i, entry := range entries {
				if entry.Result != nil {
					errs[i] = s.Save(ctx, entry.Result)
				}
			}
		}
	}
	if err != nil {
		return slices.Repeat([]error{err}, len(entries))
	}
	return errs
}

func (s *Store) writePages(ctx context.Context, entries []Entry, saves []edit) error {
	j := &s.journal
	j.mu.Lock()
	defer j.mu.Unlock()
	var segment []byte
	replaced := map[string]bool{}
	for _, entry := range entries {
		if entry.Whole {
			replaced[entry.Room] = true
		} else {
			segment = appendSized(appendSized(segment, entry.Room), entry.Page)
		}
	}
	oldest := uint64(math.MaxUint64)
	for room, first := range j.needs {
		if first < oldest && !replaced[room] {
			oldest = first
		}
	}
	numbered := new(uint64) // the commit may outlast this call
	err := s.writer.Do(ctx, func(tx *bbolt.Tx) (err error) {
		if *numbered, err = putSegment(tx.Bucket(journalBucket), segment, oldest); err != nil {
			return err
		}
		for _, save := range saves {
			err = errors.Join(err, save(tx))
		}
		return errors.Join(err, putWholes(tx.Bucket(roomsBucket), entries, *numbered))
	})
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Whole {
			delete(j.needs, entry.Room)
		} else if j.needs[entry.Room] == 0 {
			j.needs[entry.Room] = *numbered
		}
	}
	return nil
}

// putSegment drops the segments before the oldest that is needed, and returns the number of the latest.
func putSegment(segments *bbolt.Bucket, segment []byte, oldest uint64) (uint64, error) {
	cursor := segments.Cursor()
	for key, _ := cursor.First(); key != nil && binary.BigEndian.Uint64(key) < oldest; key, _ = cursor.First() {
		if err := cursor.Delete(); err != nil {
			return 0, err
		}
	}
	if len(segment) == 0 {
		return segments.Sequence(), nil
	}
	number, err := segments.NextSequence()
	return number, errors.Join(err, segments.Put(binary.BigEndian.AppendUint64(nil, number), segment))
}

func putWholes(rooms *bbolt.Bucket, entries []Entry, after uint64) (err error) {
	for _, entry := range entries {
		switch {
		case !entry.Whole:
		case entry.Page == nil:
			err = errors.Join(err, rooms.Delete([]byte(entry.Room)))
		default:
			err = errors.Join(err, rooms.Put([]byte(entry.Room), append(binary.BigEndian.AppendUint64(nil, after), entry.Page...)))
		}
	}
	return err
}

// Rooms returns the pages of each room that was open, from its latest whole one on. A whole page that is cut short is given as
// an empty one. After a segment that is cut short no further page counts, so rooms are as they would be after an earlier crash.
func (s *Store) Rooms() (pages map[string][][]byte, err error) {
	j := &s.journal
	j.mu.Lock()
	defer j.mu.Unlock()
	pages, j.needs = map[string][][]byte{}, map[string]uint64{}
	return pages, s.view(func(tx *bbolt.Tx) error {
		if tx.Bucket(roomsBucket) == nil { // a file of the first format that is only being read
			return nil
		}
		after := map[string]uint64{}
		for room, value := range disk.Under(tx.Bucket(roomsBucket), nil) {
			if pages[string(room)] = [][]byte{nil}; len(value) >= numberBytes {
				after[string(room)], pages[string(room)][0] = binary.BigEndian.Uint64(value), bytes.Clone(value[numberBytes:])
			}
		}
		cutAt := uint64(0)
		for key, segment := range disk.Under(tx.Bucket(journalBucket), nil) {
			for number := binary.BigEndian.Uint64(key); len(segment) > 0; {
				name, rest, _ := cutSized(segment)
				page, rest, ok := cutSized(rest)
				room := string(name)
				if segment = rest; !ok {
					cutAt = number
				} else if pages[room] != nil && number > after[room] && cutAt <= after[room] {
					if pages[room] = append(pages[room], bytes.Clone(page)); j.needs[room] == 0 {
						j.needs[room] = number
					}
				}
			}
		}
		return nil
	})
}

const numberBytes = 8

func appendSized[T string | []byte](to []byte, field T) []byte {
	return append(binary.AppendUvarint(to, uint64(len(field))), field...)
}

func cutSized(from []byte) (field, rest []byte, ok bool) {
	size, n := binary.Uvarint(from)
	if n <= 0 || size > uint64(len(from)-n) {
		return nil, nil, false
	}
	return from[n : n+int(size)], from[n+int(size):], true
}
