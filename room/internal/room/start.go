package room

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A dealer starts rounds: it asks for the puzzle, waits for it to be on disk, counts down and says "go".
type dealer struct {
	*output
	spec     *Spec
	plan     *plan
	judge    *judge
	seating  *seating
	feed     *feed
	starting *starting
}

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

func (d *dealer) start(req Request) *protocol.Error {
	switch {
	case d.starting != nil, d.spec.Start != AtOnce && !d.betweenRounds():
		return protocol.Errorf(protocol.NotAllowed, "a round is already under way")
	case len(d.seating.players) == 0:
		return protocol.Errorf(protocol.NotAllowed, "a round needs at least one player")
	}
	if d.judge.round.isRacing(req.Player) {
		d.judge.giveUp(d.judge.round.racer(req.Player), protocol.Resigned, d.now)
	}
	d.deal(req)
	return nil
}

// deal asks for the next round's puzzle.
func (d *dealer) deal(req Request) {
	ticket, next := d.newTicket(), d.plan.nextRules()
	d.plan.orderedPuzzle(&next)
	d.starting, d.plan.nextAt = &starting{request: req, ticket: ticket, rules: next}, 0
	job := dealFresh(ticket, next.variant)
	if next.challenge != nil {
		job = dealRecipe(ticket, *next.challenge)
	} else if d.spec.Solo && next.variant.Blank() != nil {
		job = func(newSeed func() engine.Seed) Command { return dealt{ticket: ticket, seed: newSeed()} }
	}
	d.out.Jobs = append(d.out.Jobs, job)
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
			puzzle, err := race.Latest(variant).Generate(seed, engine.AnyStart)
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

// Deal makes a fresh puzzle as a race with these settings would. It may be slow.
func Deal(games engine.Games, settings protocol.Settings, newSeed func() engine.Seed) (engine.Puzzle, error) {
	variant, refusal := findVariant(games, settings.Game, settings.Puzzle)
	if refusal != nil {
		return nil, refusal
	}
	made := dealFresh(0, variant)(newSeed).(dealt)
	return made.puzzle, made.err
}

func (d *dealer) onDealt(answer dealt) {
	switch {
	case d.starting != nil && d.starting.ticket == answer.ticket:
		d.starting.dealt, d.starting.written = &answer, answer.err != nil
		if answer.err == nil {
			d.stale, d.out.Sync = true, true
			d.out.Jobs = append(d.out.Jobs, func(func() engine.Seed) Command { return written{answer.ticket} })
		}
	case d.judge.racing() && d.judge.round.firstClick != nil && d.judge.round.firstClick.ticket == answer.ticket:
		d.judge.layBoard(answer)
	}
}

func (d *dealer) onWritten(w written) {
	if d.starting != nil && d.starting.ticket == w.ticket {
		d.starting.written = true
	}
}

// beginRound starts the countdown once nothing is being waited for.
func (d *dealer) beginRound() {
	if d.starting == nil || !d.starting.written || d.judge.phase() == protocol.PhasePlaying {
		return
	}
	req, answer, rules, restored := d.starting.request, d.starting.dealt, d.starting.rules, d.starting.restored
	d.starting, d.stale = nil, true
	_, creating := req.Body.(*protocol.Create)
	if answer.err != nil {
		d.reply(req.Sender, protocol.Errorf(protocol.BadSettings, "%v", answer.err))
		if creating {
			d.seating.drop(Drop{Conn: req.Conn, ForGood: true})
		}
		if req.Conn == 0 && d.plan.order != nil {
			d.plan.order.Off = true
		} else if req.Conn == 0 { // a series that cannot go on
			d.plan.series.scores = nil
			d.snapshotsDue()
		}
		return
	}
	d.plan.rounds++
	d.judge.round = newRound(d.plan.rounds, protocol.PhaseCountdown, rules, race.New(rules.terms(), answer.seed, answer.puzzle, d.startsAt(rules)))
	if order := d.plan.order; order != nil && order.EndBy != 0 {
		d.judge.round.EndBy(order.EndBy)
	}
	if restored && d.judge.round.StartsAt == d.now {
		d.judge.round.Interrupt()
	}
	if rules.Daily != nil { // its fixed rules were not the player's choice
		d.plan.rules.settings.Hints, d.plan.rules.settings.Watch = new(true), protocol.WatchLive
	}
	d.plan.rules.challenge, d.plan.rules.Setup = nil, Setup{}
	d.carrySeriesOn(rules.settings.Series != nil)
	if creating {
		d.sayGo(&req.Sender)
		return
	}
	d.reply(req.Sender, &protocol.OK{})
	if d.judge.round.StartsAt > d.now {
		d.feed.sendSnapshots(nil)
		return
	}
	d.sayGo(nil)
	if d.plan.series.scores != nil || d.spec.Start == WhenMet || rules.Ghost != nil || d.plan.order != nil {
		d.feed.sendSnapshots(nil) // with no countdown, nothing has yet told of the series, the wait or the ghost
	}
}

// carrySeriesOn begins a series if the new round is part of one and none is running, or else clears away the last one.
func (d *dealer) carrySeriesOn(partOfOne bool) {
	if s, settings := &d.plan.series, d.plan.rules.settings; partOfOne && !s.running() {
		*s = series{scores: &protocol.Scores{Table: []protocol.Score{}, Series: settings.Series, Play: settings.Play}, paused: s.paused, settings: settings}
	} else if !partOfOne && (s.scores != nil || s.paused) {
		*s = series{}
		d.snapshotsDue()
	}
}

// entrants are the players who are here. Someone who has been away only since a restart has had no time to come back.
func (d *dealer) entrants() (entrants []race.Entrant) {
	for _, m := range d.seating.players {
		comes := !m.away() || m.restored || m.strength != ""
		if d.plan.order != nil { // going away is no way out of an arranged race
			comes = d.plan.order.guest(m.player) != nil
		}
		if comes {
			entrants = append(entrants, race.Entrant{Player: m.player, Name: m.name, Seat: m.seat, Bot: m.bot, Team: d.judge.round.rules.teamOf(m)})
		}
	}
	if slices.ContainsFunc(entrants, d.plan.series.inPlayOff) { // if none of the tied is here, the play-off is open to all
		return slices.DeleteFunc(entrants, func(e race.Entrant) bool { return !d.plan.series.inPlayOff(e) })
	}
	return entrants
}

// sayGo gives every entrant a board. The creator of a solo room gets theirs as
// the reply that they are waiting for.
func (d *dealer) sayGo(creator *Sender) {
	ro, entrants := d.judge.round, d.entrants()
	if len(entrants) == 0 {
		d.judge.round = nil
		d.feed.sendSnapshots(nil)
		return
	}
	ro.phase, d.stale = protocol.PhasePlaying, true
	for _, m := range d.seating.players {
		m.ready = false
	}
	ro.Begin(entrants)
	if creator != nil {
		d.reply(*creator, d.feed.snapshot(d.seating.players[0]))
		return
	}
	d.feed.broadcast(func(m *member) []protocol.Message { return []protocol.Message{new(d.feed.started(m))} })
}
