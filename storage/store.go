// Package storage keeps results, move logs, statistics, documents and the journal of open rooms in one bbolt
// file. It holds no rule of any game, and reads no document. docs/storage.md gives the format.
package storage

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/migrate"
)

const (
	fileName = "flagrace.db"
	// Format is the version of all that is stored: the file, and a cluster's changes and rooms. Whatever an
	// older release could misread needs the next number and a migration.
	Format = 4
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
	sealsBucket       = []byte("seals")        // name → 1
	bansBucket        = []byte("bans")         // player → record.Ban
	heldBucket        = []byte("held")         // result that waits for review → its player
	followUpsBucket   = []byte("follow-ups")   // a [FollowUp]'s name → 1
	roomsBucket       = []byte("rooms")        // room → the latest segment then, its whole page
	journalBucket     = []byte("journal")      // segment → room, page, room, page...

	// recordBuckets are those that a cluster's files share.
	recordBuckets = [][]byte{
		resultsBucket, logsBucket, ghostsBucket, dailyTriesBucket, dailyTablesBucket, triedBucket, jobsBucket, rebuildsBucket,
		documentsBucket, sealsBucket, bansBucket, heldBucket, followUpsBucket,
	}

	formatKey   = []byte("format")
	signingKey  = []byte("signing key")
	positionKey = []byte("place")
	// expiredKey has the least id of a result that [Store.ExpireUnranked] has yet to come to.
	expiredKey = []byte("expired")
	// measuredKey has the same for [Hooks.Measure], or else allMeasured.
	measuredKey = []byte("measured")
	// upgradedKey has the day on which a file of format 1 or 2 was upgraded, and "-" in any other.
	upgradedKey = []byte("upgraded on")
)

// A WriteError says that the disk has not taken a commit.
type WriteError = disk.WriteError

// ErrNotFound says that nothing is stored under an id.
var ErrNotFound = errors.New("not found")

// A Store is safe for concurrent use.
type Store struct {
	db      *bbolt.DB
	key     []byte
	writer  *disk.Writer
	journal journal
	log     *slog.Logger
	backups Backups
	// isNew and wasUpgraded say what opening it has done.
	isNew, wasUpgraded bool
	shared             atomic.Pointer[Log]
	hooks              atomic.Pointer[Hooks]

	// upkeepDue wakes the upkeep, and keptUp is closed when that has ended.
	upkeepDue, keptUp chan struct{}
}

// Open opens the data directory, and makes it if need be. Its errors are
// sentences for the operator. A file that it refuses is left untouched.
// A file of an earlier format is backed up and upgraded first.
func Open(dir string, log *slog.Logger) (*Store, error) {
	return OpenBackedUp(dir, BackupsIn(dir), log)
}

// OpenBackedUp is [Open] with other backups than the usual ones.
func OpenBackedUp(dir string, backups Backups, log *slog.Logger) (*Store, error) {
	if dir == "" {
		return nil, errors.New("the data directory has no name: give one with --data")
	}
	path := filepath.Join(dir, fileName)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, explain(dir, err)
	}
	version, err := inspect(path)
	if err != nil {
		return nil, backups.explain(path, err)
	}
	s := &Store{log: log, backups: backups, upkeepDue: make(chan struct{}, 1), keptUp: make(chan struct{})}
	if s.wasUpgraded = version < Format; s.wasUpgraded {
		s.backUpBeforeUpgrade(path)
		if err := s.upgrade(path); err != nil {
			return nil, err
		}
	}
	db, err := disk.OpenLocked(path)
	if err != nil {
		return nil, backups.explain(path, err)
	}
	s.db = db
	s.Attach(Hooks{})
	disk.RemoveSpools(db.Path())
	if err = disk.SurvivingDamage(func() error { return db.Update(s.prepare) }); err == nil {
		_, err = s.Rooms() // to learn which segments are needed
	}
	if err != nil {
		_ = db.Close()
		return nil, backups.explain(path, err)
	}
	if kept := backups.list(); s.isNew && len(kept) > 0 {
		log.Warn(fmt.Sprintf("there was no data file, so this site starts empty: to get the old one back, stop it and run: flagrace restore %s \"%s\"", backups.flagsFor(path), kept[0].Path))
	}
	s.writer = disk.StartWriter(db)
	go s.keepUp()
	return s, nil
}

// OpenExisting is [Open] for commands to which a mistyped directory must not look like an empty one.
func OpenExisting(dir string, log *slog.Logger) (*Store, error) {
	if err := mustExist(dir); err != nil {
		return nil, err
	}
	return Open(dir, log)
}

func mustExist(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, fileName)); errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("there is no %s in %s: give the server's directory with --data", fileName, dir)
	}
	return nil
}

// OpenReadOnly is [OpenExisting] for backing up, checking and little else. It
// changes nothing, so a file of an earlier format stays fit for the release that wrote it.
func OpenReadOnly(dir string) (*Store, error) {
	if err := mustExist(dir); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, fileName)
	if _, err := inspect(path); err != nil {
		return nil, BackupsIn(dir).explain(path, err)
	}
	db, err := disk.OpenReadOnly(path)
	if err != nil {
		return nil, explain(path, err)
	}
	s := &Store{db: db, backups: BackupsIn(dir), log: slog.New(slog.DiscardHandler), writer: disk.StartWriter(db), keptUp: make(chan struct{})}
	s.Attach(Hooks{})
	close(s.keptUp)
	_ = s.view(func(tx *bbolt.Tx) error { s.key = keyOf(tx); return nil }) // inspect has read it
	return s, nil
}

func (s *Store) prepare(tx *bbolt.Tx) error {
	if err := s.prepareBuckets(tx); err != nil {
		return err
	}
	meta := tx.Bucket(metaBucket)
	upgraded := upgradedOn(meta)
	if s.key = append(s.key, meta.Get(signingKey)...); s.key == nil {
		s.key, upgraded, s.isNew = make([]byte, 32), []byte("-"), true
		rand.Read(s.key)
	}
	return errors.Join(meta.Put(signingKey, s.key), meta.Put(upgradedKey, upgraded), migrate.Finish(tx))
}

func (s *Store) prepareBuckets(tx *bbolt.Tx) error {
	for _, name := range append([][]byte{metaBucket, roomsBucket, journalBucket}, recordBuckets...) {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	return errors.Join(tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(Format))), s.prepareProjections(tx))
}

// SigningKey is the secret behind players' tokens. It lives in the file so that
// the file is the whole backup.
func (s *Store) SigningKey() []byte { return s.key }

// IsNew reports whether opening the store has made its file.
func (s *Store) IsNew() bool { return s.isNew }

// WasUpgraded reports whether opening the store has converted its file.
func (s *Store) WasUpgraded() bool { return s.wasUpgraded }

// Disk returns the size of the file, and the space that is left for it.
func (s *Store) Disk() (size, free int64) {
	return disk.SizeOf(s.db.Path()), int64(disk.FreeBytes(filepath.Dir(s.db.Path())))
}

// Failing returns why the file cannot be written, or nil if it can. It never waits for the disk.
func (s *Store) Failing() error { return s.writer.Failing() }

// Close finishes the writes that have begun and releases the file.
func (s *Store) Close() error {
	s.writer.Stop()
	<-s.keptUp
	if err := s.db.Close(); err != nil {
		return fmt.Errorf("closing the data file: %w", err)
	}
	return nil
}
