package record

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

type details struct {
	Round      int  `cbor:"1,keyasint,omitempty"`
	Unsaved    bool `cbor:"2,keyasint,omitempty"`
	Seed       ID   `cbor:"3,keyasint,omitempty"`
	Commitment ID   `cbor:"4,keyasint,omitempty"`
	// LastedMs is from the round's start to its end.
	LastedMs int64    `cbor:"5,keyasint,omitempty"`
	Start    *move    `cbor:"6,keyasint,omitempty"`
	Settings settings `cbor:"7,keyasint"`
	// GameJSON is what only the game can read: its options, a zero byte and the solution, deflated together.
	GameJSON []byte `cbor:"8,keyasint,omitempty"`
}

type move struct {
	Action string `cbor:"1,keyasint,omitempty"`
	Cell   int    `cbor:"2,keyasint,omitempty"`
	Mark   string `cbor:"3,keyasint,omitempty"`
}

// A solution repeats its result's seed and challenge. These stand in for them, as JSON can hold neither byte.
var seedMark, challengeMark = []byte{1}, []byte{2}

func packDetails(result *protocol.Result) ([]byte, error) {
	options, err := compactJSON(result.Settings.Puzzle)
	solution, solutionErr := compactJSON(result.Solution)
	if err = errors.Join(err, solutionErr); err != nil {
		return nil, err
	}
	solution = bytes.ReplaceAll(bytes.ReplaceAll(solution, quoted(result.Seed), seedMark), quoted(result.Challenge), challengeMark)
	d := details{
		Round: result.Round, Unsaved: !result.Saved, Seed: ID(result.Seed), Commitment: ID(result.Commitment),
		LastedMs: result.EndedAt - result.StartsAt, Start: (*move)(result.Start), Settings: settingsFrom(result.Settings),
		GameJSON: Deflate(options, []byte{0}, solution),
	}
	return encoding.Marshal(d)
}

func (r *Result) unpackDetails(to *protocol.Result) error {
	var d details
	if err := decoding.Unmarshal(r.Details, &d); err != nil {
		return err
	}
	gameJSON, err := io.ReadAll(flate.NewReader(bytes.NewReader(d.GameJSON)))
	if err != nil {
		return err
	}
	to.Round, to.Saved, to.Seed, to.Commitment = d.Round, !d.Unsaved, string(d.Seed), string(d.Commitment)
	to.StartsAt, to.Start, to.Settings = r.EndedAt-d.LastedMs, (*engine.Move)(d.Start), d.Settings.wire(r.Game)
	options, solution, _ := bytes.Cut(gameJSON, []byte{0})
	if len(options) > 0 {
		to.Settings.Puzzle = options
	}
	if len(solution) > 0 {
		to.Solution = bytes.ReplaceAll(bytes.ReplaceAll(solution, challengeMark, quoted(r.Challenge)), seedMark, quoted(to.Seed))
	}
	return nil
}

func quoted(text string) []byte {
	raw, _ := json.Marshal(text) // any string can be written
	return raw
}

// compactJSON also refuses what is not JSON, which could never be sent on.
func compactJSON(raw json.RawMessage) ([]byte, error) {
	if len(raw) == 0 {
		return nil, nil
	}
	return json.Marshal(raw)
}

// A compressor takes a megabyte to set up, so they are kept.
var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return compressor
}}

// Deflate compresses its parts as one.
func Deflate(parts ...[]byte) []byte {
	var packed bytes.Buffer
	compressor := compressors.Get().(*flate.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&packed)
	for _, part := range parts {
		_, _ = compressor.Write(part) // a buffer takes everything
	}
	_ = compressor.Close()
	return packed.Bytes()
}
