package record

import "github.com/flagrace/flagrace/protocol"

// Figures are the counts of [protocol.Figures], from which its ratios follow.
type Figures struct {
	ThreeBV int  `cbor:"1,keyasint,omitempty"`
	Cleared int  `cbor:"2,keyasint,omitempty"`
	Clicks  int  `cbor:"3,keyasint,omitempty"`
	NoFlags bool `cbor:"4,keyasint,omitempty"`
}

// Measured notes what has been worked out from a run's moves.
func (r *Racer) Measured(f *protocol.Figures, answers string) {
	if r.Answers = answers; f != nil {
		r.Figures = &Figures{ThreeBV: f.ThreeBV, Cleared: f.Cleared, Clicks: f.Clicks, NoFlags: f.NoFlags}
	}
}

func (r Racer) figures() *protocol.Figures {
	f := r.Figures
	if f == nil {
		return nil
	}
	wire := &protocol.Figures{ThreeBV: f.ThreeBV, Cleared: f.Cleared, Clicks: f.Clicks, NoFlags: f.NoFlags}
	if r.TimeMs > 0 {
		wire.PerSecond = float64(f.Cleared) * 1000 / float64(r.TimeMs)
	}
	if f.Clicks > 0 {
		wire.Efficiency = float64(f.Cleared) / float64(f.Clicks)
	}
	return wire
}
