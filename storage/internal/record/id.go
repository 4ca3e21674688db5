package record

import (
	"encoding/hex"
	"errors"

	"github.com/google/uuid"
)

// An ID is any text. A UUID or a hash, written as the server writes them, takes half the bytes.
type ID string

// The first byte of an ID says how the rest is written.
const (
	asText byte = iota
	asUUID
	asHex
)

// MarshalBinary implements [encoding.BinaryMarshaler].
func (id ID) MarshalBinary() ([]byte, error) {
	text := string(id)
	if text == "" {
		return nil, nil
	}
	if parsed, err := uuid.Parse(text); err == nil && parsed.String() == text {
		return append([]byte{asUUID}, parsed[:]...), nil
	}
	if raw, err := hex.DecodeString(text); err == nil && hex.EncodeToString(raw) == text {
		return append([]byte{asHex}, raw...), nil
	}
	return append([]byte{asText}, text...), nil
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (id *ID) UnmarshalBinary(raw []byte) error {
	switch {
	case len(raw) == 0:
		*id = ""
	case raw[0] == asText:
		*id = ID(raw[1:])
	case raw[0] == asHex:
		*id = ID(hex.EncodeToString(raw[1:]))
	case raw[0] == asUUID && len(raw) == 1+len(uuid.Nil):
		*id = ID(uuid.UUID(raw[1:]).String())
	default:
		return errors.New("an id is written in no known way")
	}
	return nil
}
