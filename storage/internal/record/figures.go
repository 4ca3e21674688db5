package record

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// Figures are [engine.Figures] as they are stored.
type Figures struct {
	Needed  int  `cbor:"1,keyasint,omitempty"`
	Cleared int  `cbor:"2,keyasint,omitempty"`
	Clicks  int  `cbor:"3,keyasint,omitempty"`
	NoFlags bool `cbor:"4,keyasint,omitempty"`
}

// Measured notes what has been worked out from a run's moves.
func (r *Racer) Measured(figures *engine.Figures, answers string) {
	r.Figures, r.Answers = (*Figures)(figures), answers
}

func (r Racer) figures() *protocol.Figures {
	if r.Figures == nil {
		return nil
	}
	return protocol.FiguresOf(engine.Figures(*r.Figures), r.TimeMs)
}
