package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A projection is a bucket of rows that follow from the results alone. To add one,
// or to change what one holds, list it in projections with a new version. It is then
// built from the stored results in the background, and the earlier version is deleted.
type projection struct {
	name    string
	version int
	// add counts a run. A player's runs come in the order of their results' ids.
	add rowEdit
	// remove deletes the rows that a run has had a part in. A recount then puts back what the player's other runs give.
	remove rowEdit
	// expire is told of a run before its result expires. It must leave what add would make of the expired result.
	expire rowEdit
	// check says what is wrong with a row.
	check func(tx *bbolt.Tx, key, value []byte) error
}

type rowEdit func(rows *bbolt.Bucket, r run) error

var projections = []*projection{&history, &statistics, &tables, &answers, &groups}

const projectionPrefix = "projection "

func (p *projection) bucket() []byte {
	return fmt.Appendf(nil, "%s%s %d", projectionPrefix, p.name, p.version)
}

func projectionIn(bucket []byte) *projection {
	for _, p := range projections {
		if bytes.Equal(p.bucket(), bucket) {
			return p
		}
	}
	return nil
}

// A run is the part that a person with records has in a result.
type run struct {
	id     uuid.UUID
	result *record.Result
	// number is the racer's index in the result.
	number int
	player uuid.UUID
}

func (r run) racer() *record.Racer { return &r.result.Racers[r.number] }

func runsOf(id uuid.UUID, result *record.Result) (runs []run) {
	for number, racer := range result.Racers {
		if racer.Earns() {
			player, _ := uuid.Parse(string(racer.Player)) // pack has checked it
			runs = append(runs, run{id, result, number, player})
		}
	}
	return runs
}

// reference is how a row names its run. So a name is stored once, in the result.
func (r run) reference() []byte { return binary.AppendUvarint(r.id[:], uint64(r.number)) }

// referredRun reads the run that a row names. It leaves the player out.
func referredRun(tx *bbolt.Tx, reference []byte) (run, error) {
	id := uuid.UUID(reference)
	number, size := binary.Uvarint(reference[len(id):])
	result, err := readResult(tx, id)
	if errors.Is(err, ErrNotFound) || err == nil && (size <= 0 || number >= uint64(len(result.Racers))) {
		err = disk.Damage{Cause: fmt.Errorf("a row names a run that result %s does not have", id)}
	}
	return run{id: id, result: result, number: int(number)}, err
}

func adding(p *projection) rowEdit   { return p.add }
func removing(p *projection) rowEdit { return p.remove }
func expiring(p *projection) rowEdit { return p.expire }

// project edits every projection for the runs of one result, but not one whose rebuild has yet to come to that result.
func project(tx *bbolt.Tx, runs []run, editOf func(*projection) rowEdit) error {
	for _, p := range projections {
		if err := projectInto(tx, p, runs, editOf(p)); err != nil {
			return err
		}
	}
	return nil
}

func projectInto(tx *bbolt.Tx, p *projection, runs []run, edit rowEdit) error {
	name := p.bucket()
	rows, next := tx.Bucket(name), tx.Bucket(rebuildsBucket).Get(name)
	for _, r := range runs {
		if next != nil && bytes.Compare(r.id[:], next) >= 0 {
			continue
		}
		if err := edit(rows, r); err != nil {
			return err
		}
	}
	return nil
}

var errRebuilding = protocol.Errorf(protocol.Unavailable, "the server is working its records out anew after an upgrade: try again in a minute")

// rows returns a projection's bucket for reading, unless it is not whole.
func (p *projection) rows(tx *bbolt.Tx) (*bbolt.Bucket, error) {
	name := p.bucket()
	if tx.Bucket(rebuildsBucket).Get(name) != nil {
		return nil, errRebuilding
	}
	return tx.Bucket(name), nil
}

func rebuilding(tx *bbolt.Tx) bool {
	return slices.ContainsFunc(projections, func(p *projection) bool { return tx.Bucket(rebuildsBucket).Get(p.bucket()) != nil })
}

// In rebuildsBucket, a projection that is not whole has the least id that it lacks, or else one of these.
var (
	fromTheStart = []byte{0}
	// abandoned marks another release's projection. It is no longer kept up, so that release must not trust it again.
	abandoned = []byte("abandoned")
)

// keptUp reports whether a file has a projection that can be used, or whose rebuild can be taken up.
func (p *projection) keptUp(tx *bbolt.Tx) bool {
	name, rebuilds := p.bucket(), tx.Bucket(rebuildsBucket)
	return tx.Bucket(name) != nil && (rebuilds == nil || !bytes.Equal(rebuilds.Get(name), abandoned))
}

// prepareProjections begins the rebuild of those that the file lacks, and abandons those that this release does not have.
func (s *Store) prepareProjections(tx *bbolt.Tx) error {
	rebuilds := tx.Bucket(rebuildsBucket)
	anyResult := disk.FirstUnder(tx.Bucket(resultsBucket), nil, nil) != nil
	for _, p := range projections {
		if p.keptUp(tx) {
			continue
		}
		err := errors.Join(disk.EmptyBucket(tx, p.bucket()), rebuilds.Delete(p.bucket()))
		if err == nil && anyResult {
			s.log.Info("records are being worked out anew from the results", "projection", p.name)
			err = errors.Join(rebuilds.Put(p.bucket(), fromTheStart), restartRecounts(tx))
		}
		if err != nil {
			return err
		}
	}
	return tx.ForEach(func(name []byte, _ *bbolt.Bucket) error {
		if bytes.HasPrefix(name, []byte(projectionPrefix)) && projectionIn(name) == nil {
			return rebuilds.Put(name, abandoned)
		}
		return nil
	})
}

// rebuildStep adds one result to a projection that is not whole.
func (s *Store) rebuildStep(tx *bbolt.Tx) (bool, error) {
	rebuilds := tx.Bucket(rebuildsBucket)
	for _, p := range projections {
		name := p.bucket()
		next := rebuilds.Get(name)
		if next == nil {
			continue
		}
		key := disk.FirstUnder(tx.Bucket(resultsBucket), nil, next)
		if key == nil {
			tx.OnCommit(func() { s.log.Info("records have been worked out anew", "projection", p.name) })
			return true, rebuilds.Delete(name)
		}
		result, err := readResult(tx, uuid.UUID(key))
		if err != nil {
			// Or else one damaged result would keep everyone's records away for good.
			s.log.Error("a result was left out of the records", "result", uuid.UUID(key), "error", err)
			return true, rebuilds.Put(name, disk.Successor(key))
		}
		for _, r := range runsOf(uuid.UUID(key), result) {
			err = errors.Join(err, p.add(tx.Bucket(name), r))
		}
		return true, errors.Join(err, rebuilds.Put(name, disk.Successor(key)))
	}
	return false, nil
}

// dropAbandonedStep deletes one row of an abandoned projection, and at last its bucket.
func dropAbandonedStep(tx *bbolt.Tx) (bool, error) {
	rebuilds := tx.Bucket(rebuildsBucket)
	for _, name := range disk.KeysUnder(rebuilds, nil) {
		if projectionIn(name) != nil {
			continue
		}
		rows := tx.Bucket(name)
		if rows == nil {
			return true, rebuilds.Delete(name)
		}
		if key := disk.FirstUnder(rows, nil, nil); key != nil {
			return true, rows.Delete(key)
		}
		return true, tx.DeleteBucket(name)
	}
	return false, nil
}
