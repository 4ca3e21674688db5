// Package storage keeps results, move logs, statistics and the journal of open
// rooms in one bbolt file. It never asks which game a result is of. docs/architecture.md gives the format.
package storage

import (
	"context"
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
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	fileName = "flagrace.db"
	// format is the version of the file's layout. A change that an older release
	// could misread needs the next number and a migration.
	format = 2
	// lockTimeout is short: the holder of the lock is a server, and will not let go.
	lockTimeout = 200 * time.Millisecond
)

var (
	metaBucket    = []byte("meta")    // formatKey, signingKey, placeKey, markedKey, newestKey
	resultsBucket = []byte("results") // result → JSON, without moves
	movesBucket   = []byte("moves")   // result → deflated JSON
	statsBucket   = []byte("stats")   // player, game, 0, category → JSON
	historyBucket = []byte("history") // player, result → JSON summary
	tablesBucket  = []byte("tables")  // table, place → JSON row
	placesBucket  = []byte("places")  // player, table → place
	ghostsBucket  = []byte("ghosts")  // player, result in which their ghost ran → nothing
	triedBucket   = []byte("tried")   // date, hash of player and game → 1
	roomsBucket   = []byte("rooms")   // room → the latest segment then, its whole page
	journalBucket = []byte("journal") // segment → room, page, room, page...

	// recordBuckets are the same in every file of a cluster.
	recordBuckets = [][]byte{resultsBucket, movesBucket, statsBucket, historyBucket, tablesBucket, placesBucket, ghostsBucket, triedBucket}
	buckets       = append([][]byte{metaBucket, roomsBucket, journalBucket}, recordBuckets...)

	formatKey  = []byte("format")
	signingKey = []byte("signing key")
	placeKey   = []byte("place")
	markedKey  = []byte("marked")
	newestKey  = []byte("newest")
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

	maxReplayBytes atomic.Int64
}

// Open opens the data directory, and makes it if need be. Its errors are
// sentences for the operator. A file that it refuses is left untouched.
func Open(dir string) (*Store, error) {
	if dir == "" {
		return nil, errors.New("the data directory has no name: give one with --data")
	}
	path := filepath.Join(dir, fileName)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, explain(dir, err)
	}
	if err := inspect(path); err != nil {
		return nil, explain(path, err)
	}
	_, missing := os.Stat(path)
	var db *bbolt.DB
	err := survivingDamage(func() (err error) {
		db, err = openMapped(path)
		return err
	})
	if err != nil {
		if missing != nil && !errors.Is(err, bolterrors.ErrTimeout) {
			_ = os.Remove(path) // or the next start would take what was begun of it for damage
		}
		return nil, explain(path, err)
	}
	s := &Store{db: db}
	removeSpools(path)
	if err = survivingDamage(func() error { return db.Update(s.prepare) }); err == nil {
		_, err = s.Rooms() // to learn which segments are needed
	}
	if err != nil {
		_ = db.Close()
		return nil, explain(path, err)
	}
	s.writer = startWriter(db)
	if err := s.markOldResults(context.Background()); err != nil {
		return nil, errors.Join(explain(path, err), s.Close())
	}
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
	if _, err := os.Stat(filepath.Join(dir, fileName)); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s in %s: give the server's directory with --data", fileName, dir)
	}
	return Open(dir)
}

// prepare also brings a file of format 1 up to date: it lacks only the journal's buckets.
func (s *Store) prepare(tx *bbolt.Tx) error {
	for _, name := range buckets {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	meta := tx.Bucket(metaBucket)
	if s.key = append(s.key, meta.Get(signingKey)...); s.key == nil {
		s.key = make([]byte, 32)
		rand.Read(s.key)
	}
	return errors.Join(meta.Put(signingKey, s.key), meta.Put(formatKey, []byte(strconv.Itoa(format))))
}

// SigningKey is the secret behind players' tokens. It lives in the file so that
// the file is the whole backup.
func (s *Store) SigningKey() []byte { return s.key }

// Close finishes the writes that have begun and releases the file.
func (s *Store) Close() error {
	s.writer.stop()
	if err := s.db.Close(); err != nil {
		return fmt.Errorf("closing the data file: %w", err)
	}
	return nil
}
