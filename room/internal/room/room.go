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

// A Room takes commands, and hands each to the part whose job it is. A part knows only those that are
// listed before it, and what concerns several of them is done here. It is not safe for concurrent use.
type Room struct {
	*output
	spec    *Spec
	chat    *chat
	plan    *plan
	judge   *judge
	seating *seating
	feed    *feed
	dealer  *dealer
	ledger
	// scoresheet waits for its receipt, and scoresheets counts all that there have been.
	scoresheet  *Scoresheet
	scoresheets int
	// standsUntil is 0 unless a restored round's clock waits for its racers.
	standsUntil int64
}

// New returns an empty room. Its first command must be the [Request] of the player who creates it, or else [Expect].
func New(code string, games engine.Games, spec Spec, settings protocol.Settings, setup Setup) (*Room, *protocol.Error) {
	rules, err := newRules(games, settings, setup, spec.Solo)
	if err != nil {
		return nil, err
	}
	r := assemble(code, games, spec)
	r.plan.rules, r.seating.listed = rules, spec.Listed
	r.seating.owner, r.seating.classroom, r.chat.off = setup.Teacher, setup.Teacher != "", setup.Teacher != ""
	return r, nil
}

func assemble(code string, games engine.Games, spec Spec) *Room {
	r := &Room{output: &output{ticker: newTicker()}, spec: &spec, chat: &chat{}, plan: &plan{games: games, solo: spec.Solo}}
	r.judge = &judge{output: r.output, chat: r.chat}
	r.seating = &seating{output: r.output, roster: newRoster(), door: door{passes: map[string]*pass{}}, code: code, spec: r.spec, plan: r.plan, judge: r.judge}
	r.judge.roster = &r.seating.roster
	r.feed = &feed{output: r.output, code: code, spec: r.spec, plan: r.plan, judge: r.judge, seating: r.seating, chat: r.chat}
	r.dealer = &dealer{output: r.output, spec: r.spec, plan: r.plan, judge: r.judge, seating: r.seating, feed: r.feed}
	return r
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
	r.obey(command)
	r.settle()
	r.feed.tick()
	r.out.Closed = r.deserted() && r.now >= r.seating.keepUntil
	r.out.WakeAt = r.nextDeadline()
	return r.out
}

func (r *Room) obey(command Command) {
	switch c := command.(type) {
	case Request:
		r.answer(c)
	case Order:
		r.follow(c)
	case Expect:
		r.seating.keepUntil, r.tickPhase, r.stale = c.Until, r.now%RaceTickMs, true
	case Receipt:
		r.takeReceipt(c)
	case Knock:
		if r.seating.knock(protocol.Knock{Player: c.Player, Name: r.seating.nameFor(c.Name, c.Alias, c.Rude)}, r.now) {
			r.snapshotsDue()
		}
	case Drop:
		r.seating.drop(c)
	case Erase:
		r.erase(c)
	case Keep:
		r.keep(c)
	case Expel:
		r.expel(c.Player)
	case Unsay:
		r.chat.erase(c.Player)
		r.feed.sendSnapshots(nil)
	case dealt:
		r.dealer.onDealt(c)
	case written:
		r.dealer.onWritten(c)
	case hinted:
		r.judge.onHinted(c)
	case Saved:
		r.announce(c)
	case SaveAgain:
		if r.judge.phase() == protocol.PhasePlaying && r.judge.round.result != nil {
			r.save()
		}
	case Wake, Restarted:
	}
}

func (r *Room) answer(req Request) {
	binding := r.binding(req)
	if err := r.request(req); err != nil {
		r.reply(req.Sender, err)
	} else if changesHead(req.Body) {
		r.stale, r.out.Sync = true, binding || r.out.Sync
	}
}

// changesHead is false for the requests that come many times a second.
func changesHead(request protocol.Request) bool {
	switch request.(type) {
	case *protocol.Move, *protocol.Point, *protocol.Cheer:
		return false
	}
	return true
}

// binding reports whether a request's answer should wait for the disk: whether
// its sender would be let down if a crash undid it, and would not send it again.
func (r *Room) binding(req Request) bool {
	m := r.seating.byPlayer[req.Player]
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
	return powerFor(req.Body) != ""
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
	m := r.seating.byConn[req.Conn]
	if m == nil {
		return protocol.Errorf(protocol.NotInRoom, "you are not in this room: join it first")
	}
	var err *protocol.Error
	if act := powerFor(req.Body); act != "" {
		if err = refuses(r.seating.powers(), act, m.role, m == r.seating.host); err != nil {
			return err
		}
	}
	switch body := req.Body.(type) {
	case *protocol.Move:
		return r.judge.move(req, body)
	case *protocol.AskHint:
		return r.judge.askHint(req, *r.plan.rules.settings.Hints)
	case *protocol.Resign:
		return r.judge.resign(req)
	case *protocol.Start:
		return r.dealer.start(req)
	case *protocol.Point:
		return r.judge.point(req, body)
	case *protocol.AskKeys:
		r.reply(req.Sender, r.seating.keys(req))
		return nil
	case *protocol.Ready:
		if m.role != protocol.Player {
			return protocol.Errorf(protocol.NotAllowed, "a spectator cannot be ready: join as a player first")
		}
		m.ready = body.Ready
		r.seating.changed(m)
	case *protocol.Loading:
		m.loading = body.Loading
	case *protocol.Rename:
		m.given, m.rude = req.Name, req.Rude
		r.seating.rename(m)
		r.seating.changed(m)
	case *protocol.Chat:
		err = r.say(m, body)
	case *protocol.Cheer:
		err = r.cheer(m, body.Reaction)
	case *protocol.Leave:
		r.seating.leave(m)
	default:
		err = r.hostRequest(req)
	}
	if err != nil {
		return err
	}
	if _, configured := req.Body.(*protocol.Configure); configured && r.spec.Group != "" {
		r.fileSettings()
	}
	r.reply(req.Sender, &protocol.OK{})
	return nil
}

// expire acts on the deadlines that have passed, each as of its own instant.
func (r *Room) expire() {
	if r.judge.phase() == protocol.PhaseCountdown && r.now >= r.judge.round.StartsAt {
		r.dealer.countDown()
	}
	if ro := r.judge.round; ro != nil && r.now >= min(ro.Deadline(), ro.GhostAt(), r.seating.nextSeatDeadline()) { // which spares a move a look at every racer's seat
		r.judge.expireRacers(r.seating.seatDeadline)
	}
	r.seating.expireSeats()
	if r.seating.dropKnocks(func(k knock) bool { return r.now >= k.until }) {
		r.snapshotsDue()
	}
}

// settle draws the consequences of a change, so that no handler has to.
func (r *Room) settle() {
	r.seating.dismissBots()
	r.seating.chooseHost()
	r.dealer.beginRound()
	r.refereeDuel()
	r.dealer.schedule()
	r.endRound()
	r.judge.hearRace()
	r.feed.showRivalsToThoseDone()
}

func (r *Room) nextDeadline() int64 {
	next := min(r.feed.nextWake(), r.seating.nextSeatDeadline(), r.seating.nextKnockEnd())
	if r.judge.phase() == protocol.PhaseCountdown {
		next = min(next, r.judge.round.StartsAt)
	}
	if r.judge.racing() {
		next = min(next, r.judge.round.Deadline(), r.tickAfter(r.judge.round.GhostAt()))
	}
	if r.plan.nextAt != 0 {
		next = min(next, r.plan.nextAt)
	}
	if r.standsUntil != 0 {
		next = min(next, r.standsUntil)
	}
	if r.spec.Duel && !r.plan.duel.Begun && !r.plan.order.Off && r.dealer.betweenRounds() {
		next = min(next, r.plan.order.Until)
	}
	if r.deserted() {
		next = min(next, r.seating.keepUntil)
	}
	if next == never {
		return 0
	}
	return next
}

// deserted reports whether nobody has a seat and no result or report is on its way to disk.
func (r *Room) deserted() bool {
	return len(r.seating.byPlayer) == 0 && r.judge.phase() != protocol.PhasePlaying && r.scoresheet == nil
}
