package storage

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// A Log puts the changes of several stores in one order, and gives each store
// all of them through [Store.Apply].
type Log interface {
	// Append returns a change's number once it is durable. One with the same id may be left out.
	Append(ctx context.Context, id string, change []byte) (uint64, error)
	// Await returns what became of a change once this store has applied it.
	Await(ctx context.Context, number uint64) error
}

// Share has every write to the records go through a log from now on.
func (s *Store) Share(log Log) {
	s.shared.Store(&log)
	s.writer.AlwaysBusy.Store(true)
}

func send(ctx context.Context, log Log, c change) error {
	id := uuid.NewString()
	if c.Kind == kindSave {
		id = c.Result.Result
	}
	packed, err := deflateJSON(c)
	if err != nil {
		return err
	}
	number, err := log.Append(ctx, id, packed)
	if err != nil || !c.isAwaited() {
		return err
	}
	return log.Await(ctx, number)
}

// A Position is how far a file has come in a cluster's log. A file that is in no cluster has the zero Position.
type Position struct {
	Cluster string `json:"cluster"`
	// Next is the number of the first change that the file lacks, or 0 while [Store.Load] is not done.
	Next uint64 `json:"next"`
	// Last is a checksum of the change before that, if the file has had one.
	Last uint32 `json:"last,omitempty"`
}

// After returns the place that a change leads to.
func (p Position) After(change []byte) Position {
	return Position{p.Cluster, p.Next + 1, crc32.ChecksumIEEE(change)}
}

// Partial reports whether the file has only some of its cluster's records.
func (p Position) Partial() bool { return p.Cluster != "" && p.Next == 0 }

// ErrPartial refuses a file for which [Position.Partial] holds.
var ErrPartial = errors.New("this node has not fetched all of its cluster's records: use another node's file, or let it run with --nats")

// Position also reports whether the file holds any result.
func (s *Store) Position() (position Position, results bool, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		results = disk.FirstUnder(tx.Bucket(resultsBucket), nil, nil) != nil
		position, err = readPosition(tx)
		return err
	})
	return position, results, err
}

func readPosition(tx *bbolt.Tx) (position Position, err error) {
	if raw := tx.Bucket(metaBucket).Get(positionKey); raw != nil {
		err = json.Unmarshal(raw, &position)
	}
	return position, err
}

func (p Position) put(tx *bbolt.Tx) error {
	raw, err := json.Marshal(p)
	return errors.Join(err, tx.Bucket(metaBucket).Put(positionKey, raw))
}

// alone marks a file that is changed outside its cluster as no longer a copy of it.
func alone(apply edit) edit {
	return func(tx *bbolt.Tx) error { return errors.Join(apply(tx), tx.Bucket(metaBucket).Delete(positionKey)) }
}

// Apply makes the changes that follow a place in the log, and moves the file's
// place on in the same commits, so that none is made twice. A change that cannot
// be made, in this file or any other, is left out and its error put in refused.
func (s *Store) Apply(ctx context.Context, from Position, changes [][]byte) (refused map[uint64]error, err error) {
	refused = map[uint64]error{}
	var edits []edit
	to, queued := from, false
	for _, packed := range changes {
		var c change
		err := inflateJSON(packed, &c)
		apply := func(*bbolt.Tx) error { return err }
		if c.Format > Format {
			return refused, errNewerChange
		}
		if err == nil {
			// A change that cannot even be prepared is refused on every node alike, or it would stop them all for good.
			if panicked := disk.SurvivingDamage(func() error { apply, err = s.editFor(c.upgraded()); return nil }); panicked != nil {
				apply = func(*bbolt.Tx) error { return disk.CauseOf(panicked) }
			} else if err != nil {
				return refused, err
			}
		}
		edits, to, queued = append(edits, apply), to.After(packed), queued || c.queuesJobs()
	}
	if err = s.commitEdits(ctx, edits, to, refused); err == nil && queued {
		ctx, cancel := context.WithTimeout(ctx, shortJobs)
		defer cancel()
		_ = s.finishJobs(ctx, nil) // or else they go on in the background
	}
	return refused, err
}

// shortJobs is how long later changes wait for an erasure or a removal. So an ordinary
// one is seen on every node at once, and a large one holds nobody up.
const shortJobs = 100 * time.Millisecond

// commitEdits makes the edits that lead to a position.
func (s *Store) commitEdits(ctx context.Context, edits []edit, to Position, refused map[uint64]error) error {
	errRefused := errors.New("a change was refused")
	for {
		// The commit is waited for even past ctx, or the place could not be relied on.
		err := s.writer.Do(context.WithoutCancel(ctx), func(tx *bbolt.Tx) error {
			for i, apply := range edits {
				if number := to.Next - uint64(len(edits)-i); refused[number] == nil {
					if err := apply(tx); disk.IsDamage(err) {
						return err // it is this file's alone, and the others have made the change
					} else if err != nil {
						refused[number] = err
						return errRefused
					}
				}
			}
			return to.put(tx)
		})
		if !errors.Is(err, errRefused) {
			return err
		}
	}
}
