// Package record is how results and what follows from them are laid out on disk.
// It knows nothing of buckets or transactions.
//
// A record is CBOR with numbered fields, followed by a checksum. Its types are apart
// from those of the wire, so that either can change alone. A field's number is never
// used again for something else.
package record

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/fxamacker/cbor/v2"
)

// The options are constants, and so are known to be valid.
var (
	encoding, _ = cbor.EncOptions{ShortestFloat: cbor.ShortestFloat16}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	castagnoli  = crc32.MakeTable(crc32.Castagnoli)
)

var errChecksum = errors.New("a record does not match its checksum")

// Encode returns the bytes of one of this package's types.
func Encode(value any) ([]byte, error) {
	raw, err := encoding.Marshal(value)
	return binary.BigEndian.AppendUint32(raw, crc32.Checksum(raw, castagnoli)), err
}

// Decode reads what [Encode] gave. The value shares no memory with it.
func Decode[T any](raw []byte) (value T, err error) {
	end := len(raw) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(raw[end:]) != crc32.Checksum(raw[:end], castagnoli) {
		return value, errChecksum
	}
	err = decoding.Unmarshal(raw[:end], &value)
	return value, err
}
