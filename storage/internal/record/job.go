package record

import "github.com/google/uuid"

// A Job is a pass over one player's results that takes many commits.
type Job struct {
	Kind JobKind `cbor:"1,keyasint"`
	// From is the least id of a result that it has yet to come to.
	From []byte `cbor:"2,keyasint,omitempty"`
	// Spared lists the results that were saved after the job was asked for.
	Spared []uuid.UUID `cbor:"3,keyasint,omitempty"`
	// A recount is of the statistics in one category, and has the figures so far.
	Game     string `cbor:"4,keyasint,omitempty"`
	Category string `cbor:"5,keyasint,omitempty"`
	Stats    Stats  `cbor:"6,keyasint"`
}

// A JobKind says what a job does with each result.
type JobKind int

// The kinds of job.
const (
	Erase JobKind = 1 + iota
	RemoveName
	Recount
)
