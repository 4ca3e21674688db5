// Package document reads and changes the store's documents as JSON. A change is worked out from what
// was read, and is made only if that still stands, so any node of a cluster may make one at any time.
package document

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/flagrace/flagrace/storage"
)

// A Store keeps documents. [storage.Store] says how.
type Store interface {
	Documents(span storage.Span) ([]storage.Document, error)
	Update(context.Context, storage.Update) error
}

// A Tx collects reads and writes, and the first error among them. It holds no lock, and its reads do not see its writes.
type Tx struct {
	// Update is what has been collected. What is not a document may be added to it directly.
	storage.Update
	store Store
	err   error
}

// View calls a function that only reads.
func View(store Store, view func(*Tx)) error {
	tx := &Tx{store: store}
	view(tx)
	return tx.err
}

// Update calls a function and makes its writes, and does both again for as long as something that it has read changes meanwhile.
func Update(ctx context.Context, store Store, update func(*Tx)) error {
	for tries := 1; ; tries++ {
		tx := &Tx{store: store}
		update(tx)
		if tx.err != nil || tx.IsEmpty() {
			return tx.err
		}
		if err := store.Update(ctx, tx.Update); !errors.Is(err, storage.ErrConflict) {
			return err
		}
		BackOff(tries)
	}
}

// BackOff waits a little after a conflict, or the same node would win each time.
func BackOff(tries int) { time.Sleep(rand.N(time.Duration(min(tries, 20)) * time.Millisecond)) }

func (tx *Tx) fail(key string, err error) {
	if tx.err == nil && err != nil {
		tx.err = fmt.Errorf("document %s: %w", key, err)
	}
}

// Refuse makes the transaction write nothing and return err, unless that is nil or an earlier error stands.
func (tx *Tx) Refuse(err error) { tx.err = cmp.Or(tx.err, err) }

// Raw returns a document's value, or nil. The transaction then depends on it.
func (tx *Tx) Raw(key string) []byte {
	document := storage.Document{Key: key}
	if found := tx.Span(storage.Span{Prefix: key, Limit: 1}); len(found) > 0 && found[0].Key == key {
		document = found[0]
	}
	tx.Read = append(tx.Read, document)
	return document.Value
}

// Span returns some documents. The transaction does not depend on them.
func (tx *Tx) Span(span storage.Span) []storage.Document {
	found, err := tx.store.Documents(span)
	tx.fail(span.Prefix, err)
	return found
}

// Get is [Tx.Raw], decoded. It reports false if there is none.
func Get[T any](tx *Tx, key string) (T, bool) {
	raw := tx.Raw(key)
	return Decode[T](tx, storage.Document{Key: key, Value: raw}), raw != nil
}

// Read returns the value of one document, or the zero value if there is none.
func Read[T any](store Store, key string) (T, error) {
	tx := &Tx{store: store}
	value, _ := Get[T](tx, key)
	return value, tx.err
}

// All is [Tx.Span] as keys and decoded values.
func All[T any](tx *Tx, span storage.Span) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, found := range tx.Span(span) {
			if !yield(found.Key, Decode[T](tx, found)) {
				return
			}
		}
	}
}

// Decode gives the zero value for a document that has none.
func Decode[T any](tx *Tx, document storage.Document) (value T) {
	if document.Value != nil {
		tx.fail(document.Key, json.Unmarshal(document.Value, &value))
	}
	return value
}

// Put writes a value as JSON.
func (tx *Tx) Put(key string, value any) {
	raw, err := json.Marshal(value)
	tx.fail(key, err)
	tx.Written = append(tx.Written, storage.Document{Key: key, Value: raw})
}

// Delete does nothing if there is no such document.
func (tx *Tx) Delete(key string) { tx.Written = append(tx.Written, storage.Document{Key: key}) }

// Delete deletes documents without reading them, so it also deletes damaged ones.
func Delete(ctx context.Context, store Store, keys ...string) error {
	var tx Tx
	for _, key := range keys {
		tx.Delete(key)
	}
	return store.Update(ctx, tx.Update)
}

// LastPart returns what follows the last slash of a key.
func LastPart(key string) string { return key[strings.LastIndex(key, "/")+1:] }

// Of begins the keys of the documents that concern a player or a result.
func Of(id string) string { return OfPrefix + id + "/" }

// OfPrefix begins all keys that [Of] does.
const OfPrefix = "of/"

// Instant writes one so that keys sort by time.
func Instant(ms int64) string { return fmt.Sprintf("%014d", ms) }
