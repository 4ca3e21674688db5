// Package wire reads and writes the parts of messages that belong to a game.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
)

// ReadOptions fills options from a "puzzle" object, which may be empty.
func ReadOptions(raw json.RawMessage, options any) error {
	if len(raw) == 0 {
		return nil
	}
	err := json.Unmarshal(raw, options)
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("puzzle.%s must be of type %s, not %.40s", wrong.Field, wrong.Type, wrong.Value)
	}
	return errors.New("puzzle must be a JSON object")
}

// JSON encodes a value that is made of strings, integers, slices and maps,
// which cannot fail.
func JSON(value any) json.RawMessage {
	raw, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return raw
}

// ReadHeader fills a fixed-size, big-endian header from a challenge's payload, and returns what follows it.
// The first byte is the generator's version, from 1 to newest.
func ReadHeader(payload []byte, newest byte, header any) (body []byte, err error) {
	if len(payload) > 0 && (payload[0] < 1 || payload[0] > newest) {
		return nil, fmt.Errorf("this challenge needs generator version %d: open it on a newer Flagrace", payload[0])
	}
	n, err := binary.Decode(payload, binary.BigEndian, header)
	if err != nil {
		return nil, ErrPayload
	}
	return payload[n:], nil
}

// ErrPayload is the error for a challenge whose checksum holds but whose contents do not.
var ErrPayload = errors.New("this challenge code does not describe a puzzle")
