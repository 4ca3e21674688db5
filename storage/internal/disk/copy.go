package disk

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"go.etcd.io/bbolt"
)

const (
	// SpoolInfix is in the name of a copy that is being made beside the data file.
	SpoolInfix = ".copy-"
	// spareBytes is what a copy must leave free, for the saves that go on meanwhile.
	spareBytes = 256 << 20
	// bytesPerCopy bounds the memory that copying takes.
	bytesPerCopy = 1 << 20
)

// NewSpool returns an empty database where there is room for a copy of a file, or nil.
func NewSpool(path string) *bbolt.DB {
	for _, dir := range []string{filepath.Dir(path), os.TempDir()} {
		if NeedRoom(dir, SizeOf(path)) != nil {
			continue
		}
		if spool, err := CreateSpool(filepath.Join(dir, filepath.Base(path))); err == nil {
			return spool
		}
	}
	return nil
}

// CreateSpool returns an empty database beside a file, for a copy of it.
func CreateSpool(path string) (*bbolt.DB, error) {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+SpoolInfix)
	if err != nil {
		return nil, err
	}
	_ = file.Close() // nothing has been written
	spool, err := bbolt.Open(file.Name(), 0o600, &bbolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return spool, err
}

// CopyAll makes all its commits while the source's transaction is open. Until its
// commit, a value that has been put still lies in the source's pages, which a save may
// then use again. bbolt.Compact makes its last commit too late for a file that is in use.
// It calls between after each, and gives up if that fails.
func CopyAll(to *bbolt.DB, from *bbolt.Tx, between func() error, without ...[]byte) error {
	return from.ForEach(func(name []byte, source *bbolt.Bucket) error {
		if IsAmong(name, without) {
			return nil
		}
		return CopyBucket(name, source, func(apply func(*bbolt.Tx) error) error { return cmp.Or(to.Update(apply), between()) })
	})
}

// CopyBucket fills every page, in as many commits as it takes.
func CopyBucket(name []byte, source *bbolt.Bucket, commit func(func(*bbolt.Tx) error) error) error {
	for from, more := []byte(nil), true; more; {
		var rows [][2][]byte
		size := 0
		for key, value := range UnderFrom(source, nil, from) {
			if more = size > bytesPerCopy; more {
				from = key
				break
			}
			rows, size = append(rows, [2][]byte{key, value}), size+len(key)+len(value)
		}
		more = more && len(rows) > 0
		err := commit(func(tx *bbolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists(name)
			if err != nil {
				return err
			}
			bucket.FillPercent = 1
			for _, row := range rows {
				if err := bucket.Put(row[0], row[1]); err != nil {
					return err
				}
			}
			return bucket.SetSequence(source.Sequence())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Discard closes a spool and deletes its file.
func Discard(spool *bbolt.DB, path string) {
	_ = spool.Close()
	_ = os.Remove(path) // or else the next start does
}

// RemoveSpools deletes the copies that a crash has left beside the data file.
func RemoveSpools(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(path)+SpoolInfix) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
