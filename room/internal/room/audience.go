package room

import "github.com/flagrace/flagrace/protocol"

// An audience is the members who are present, sorted by what they are sent. It
// is kept from tick to tick, so that a tick costs the room the same however many watch.
type audience struct {
	// It holds until the round, its racers or the roster's version change.
	round           *round
	racers, version int
	apart           []*member
	// crowd is those with no board and no fresh snapshot, who all see what sample sees.
	crowd  *Crowd
	sample *member
}

// A Crowd is connections that are sent the same. It never changes: when they do, the room makes another.
type Crowd struct{ Conns []Conn }

func (f *feed) gatherAudience() *audience {
	a, apart := &audience{round: f.judge.round, version: f.seating.version, crowd: &Crowd{}}, map[*member]bool{}
	if f.judge.round != nil {
		a.racers = len(f.judge.round.Racers)
		for m := range f.judge.round.covered {
			apart[m] = true
		}
		for _, rc := range f.judge.round.Racers {
			apart[f.seating.byPlayer[rc.Player]] = true
		}
	}
	for _, m := range f.seating.all() {
		switch {
		case m.away():
		case apart[m]:
			a.apart = append(a.apart, m)
		default:
			a.crowd.Conns, a.sample = append(a.crowd.Conns, m.conn), m
		}
	}
	return a
}

// broadcast sends each member what build makes for them.
func (f *feed) broadcast(build func(*member) []protocol.Message) {
	a := f.audience
	if f.judge.round != nil && len(f.judge.round.covered) > 0 {
		a = f.gatherAudience() // for this tick only
	} else if a == nil || a.round != f.judge.round || a.version != f.seating.version || f.judge.round != nil && a.racers != len(f.judge.round.Racers) {
		a = f.gatherAudience()
		f.audience = a
	}
	for _, m := range a.apart {
		if messages := build(m); len(messages) > 0 {
			f.out.Sends = append(f.out.Sends, Send{To: m.conn, Messages: messages})
		}
	}
	if a.sample != nil {
		if messages := build(a.sample); len(messages) > 0 {
			f.out.Sends = append(f.out.Sends, Send{Crowd: a.crowd, Messages: messages})
		}
	}
}
