package storage

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"iter"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/record"
)

// A Document is a value that the store keeps for its user and does not read, such as an event or a rating.
// Documents are changed in the same order as results, so a cluster's files have the same ones.
//
// These prefixes of keys mean something to the store:
//
//   - While there is a "seal/NAME", the puzzle of a result with that Seal is closed.
//   - While there is a "banned/UUID", that player is on no table.
//   - The store keeps a "held/UUID" for each result that waits for [Store.Approve].
//   - "of/UUID/" begins those that concern a player or a result.
//   - If there are any such when that player is erased, or their name, that result or a run in it is removed, the store adds
//     "todo/erase/UUID", "todo/remove name/UUID", "todo/remove result/UUID" or "todo/remove run/UUID" in the same commit, for its user to act on.
type Document struct {
	Key string `json:"key"`
	// Value is nil where there is no such document.
	Value []byte `json:"value"`
}

// A Span picks documents by their keys.
type Span struct {
	Prefix string
	// What follows the prefix is at least From, and less than Before unless that is empty.
	From, Before string
	// Backwards gives the last first. Limit is the most to give, or 0 for all.
	Backwards bool
	Limit     int
}

// ErrConflict says that a document has changed since it was read.
var ErrConflict = errors.New("a document has changed since it was read")

// Documents returns those of a span, as they were at one instant.
func (s *Store) Documents(span Span) (found []Document, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		for key, raw := range span.in(tx) {
			value, err := record.Decode[[]byte](raw)
			if err != nil {
				return asDamage(err)
			}
			found = append(found, Document{string(key), value})
		}
		return nil
	})
	return found, err
}

// DocumentKeys returns those of a span for which wanted holds, or with nil all of them. It reads no value, so a damaged one does not stop it.
func (s *Store) DocumentKeys(span Span, wanted func(key string) bool) (keys []string, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		for key := range span.in(tx) {
			if wanted == nil || wanted(string(key)) {
				keys = append(keys, string(key))
			}
		}
		return nil
	})
	return keys, err
}

func (span Span) in(tx *bbolt.Tx) iter.Seq2[[]byte, []byte] {
	documents, prefix, before := tx.Bucket(documentsBucket), []byte(span.Prefix), []byte(span.Before)
	if span.Before == "" {
		before = []byte{0xff} // which no UTF-8 has
	}
	return func(yield func(key, raw []byte) bool) {
		if documents == nil { // a file of an earlier format that is only being read
			return
		}
		all, count := underFrom(documents, prefix, []byte(span.From)), 0
		if span.Backwards {
			all = backwardsUnder(documents, prefix, before)
		}
		for key, raw := range all {
			rest := key[len(prefix):]
			if span.Limit > 0 && count == span.Limit || bytes.Compare(rest, before) >= 0 || string(rest) < span.From || !yield(key, raw) {
				return
			}
			count++
		}
	}
}

// Rewrite writes some documents in one commit, and deletes those with no value. If any of those that were read
// is no longer as given, it changes nothing and returns [ErrConflict]. Either way, this store is then up to date.
func (s *Store) Rewrite(ctx context.Context, read, written []Document) error {
	c := change{Kind: kindRewrite, Written: written}
	for _, document := range read {
		c.Read = append(c.Read, Document{document.Key, digest(document.Value)})
	}
	return s.write(ctx, c)
}

func digest(value []byte) []byte {
	if value == nil {
		return nil
	}
	sum := sha256.Sum256(value)
	return sum[:12]
}

// rewrite is given the digests of the documents that were read.
func rewrite(tx *bbolt.Tx, read, written []Document) (err error) {
	documents := tx.Bucket(documentsBucket)
	for _, expected := range read {
		value, err := getRecord[[]byte](documents, []byte(expected.Key))
		if err != nil {
			return err
		} else if (value == nil) != (expected.Value == nil) || value != nil && !bytes.Equal(digest(*value), expected.Value) {
			return ErrConflict
		}
	}
	for _, document := range written {
		if document.Value == nil {
			err = errors.Join(err, documents.Delete([]byte(document.Key)))
		} else {
			err = errors.Join(err, putRecord(documents, []byte(document.Key), document.Value))
		}
	}
	return err
}

func isSealed(tx *bbolt.Tx, seal string) bool {
	return seal != "" && tx.Bucket(documentsBucket).Get([]byte("seal/"+seal)) != nil
}

func bannedPlayers(tx *bbolt.Tx) map[uuid.UUID]bool {
	const prefix = "banned/"
	banned := map[uuid.UUID]bool{}
	for key := range under(tx.Bucket(documentsBucket), []byte(prefix)) {
		if player, err := uuid.ParseBytes(key[len(prefix):]); err == nil {
			banned[player] = true
		}
	}
	return banned
}

func hasDocuments(tx *bbolt.Tx, id uuid.UUID) bool {
	return firstUnder(tx.Bucket(documentsBucket), []byte("of/"+id.String()+"/"), nil) != nil
}

// leaveTodo tells the store's user of a change that concerns their documents.
func leaveTodo(tx *bbolt.Tx, kind string, id uuid.UUID) error {
	if !hasDocuments(tx, id) {
		return nil
	}
	return putRecord(tx.Bucket(documentsBucket), []byte("todo/"+kind+"/"+id.String()), []byte("{}"))
}
