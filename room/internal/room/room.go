// Package room is the people around races, as a pure state machine: seats, the host,
// chat, series, and who is sent what. A command and the time go in, and a [Batch] of
// work comes out. It has no socket, goroutine, clock, disk or randomness.
package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// Spans of time are in milliseconds, like the clock.
const (
	second int64 = 1000
	minute       = 60 * second
	never        = race.Never
)

// A Room is not safe for concurrent use.
type Room struct {
	code  string
	games engine.Games
	spec  Spec
	rules rules
	roster
	door
	// classroom gives members made-up names, and keeps results to them.
	classroom bool
	chat      chat
	series    series
	// nextAt is when a round starts without the host, or 0.
	nextAt int64
	// round is the latest one, and nil in the lobby.
	round    *round
	rounds   int
	starting *starting
	tickets  int
	ticker
	audience *audience
	ledger
	// standsUntil is 0 unless a restored round's clock waits for its racers.
	standsUntil int64
	now         int64
	out         Batch
}

// New returns an empty room. Its first command must be [Opened], or the [Request] of the player who creates it.
func New(code string, games engine.Games, spec Spec, settings protocol.Settings, setup Setup) (*Room, *protocol.Error) {
	rules, err := newRules(games, settings, setup, spec.Solo)
	if err != nil {
		return nil, err
	}
	return &Room{
		code: code, games: games, spec: spec, rules: rules,
		roster: newRoster(), ticker: newTicker(), door: door{listed: spec.Listed, passes: map[string]*pass{}},
	}, nil
}

// Apply carries out whatever has fallen due by now, and then the command.
func (r *Room) Apply(now int64, command Command) Batch {
	r.out = Batch{}
	if _, restarted := command.(Restarted); restarted {
		r.restart(now)
	} else if now = max(r.now, now); r.standsUntil != 0 {
		r.stand(now, command)
	}
	r.now = now
	r.expire()
	r.settle()
	switch c := command.(type) {
	case Request:
		binding := r.binding(c)
		if err := r.request(c); err != nil {
			r.reply(c.Sender, err)
		} else if changesHead(c.Body) {
			r.stale, r.out.Sync = true, binding
		}
	case Opened:
		r.tickPhase, r.keepUntil, r.stale = now%tickMs, now+r.spec.LingerMs, true
	case Knock:
		if r.knock(protocol.Knock{Player: c.Player, Name: r.NameFor(c.Name, c.Alias)}, now) {
			r.snapshotsDue()
		}
	case Drop:
		r.drop(c)
	case Erase:
		r.erase(c)
	case dealt:
		r.onDealt(c)
	case written:
		r.onWritten(c)
	case hinted:
		r.onHinted(c)
	case Saved:
		r.announce(c)
	case SaveAgain:
		if r.phase() == protocol.PhasePlaying && r.round.result != nil {
			r.save()
		}
	case Wake, Restarted:
	}
	r.settle()
	r.tick()
	r.out.Closed = r.deserted() && r.now >= r.keepUntil
	r.out.WakeAt = r.nextDeadline()
	return r.out
}

// changesHead is false for the requests that come many times a second.
func changesHead(request protocol.Request) bool {
	switch request.(type) {
	case *protocol.Move, *protocol.Point:
		return false
	}
	return true
}

// binding reports whether a request's answer should wait for the disk: whether
// its sender would be let down if a crash undid it, and would not send it again.
func (r *Room) binding(req Request) bool {
	m := r.byPlayer[req.Player]
	switch body := req.Body.(type) {
	case *protocol.Create:
		return r.spec.Start != AtOnce // which waits with its seed
	case *protocol.Join:
		return roleFor(m, body.Role) == protocol.Player && (m == nil || m.role != protocol.Player)
	case *protocol.Leave:
		return m != nil && m.role == protocol.Player
	case *protocol.Resign:
		return true
	case *protocol.Start, *protocol.AddBot: // a start waits with its seed
		return false
	}
	return actOf(req.Body) != ""
}

// request either answers the request, now or later, or returns why it is
// refused. A refused request has changed nothing.
func (r *Room) request(req Request) *protocol.Error {
	switch body := req.Body.(type) {
	case *protocol.Create:
		return r.create(req)
	case *protocol.Join:
		return r.join(req, body)
	}
	m := r.byConn[req.Conn]
	if m == nil {
		return protocol.Errorf(protocol.NotInRoom, "you are not in this room: join it first")
	}
	var err *protocol.Error
	if act := actOf(req.Body); act != "" {
		if err = refuses(r.powers(), act, m.role, m == r.host); err != nil {
			return err
		}
	}
	switch body := req.Body.(type) {
	case *protocol.Move:
		return r.move(req, body)
	case *protocol.AskHint:
		return r.askHint(req)
	case *protocol.Resign:
		return r.resign(req)
	case *protocol.Start:
		return r.start(req)
	case *protocol.Point:
		return r.point(req, body)
	case *protocol.AskKeys:
		r.reply(req.Sender, r.keys(req))
		return nil
	case *protocol.Ready:
		if m.role != protocol.Player {
			return protocol.Errorf(protocol.NotAllowed, "a spectator cannot be ready: join as a player first")
		}
		m.ready = body.Ready
		r.changed(m)
	case *protocol.Loading:
		m.loading = body.Loading
	case *protocol.Rename:
		m.given = req.Name
		r.rename(m)
		r.changed(m)
	case *protocol.Chat:
		err = r.say(m, body)
	case *protocol.Leave:
		r.leave(m)
	default:
		err = r.hostRequest(req)
	}
	if err == nil {
		r.reply(req.Sender, &protocol.OK{})
	}
	return err
}

// expire acts on the deadlines that have passed, each as of its own instant.
func (r *Room) expire() {
	if r.phase() == protocol.PhaseCountdown && r.now >= r.round.StartsAt {
		r.countDown()
	}
	r.expireRacers()
	r.expireSeats()
	if r.dropKnocks(func(k knock) bool { return r.now >= k.until }) {
		r.snapshotsDue()
	}
}

// settle draws the consequences of a change, so that no handler has to.
func (r *Room) settle() {
	r.dismissBots()
	r.chooseHost()
	r.beginRound()
	r.schedule()
	r.endRound()
	r.hearRace()
	r.showRivalsToThoseDone()
}

func (r *Room) nextDeadline() int64 {
	next := min(r.nextTick(), r.nextSeatDeadline(), r.nextKnockEnd())
	if r.phase() == protocol.PhaseCountdown {
		next = min(next, r.round.StartsAt)
	}
	if r.racing() {
		next = min(next, r.round.Deadline(), r.tickAfter(r.round.GhostAt()))
	}
	if r.nextAt != 0 {
		next = min(next, r.nextAt)
	}
	if r.standsUntil != 0 {
		next = min(next, r.standsUntil)
	}
	if r.deserted() {
		next = min(next, r.keepUntil)
	}
	if next == never {
		return 0
	}
	return next
}

// deserted reports whether nobody has a seat and no result is on its way to disk.
func (r *Room) deserted() bool {
	return len(r.byPlayer) == 0 && r.phase() != protocol.PhasePlaying
}

func (r *Room) phase() protocol.Phase {
	if r.round == nil {
		return protocol.PhaseLobby
	}
	return r.round.phase
}

// racing reports whether moves are being taken.
func (r *Room) racing() bool { return r.phase() == protocol.PhasePlaying && r.round.result == nil }

// reply goes nowhere for a member who is away, or a round that nobody asked for.
func (r *Room) reply(to Sender, message protocol.Message) {
	if to.Conn == 0 {
		return
	}
	r.out.Sends = append(r.out.Sends, Send{To: to.Conn, Re: to.ID, Messages: []protocol.Message{message}})
}
