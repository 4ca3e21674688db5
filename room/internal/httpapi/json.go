package httpapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
)

// These put JSON together from parts, as encoding/json would write the whole.

// writeUnclosed writes an object, an array or a string without its last byte, so that more can follow.
func writeUnclosed(out io.Writer, before string, value any) error {
	raw, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s", before, raw[:len(raw)-1])
	}
	return err
}

func writeKey(out io.Writer, before, key string) error {
	return cmp.Or(writeUnclosed(out, before, key), writeText(out, `":`))
}

// writeArray writes a sequence as a JSON array, holding a few of its values at a time.
func writeArray[T any](out io.Writer, values iter.Seq[T]) error {
	const atATime = 128
	var encoded bytes.Buffer
	encoder, batch, opener := json.NewEncoder(&encoded), make([]T, 0, atATime), byte('[')
	// send writes the batch, without the bracket and the new line that the encoder ends it with.
	send := func() error {
		encoded.Reset()
		if err := encoder.Encode(batch); err != nil {
			return err
		}
		encoded.Bytes()[0], batch, opener = opener, batch[:0], ','
		_, err := out.Write(encoded.Bytes()[:encoded.Len()-len("]\n")])
		return err
	}
	for value := range values {
		if len(batch) == atATime {
			if err := send(); err != nil {
				return err
			}
		}
		batch = append(batch, value)
	}
	return cmp.Or(send(), writeText(out, "]"))
}

func writeText(out io.Writer, text string) error {
	_, err := io.WriteString(out, text)
	return err
}
