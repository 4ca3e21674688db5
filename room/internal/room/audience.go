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

func (r *Room) gatherAudience() *audience {
	a, apart := &audience{round: r.round, version: r.version, crowd: &Crowd{}}, map[*member]bool{}
	if r.round != nil {
		a.racers = len(r.round.Racers)
		for m := range r.round.covered {
			apart[m] = true
		}
		for _, rc := range r.round.Racers {
			apart[r.byPlayer[rc.Player]] = true
		}
	}
	for m := range r.present() {
		if apart[m] {
			a.apart = append(a.apart, m)
		} else {
			a.crowd.Conns, a.sample = append(a.crowd.Conns, m.conn), m
		}
	}
	return a
}

// broadcast sends each member what build makes for them.
func (r *Room) broadcast(build func(*member) []protocol.Message) {
	a := r.audience
	if r.round != nil && len(r.round.covered) > 0 {
		a = r.gatherAudience() // for this tick only
	} else if a == nil || a.round != r.round || a.version != r.version || r.round != nil && a.racers != len(r.round.Racers) {
		a = r.gatherAudience()
		r.audience = a
	}
	for _, m := range a.apart {
		if messages := build(m); len(messages) > 0 {
			r.out.Sends = append(r.out.Sends, Send{To: m.conn, Messages: messages})
		}
	}
	if a.sample != nil {
		if messages := build(a.sample); len(messages) > 0 {
			r.out.Sends = append(r.out.Sends, Send{Crowd: a.crowd, Messages: messages})
		}
	}
}
