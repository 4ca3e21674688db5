// Package wire reads and writes the parts of messages that belong to a game.
package wire

import (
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

// UnknownVersion is the error for a challenge from a later generator.
func UnknownVersion(version byte) error {
	return fmt.Errorf("this challenge needs generator version %d: open it on a newer Flagrace", version)
}

// ErrPayload is the error for a challenge whose checksum holds but whose contents do not.
var ErrPayload = errors.New("this challenge code does not describe a puzzle")
