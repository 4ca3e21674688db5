// Package storage keeps results, move logs, statistics and the journal of open
// rooms in one bbolt file. It never asks which game a result is of. docs/storage.md gives the format.
package storage

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
)

const (
	fileName = "flagrace.db"
	// format is the version of the file's layout. A change that an older release
	// could misread needs the next number and a migration.
	format = 3
	// lockTimeout is short: the holder of the lock is a server, and will not let go.
	lockTimeout = 200 * time.Millisecond
)

// Beside these, each projection has a bucket.
var (
	metaBucket        = []byte("meta")         // the keys below
	resultsBucket     = []byte("results")      // result → record.Result
	logsBucket        = []byte("logs")         // result, racer's number → move log
	ghostsBucket      = []byte("ghosts")       // player, result in which their ghost ran → nothing
	dailyTriesBucket  = []byte("daily tries")  // player, table → record.Try
	dailyTablesBucket = []byte("daily tables") // table, "r", rank key → nothing
	triedBucket       = []byte("tried")        // date, hash of player and game → 1
	jobsBucket        = []byte("jobs")         // player, number → record.Job
	rebuildsBucket    = []byte("rebuilds")     // bucket of a projection that is not whole → how far it is
	documentsBucket   = []byte("documents")    // key → a [Document]'s value
	roomsBucket       = []byte("rooms")        // room → the latest segment then, its whole page
	journalBucket     = []byte("journal")      // segment → room, page, room, page...

	// recordBuckets are those that a cluster's files share.
	recordBuckets = [][]byte{resultsBucket, logsBucket, ghostsBucket, dailyTriesBucket, dailyTablesBucket, triedBucket, jobsBucket, rebuildsBucket, documentsBucket}

	formatKey  = []byte("format")
	signingKey = []byte("signing key")
	placeKey   = []byte("place")
	// expiredKey has the least id of a result that [Store.ExpireUnranked] has yet to come to.
	expiredKey = []byte("expired")
	// measuredKey has the same for [Store.MeasureWith], or else allMeasured.
	measuredKey = []byte("measured")
	// upgradedKey has the day on which this release first opened a file from an earlier one, and "-" in a new file.
	upgradedKey = []byte("upgraded on")
	upgradeKey  = []byte("upgrade")
)

// ErrNotFound says that nothing is stored under an id.
var ErrNotFound = errors.New("not found")

// A Store is safe for concurrent use.
type Store struct {
	db      *bbolt.DB
	key     []byte
	writer  *writer
	journal journal
	log     atomic.Pointer[Log]
	hooks   atomic.Pointer[Hooks]

	maxReplayBytes atomic.Int64
	measure        atomic.Pointer[measure]
	// upkeepDue wakes the goroutine that does long jobs, and keptUp is closed when that has ended.
	upkeepDue, keptUp chan struct{}
}

// Open opens the data directory, and makes it if need be. Its errors are
// sentences for the operator. A file that it refuses is left untouched.
// A file of an earlier format is upgraded first, with its progress told to slog's default logger.
func Open(dir string) (*Store, error) {
	if dir == "" {
		return nil, errors.New("the data directory has no name: give one with --data")
	}
	path := filepath.Join(dir, fileName)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, explain(dir, err)
	}
	version, err := inspect(path)
	if err != nil {
		return nil, explain(path, err)
	}
	if version < format {
		if err := upgrade(path); err != nil {
			return nil, err
		}
	}
	db, err := openLocked(path)
	if err != nil {
		return nil, explain(path, err)
	}
	s := &Store{db: db, upkeepDue: make(chan struct{}, 1), keptUp: make(chan struct{})}
	s.Attach(Hooks{})
	removeSpools(db.Path())
	if err = survivingDamage(func() error { return db.Update(s.prepare) }); err == nil {
		_, err = s.Rooms() // to learn which segments are needed
	}
	if err != nil {
		_ = db.Close()
		return nil, explain(path, err)
	}
	s.writer = startWriter(db)
	s.wake()
	go s.keepUp()
	return s, nil
}

// openMapped opens the file with address space to grow into. To map more, bbolt
// must wait for every reader, and all writes then wait with it: one backup would
// stop all saves. Windows would make the file itself that large.
func openMapped(path string) (*bbolt.DB, error) {
	const (
		reserve = 64 << 30
		// growth is how much is added to the file at a time.
		growth = 256 << 10
	)
	options := &bbolt.Options{Timeout: lockTimeout}
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		mapped := int64(reserve)
		if info, err := os.Stat(path); err == nil {
			mapped += info.Size()
		}
		options.InitialMmapSize = int(mapped)
	}
	db, err := bbolt.Open(path, 0o600, options)
	if errors.Is(err, syscall.ENOMEM) { // address space is limited
		options.InitialMmapSize = 0
		db, err = bbolt.Open(path, 0o600, options)
	}
	if err == nil {
		db.AllocSize = growth
	}
	return db, err
}

// OpenExisting is [Open] for commands to which a mistyped directory must not look like an empty one.
func OpenExisting(dir string) (*Store, error) {
	if err := mustExist(dir); err != nil {
		return nil, err
	}
	return Open(dir)
}

func mustExist(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, fileName)); errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("there is no %s in %s: give the server's directory with --data", fileName, dir)
	}
	return nil
}

// OpenReadOnly is [OpenExisting] for [Store.Backup] and [Store.Check] alone. It
// changes nothing, so a file of an earlier format stays fit for the release that wrote it.
func OpenReadOnly(dir string) (*Store, error) {
	if err := mustExist(dir); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, fileName)
	if _, err := inspect(path); err != nil {
		return nil, explain(path, err)
	}
	db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: lockTimeout})
	if err != nil {
		return nil, explain(path, err)
	}
	s := &Store{db: db, writer: startWriter(db), keptUp: make(chan struct{})}
	s.Attach(Hooks{})
	close(s.keptUp)
	return s, nil
}

func (s *Store) prepare(tx *bbolt.Tx) error {
	if err := prepareBuckets(tx); err != nil {
		return err
	}
	meta := tx.Bucket(metaBucket)
	upgraded := upgradedOn(meta)
	if s.key = append(s.key, meta.Get(signingKey)...); s.key == nil {
		s.key, upgraded = make([]byte, 32), []byte("-")
		rand.Read(s.key)
	}
	return errors.Join(meta.Put(signingKey, s.key), meta.Put(upgradedKey, upgraded), meta.Delete(upgradeKey), meta.Delete(probeKey))
}

func prepareBuckets(tx *bbolt.Tx) error {
	for _, name := range append([][]byte{metaBucket, roomsBucket, journalBucket}, recordBuckets...) {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	return errors.Join(tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(format))), prepareProjections(tx))
}

// SigningKey is the secret behind players' tokens. It lives in the file so that
// the file is the whole backup.
func (s *Store) SigningKey() []byte { return s.key }

// Disk returns the size of the file, and the space that is left for it.
func (s *Store) Disk() (size, free int64) {
	return sizeOf(s.db.Path()), int64(freeBytes(filepath.Dir(s.db.Path())))
}

// Failing returns why the file cannot be written, or nil if it can. It never waits for the disk.
func (s *Store) Failing() error { return s.writer.failing() }

// Close finishes the writes that have begun and releases the file.
func (s *Store) Close() error {
	s.writer.stop()
	<-s.keptUp
	if err := s.db.Close(); err != nil {
		return fmt.Errorf("closing the data file: %w", err)
	}
	return nil
}
