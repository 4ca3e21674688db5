package room

import (
	"reflect"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// An Order is what a room is told by whoever has arranged it: the queue for duels, or an event.
// A later one replaces it. It is stored, so its fields keep their names and meanings.
type Order struct {
	// ID tells this room from any other that has had its code.
	ID    string `json:"id"`
	Event string `json:"event,omitempty"`
	Title string `json:"title,omitempty"`
	Round int    `json:"round,omitempty"`
	// Group is the one in whose table its races count. Day and Ghosts are as in [protocol.Match].
	Group  string          `json:"group,omitempty"`
	Day    string          `json:"day,omitempty"`
	Ghosts []protocol.Pace `json:"ghosts,omitempty"`
	// Listed is as its event is. Through and Final are as in [protocol.Match].
	Listed  bool `json:"listed,omitempty"`
	Through int  `json:"through,omitempty"`
	Final   bool `json:"final,omitempty"`
	// Guests are the only ones who may play, under these names.
	Guests    []protocol.Guest `json:"guests"`
	Classroom bool             `json:"classroom,omitempty"`
	// Challenge is the puzzle, or "" for fresh ones. Puzzle may hold it ready made.
	Challenge string        `json:"challenge,omitempty"`
	Puzzle    engine.Puzzle `json:"-"`
	// Seal keeps the puzzle closed after the round, here and in the stored result.
	Seal string `json:"seal,omitempty"`
	// Until is how long the guests are waited for, GoAt is "go" under [ByOrder], and EndBy is when time runs out at the latest. Any may be 0.
	Until int64 `json:"until,omitempty"`
	GoAt  int64 `json:"goAt,omitempty"`
	EndBy int64 `json:"endBy,omitempty"`
	// Off says that no round is to start.
	Off bool `json:"off,omitempty"`
}

func (Order) command() {}

// Expect keeps a new room that has no [Order] open until an instant, for someone who is on their way to it.
type Expect struct{ Until int64 }

func (Expect) command() {}

// Attendance is what a room answers an [Order] with.
type Attendance struct {
	// Present lists the guests who are there, and Loading says that one still waits for pictures.
	Present []string
	Loading bool
	// Begun says that the round has been dealt, and Done that it is over and has been reported.
	Begun, Done bool
}

// Book keeps a new room for the guests of an order. Its first command must be that order.
func (r *Room) Book(order Order) {
	r.plan.order, r.seating.classroom, r.chat.off, r.stale = &order, order.Classroom, order.Classroom, true
}

// Follows reports whether the room was booked under an order's id.
func (r *Room) Follows(order Order) bool { return r.plan.order != nil && r.plan.order.ID == order.ID }

// Attendance is for a room that was booked.
func (r *Room) Attendance() Attendance {
	a := Attendance{Begun: r.judge.round != nil || r.dealer.starting != nil, Done: r.judge.phase() == protocol.PhaseEnded && r.scoresheet == nil}
	for _, m := range r.seating.players {
		if !m.away() {
			a.Present, a.Loading = append(a.Present, m.player), a.Loading || m.loading
		}
	}
	return a
}

func (r *Room) follow(order Order) {
	if order.Until != 0 || order.GoAt != 0 || r.seating.keepUntil == 0 { // an empty room is not kept for a wait that has no end
		r.seating.keepUntil = r.now + r.spec.LingerMs
	}
	if order.Off { // it may be an old one, which names someone who has since been erased
		order.Guests = r.plan.order.Guests
	}
	was, is := *r.plan.order, order
	was.Puzzle, is.Puzzle, r.plan.order = nil, nil, &order
	if reflect.DeepEqual(was, is) {
		return
	}
	r.snapshotsDue()
	if order.EndBy != 0 && (r.judge.racing() || r.judge.phase() == protocol.PhaseCountdown) {
		r.judge.round.EndBy(max(order.EndBy, r.now+1))
	}
	r.stopUnwanted()
	if ro := r.judge.round; ro != nil && ro.sealed && order.Seal == "" {
		announced := ro.result.Ended
		ro.conclude(ro.result.EndedAt)
		ro.publish(announced.Result, announced.Saved, false)
	}
}

// stopUnwanted ends an event's race that has been settled or called off, and stops a racer who is out of the event.
func (r *Room) stopUnwanted() {
	order, ro := r.plan.order, r.judge.round
	switch {
	case r.spec.Duel:
	case order.Off && !r.judge.racing():
		r.callOffRound()
	case order.Off:
		ro.End(r.now)
		r.judge.expireRacers(r.seating.seatDeadline)
	case r.judge.racing():
		for _, rc := range ro.Racers {
			if rc.Live() && order.guest(rc.Player) == nil {
				ro.GiveUp(rc, protocol.Resigned, r.now)
				ro.Remove(rc, r.now)
			}
		}
	}
}

// guest returns nil for someone else, and in a room that has no order.
func (o *Order) guest(player string) *protocol.Guest {
	if o == nil {
		return nil
	}
	if i := slices.IndexFunc(o.Guests, func(g protocol.Guest) bool { return g.Player == player }); i >= 0 {
		return &o.Guests[i]
	}
	return nil
}

func (o *Order) seal() string {
	if o == nil {
		return ""
	}
	return o.Seal
}

// gathered reports whether every guest is there as a player, and meets a condition.
func (s *seating) gathered(also func(*member) bool) bool {
	return len(s.plan.order.Guests) > 0 && !slices.ContainsFunc(s.plan.order.Guests, func(g protocol.Guest) bool {
		m := s.byPlayer[g.Player]
		return m == nil || m.role != protocol.Player || m.away() || !also(m)
	})
}

// orderedWait is [dealer.wait] for a room that has an order.
func (d *dealer) orderedWait() int64 {
	order, duel := d.plan.order, d.plan.duel
	isGuestHere := func(m *member) bool { return !m.away() && order.guest(m.player) != nil }
	switch {
	case order.Off || !d.betweenRounds() || duel.Outcome != nil, d.judge.round != nil && !d.spec.Duel:
		return never
	case duel.Begun:
		return *d.plan.rules.settings.Series.BreakMs
	case d.spec.Start == ByOrder && order.GoAt != 0 && slices.ContainsFunc(d.seating.players, isGuestHere):
		return 0
	case d.spec.Start == WhenGathered && d.seating.gathered(func(*member) bool { return true }):
		return 0
	}
	return never
}

// lateGo is how long after its order's "go" a round may still start at once. A later one has a countdown of its own.
const lateGo = second

// startsAt is "go" for a round that has been dealt now.
func (d *dealer) startsAt(ru rules) int64 {
	switch {
	case d.spec.Start != ByOrder:
		return d.now + *ru.settings.CountdownMs
	case d.now <= d.plan.order.GoAt+lateGo:
		return max(d.plan.order.GoAt, d.now)
	}
	return d.now + leastCountdown
}

// orderedPuzzle puts the order's challenge, if it has one, in the next round's rules.
func (p *plan) orderedPuzzle(next *rules) {
	if p.order == nil || p.order.Challenge == "" {
		return
	}
	if recipe, err := p.games.Challenge(p.order.Challenge, next.settings.Puzzle); err == nil { // the server has made it
		if p.order.Puzzle != nil {
			recipe.Given = p.order.Puzzle
		}
		next.challenge, next.challengeCode = &recipe, p.order.Challenge
	}
}

func (f *feed) matchView() *protocol.Match {
	o := f.plan.order
	if o == nil {
		return nil
	}
	return &protocol.Match{
		Title: o.Title, Round: o.Round, Rated: f.spec.Duel, Guests: append([]protocol.Guest{}, o.Guests...), Until: o.Until, Off: o.Off, Outcome: f.plan.duel.Outcome,
		Day: o.Day, Ghosts: o.Ghosts, Through: o.Through, Final: o.Final,
	}
}
