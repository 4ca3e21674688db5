package storage

import (
	"bytes"
	"iter"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/record"
)

// getRecord returns nil if there is none.
func getRecord[T any](bucket *bbolt.Bucket, key []byte) (*T, error) {
	raw := bucket.Get(key)
	if raw == nil {
		return nil, nil
	}
	value, err := record.Decode[T](raw)
	if err != nil {
		return nil, asDamage(err)
	}
	return &value, nil
}

func putRecord(bucket *bbolt.Bucket, key []byte, value any) error {
	raw, err := record.Encode(value)
	if err != nil {
		return err
	}
	return bucket.Put(key, raw)
}

// under goes through the keys that have a prefix, with their values. The bucket must not change meanwhile.
func under(bucket *bbolt.Bucket, prefix []byte) iter.Seq2[[]byte, []byte] {
	return underFrom(bucket, prefix, nil)
}

// underFrom is [under] from the first key in which the prefix is followed by from or more.
func underFrom(bucket *bbolt.Bucket, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := bucket.Cursor()
		key, value := cursor.Seek(append(bytes.Clone(prefix), from...))
		for key != nil && bytes.HasPrefix(key, prefix) && yield(key, value) {
			key, value = cursor.Next()
		}
	}
}

// backwardsUnder goes through the keys in which a prefix is followed by less than before, last first.
func backwardsUnder(bucket *bbolt.Bucket, prefix, before []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := bucket.Cursor()
		cursor.Seek(append(bytes.Clone(prefix), before...))
		key, value := cursor.Prev()
		for key != nil && bytes.HasPrefix(key, prefix) && yield(key, value) {
			key, value = cursor.Prev()
		}
	}
}

// firstUnder returns a copy of the first key of [underFrom], or nil.
func firstUnder(bucket *bbolt.Bucket, prefix, from []byte) []byte {
	for key := range underFrom(bucket, prefix, from) {
		return bytes.Clone(key)
	}
	return nil
}

// keysUnder returns copies, so that the bucket can be changed. It is for prefixes that few keys have.
func keysUnder(bucket *bbolt.Bucket, prefix []byte) (keys [][]byte) {
	for key := range under(bucket, prefix) {
		keys = append(keys, bytes.Clone(key))
	}
	return keys
}

func deleteUnder(bucket *bbolt.Bucket, prefix []byte) error {
	for _, key := range keysUnder(bucket, prefix) {
		if err := bucket.Delete(key); err != nil {
			return err
		}
	}
	return nil
}

// successor returns the least key that comes after one.
func successor(key []byte) []byte { return append(bytes.Clone(key), 0) }
