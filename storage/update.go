package storage

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// An Update is what one commit changes apart from results. Any part of it may be empty.
type Update struct {
	// Read has the documents that the update was worked out from.
	Read []Document `json:"read,omitempty"`
	// Written has the documents to store. One with no value is deleted.
	Written []Document `json:"written,omitempty"`
	// Seal closes the puzzles of the results that have one of these as their Seal, and Unseal opens them.
	Seal   []string    `json:"seal,omitempty"`
	Unseal []string    `json:"unseal,omitempty"`
	Ban    []Ban       `json:"ban,omitempty"`
	Unban  []uuid.UUID `json:"unban,omitempty"`
	// Queue adds follow-ups to those that wait, and Drop takes them away.
	Queue []FollowUp `json:"queue,omitempty"`
	Drop  []FollowUp `json:"drop,omitempty"`
}

// IsEmpty reports whether an update would change nothing.
func (u Update) IsEmpty() bool {
	return len(u.Written)+len(u.Seal)+len(u.Unseal)+len(u.Ban)+len(u.Unban)+len(u.Queue)+len(u.Drop) == 0
}

// ErrConflict says that a document has changed since it was read.
var ErrConflict = errors.New("a document has changed since it was read")

// Update makes an update in one commit. If a document that was read is no longer as given, it changes nothing and
// returns [ErrConflict]. Either way, this store then has all that any node of its cluster wrote before.
func (s *Store) Update(ctx context.Context, u Update) error {
	read := u.Read
	u.Read = nil
	for _, document := range read {
		u.Read = append(u.Read, Document{document.Key, digest(document.Value)})
	}
	err := s.write(ctx, change{Kind: kindUpdate, Update: u})
	for i := 0; i < len(u.Queue) && err == nil; i++ {
		_ = s.followUp(ctx, u.Queue[i]) // it is tried again
	}
	return err
}

func digest(value []byte) []byte {
	if value == nil {
		return nil
	}
	sum := sha256.Sum256(value)
	return sum[:12]
}

// apply takes an update in which the documents that were read have their digests as values.
func (u Update) apply(tx *bbolt.Tx) (err error) {
	documents := tx.Bucket(documentsBucket)
	for _, expected := range u.Read {
		value, err := disk.GetRecord[[]byte](documents, []byte(expected.Key))
		if err != nil {
			return err
		} else if (value == nil) != (expected.Value == nil) || value != nil && !bytes.Equal(digest(*value), expected.Value) {
			return ErrConflict
		}
	}
	for _, document := range u.Written {
		if document.Value == nil {
			err = errors.Join(err, documents.Delete([]byte(document.Key)))
		} else {
			err = errors.Join(err, disk.PutRecord(documents, []byte(document.Key), document.Value))
		}
	}
	for _, ban := range u.Ban {
		err = errors.Join(err, disk.PutRecord(tx.Bucket(bansBucket), ban.Player[:], record.Ban{At: ban.At, BarUntil: ban.BarUntil}))
	}
	for _, player := range u.Unban {
		err = errors.Join(err, tx.Bucket(bansBucket).Delete(player[:]))
	}
	return errors.Join(err, editSet(tx.Bucket(sealsBucket), u.Seal, u.Unseal), editSet(tx.Bucket(followUpsBucket), u.Queue, u.Drop))
}

// editSet changes a bucket whose keys are names, and have no values.
func editSet[Name any](set *bbolt.Bucket, add, remove []Name) (err error) {
	for _, name := range add {
		err = errors.Join(err, set.Put(fmt.Append(nil, name), []byte{1}))
	}
	for _, name := range remove {
		err = errors.Join(err, set.Delete(fmt.Append(nil, name)))
	}
	return err
}

// namesIn returns those in such a bucket that have a prefix.
func (s *Store) namesIn(set []byte, prefix string) (names []string, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		for key := range disk.Under(tx.Bucket(set), []byte(prefix)) {
			names = append(names, string(key))
		}
		return nil
	})
	return names, err
}

// Seals returns those that are closed and have a prefix.
func (s *Store) Seals(prefix string) ([]string, error) { return s.namesIn(sealsBucket, prefix) }
