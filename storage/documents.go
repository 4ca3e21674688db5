package storage

import (
	"bytes"
	"iter"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A Document is a value that the store keeps for its user and does not read, such as an event or a rating.
// Documents are changed in the same order as results, so a cluster's files have the same ones.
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

// Documents returns those of a span, as they were at one instant.
func (s *Store) Documents(span Span) (found []Document, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		for key, raw := range span.in(tx) {
			value, err := record.Decode[[]byte](raw)
			if err != nil {
				return disk.AsDamage(err)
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
		all, count := disk.UnderFrom(documents, prefix, []byte(span.From)), 0
		if span.Backwards {
			all = disk.BackwardsUnder(documents, prefix, before)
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
