package disk

import (
	"bytes"
	"iter"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/record"
)

// GetRecord returns nil if there is none.
func GetRecord[T any](bucket *bbolt.Bucket, key []byte) (*T, error) {
	raw := bucket.Get(key)
	if raw == nil {
		return nil, nil
	}
	value, err := record.Decode[T](raw)
	if err != nil {
		return nil, AsDamage(err)
	}
	return &value, nil
}

// PutRecord stores a value as a record.
func PutRecord(bucket *bbolt.Bucket, key []byte, value any) error {
	raw, err := record.Encode(value)
	if err != nil {
		return err
	}
	return bucket.Put(key, raw)
}

// Under goes through the keys that have a prefix, with their values. The bucket must not change meanwhile.
func Under(bucket *bbolt.Bucket, prefix []byte) iter.Seq2[[]byte, []byte] {
	return UnderFrom(bucket, prefix, nil)
}

// UnderFrom is [Under] from the first key in which the prefix is followed by from or more.
func UnderFrom(bucket *bbolt.Bucket, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := bucket.Cursor()
		key, value := cursor.Seek(append(bytes.Clone(prefix), from...))
		for key != nil && bytes.HasPrefix(key, prefix) && yield(key, value) {
			key, value = cursor.Next()
		}
	}
}

// BackwardsUnder goes through the keys in which a prefix is followed by less than before, last first.
func BackwardsUnder(bucket *bbolt.Bucket, prefix, before []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		cursor := bucket.Cursor()
		cursor.Seek(append(bytes.Clone(prefix), before...))
		key, value := cursor.Prev()
		for key != nil && bytes.HasPrefix(key, prefix) && yield(key, value) {
			key, value = cursor.Prev()
		}
	}
}

// FirstUnder returns a copy of the first key of [UnderFrom], or nil.
func FirstUnder(bucket *bbolt.Bucket, prefix, from []byte) []byte {
	for key := range UnderFrom(bucket, prefix, from) {
		return bytes.Clone(key)
	}
	return nil
}

// KeysUnder returns copies, so that the bucket can be changed. It is for prefixes that few keys have.
func KeysUnder(bucket *bbolt.Bucket, prefix []byte) (keys [][]byte) {
	for key := range Under(bucket, prefix) {
		keys = append(keys, bytes.Clone(key))
	}
	return keys
}

// DeleteUnder deletes the keys that have a prefix.
func DeleteUnder(bucket *bbolt.Bucket, prefix []byte) error {
	for _, key := range KeysUnder(bucket, prefix) {
		if err := bucket.Delete(key); err != nil {
			return err
		}
	}
	return nil
}

// Successor returns the least key that comes after one.
func Successor(key []byte) []byte { return append(bytes.Clone(key), 0) }

// EmptyBucket leaves a bucket with no keys, whether or not there was one.
func EmptyBucket(tx *bbolt.Tx, name []byte) (err error) {
	if tx.Bucket(name) != nil {
		err = tx.DeleteBucket(name)
	}
	if err == nil {
		_, err = tx.CreateBucket(name)
	}
	return err
}

// IsAmong reports whether a bucket's name is one of some.
func IsAmong(name []byte, names [][]byte) bool {
	return slices.ContainsFunc(names, func(other []byte) bool { return bytes.Equal(name, other) })
}
