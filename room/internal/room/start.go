package room

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// starting is a request for a round that waits for its puzzle, then for that to
// be on disk, and in solo perhaps for the last round to be saved.
type starting struct {
	request Request
	ticket  int
	rules   rules
	dealt   *dealt
	written bool
	// restored says that the round may have begun before a crash, unrecorded.
	restored bool
}

// written says that a deal is on disk, or as near as it will get.
type written struct{ ticket int }

// dealt answers a job that asked for a puzzle. A room drops an answer whose
// ticket it no longer waits for.
type dealt struct {
	ticket int
	seed   engine.Seed
	// puzzle is nil for a board that waits for its first click.
	puzzle engine.Puzzle
	err    error
}

func (r *Room) newTicket() int {
	r.tickets++
	return r.tickets
}

func (r *Room) start(req Request) *protocol.Error {
	switch {
	case r.starting != nil, r.spec.Start != AtOnce && !r.betweenRounds():
		return protocol.Errorf(protocol.NotAllowed, "a round is already under way")
	case len(r.players) == 0:
		return protocol.Errorf(protocol.NotAllowed, "a round needs at least one player")
	}
	if r.round.isRacing(req.Player) {
		r.giveUp(r.round.racer(req.Player), protocol.Resigned, r.now)
	}
	r.deal(req)
	return nil
}

// deal asks for the next round's puzzle.
func (r *Room) deal(req Request) {
	ticket, next := r.newTicket(), r.nextRules()
	r.starting, r.nextAt = &starting{request: req, ticket: ticket, rules: next}, 0
	job := dealFresh(ticket, next.variant)
	if next.challenge != nil {
		job = dealRecipe(ticket, *next.challenge)
	} else if r.spec.Solo && next.variant.Blank() != nil {
		job = func(newSeed func() engine.Seed) Command { return dealt{ticket: ticket, seed: newSeed()} }
	}
	r.out.Jobs = append(r.out.Jobs, job)
}

func dealRecipe(ticket int, recipe engine.Recipe) Job {
	return func(func() engine.Seed) Command {
		puzzle, err := recipe.Generate()
		return dealt{ticket, recipe.Seed, puzzle, err}
	}
}

const maxDraws = 50

// dealFresh draws again where the opening alone would solve the puzzle.
func dealFresh(ticket int, variant engine.Variant) Job {
	return func(newSeed func() engine.Seed) Command {
		for range maxDraws {
			seed := newSeed()
			puzzle, err := variant.Generate(seed, engine.AnyStart)
			if err != nil || engine.OpenedBoard(puzzle).Progress() < 1 {
				return dealt{ticket, seed, puzzle, err}
			}
		}
		refusal := protocol.Errorf(protocol.BadSettings,
			"the opening alone cleared %d boards in a row, which leaves nothing to race for: change the number of mines", maxDraws)
		refusal.Reason = "nothing_to_race"
		return dealt{ticket: ticket, err: refusal}
	}
}

func (r *Room) onDealt(d dealt) {
	switch {
	case r.starting != nil && r.starting.ticket == d.ticket:
		r.starting.dealt, r.starting.written = &d, d.err != nil
		if d.err == nil {
			r.stale, r.out.Sync = true, true
			r.out.Jobs = append(r.out.Jobs, func(func() engine.Seed) Command { return written{d.ticket} })
		}
	case r.racing() && r.round.firstClick != nil && r.round.firstClick.ticket == d.ticket:
		r.layBoard(d)
	}
}

func (r *Room) onWritten(w written) {
	if r.starting != nil && r.starting.ticket == w.ticket {
		r.starting.written = true
	}
}

// beginRound starts the countdown once nothing is being waited for.
func (r *Room) beginRound() {
	if r.starting == nil || !r.starting.written || r.phase() == protocol.PhasePlaying {
		return
	}
	req, d, rules, restored := r.starting.request, r.starting.dealt, r.starting.rules, r.starting.restored
	r.starting, r.stale = nil, true
	_, creating := req.Body.(*protocol.Create)
	if d.err != nil {
		r.reply(req.Sender, protocol.Errorf(protocol.BadSettings, "%v", d.err))
		if creating {
			r.drop(Drop{Conn: req.Conn, ForGood: true})
		}
		if req.Conn == 0 { // a series that cannot go on
			r.series.scores = nil
			r.snapshotsDue()
		}
		return
	}
	r.rounds++
	r.round = newRound(r.rounds, protocol.PhaseCountdown, rules, race.New(rules.terms(), d.seed, d.puzzle, r.now+*rules.settings.CountdownMs))
	if restored && r.round.StartsAt == r.now {
		r.round.Interrupt()
	}
	if rules.Daily != nil { // its fixed rules were not the player's choice
		r.rules.settings.Hints, r.rules.settings.Watch = new(true), protocol.WatchLive
	}
	r.rules.challenge, r.rules.Setup = nil, Setup{}
	if rules.settings.Series != nil && !r.series.running() {
		r.series.begin()
	}
	if creating {
		r.sayGo(&req.Sender)
		return
	}
	r.reply(req.Sender, &protocol.OK{})
	if r.round.StartsAt > r.now {
		r.sendSnapshots(nil)
		return
	}
	r.sayGo(nil)
	if r.series.scores != nil || r.spec.Start == WhenMet || rules.Ghost != nil {
		r.sendSnapshots(nil) // with no countdown, nothing has yet told of the series, the wait or the ghost
	}
}

// entrants are the players who are here. Someone who has been away only since a restart has had no time to come back.
func (r *Room) entrants() (entrants []race.Entrant) {
	tied := r.series.tied()
	for _, everyone := range []bool{len(tied) == 0, true} { // if none of the tied is here, the play-off is open to all
		for _, m := range r.players {
			entrant := race.Entrant{Player: m.player, Name: m.name, Seat: m.seat, Bot: m.bot, Team: r.round.rules.teamOf(m)}
			if (!m.away() || m.restored || m.strength != "") && (everyone || slices.Contains(tied, scorerOf(entrant))) {
				entrants = append(entrants, entrant)
			}
		}
		if entrants != nil {
			break
		}
	}
	return entrants
}

// sayGo gives every entrant a board. The creator of a solo room gets theirs as
// the reply that they are waiting for.
func (r *Room) sayGo(creator *Sender) {
	ro, entrants := r.round, r.entrants()
	if len(entrants) == 0 {
		r.round = nil
		r.sendSnapshots(nil)
		return
	}
	ro.phase, r.stale = protocol.PhasePlaying, true
	for _, m := range r.players {
		m.ready = false
	}
	ro.Begin(entrants)
	if creator != nil {
		r.reply(*creator, r.snapshot(r.players[0]))
		return
	}
	r.broadcast(func(m *member) []protocol.Message { return []protocol.Message{new(r.started(m))} })
}
