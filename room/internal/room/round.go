package room

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

const (
	// leastChase is the least time that the others get after the first finish.
	leastChase = minute
	// botsChase is what bots get once every person has stopped.
	botsChase = 10 * second
)

type round struct {
	number int
	phase  protocol.Phase
	// rules are the room's as they stood at the start.
	rules rules
	seed  engine.Seed
	// puzzle is nil, and startsAt 0, while a solo board waits for its first click.
	puzzle engine.Puzzle
	held   *held
	// opening is the move that was made for everyone at "go", if any.
	opening          *engine.Move
	startsAt, endsAt int64
	racers           []*racer
	// waited is how long "go" has been put off for someone's pictures.
	waited int64
	// relay holds the moves that watchers get on the next tick.
	relay []*protocol.Moved
	// covered is how much of the relay a member's latest snapshot already holds.
	covered map[*member]int
	// events orders things that happen within one millisecond.
	events int
	// result is set when the last racer stops; the phase stays until it is saved.
	result *protocol.Result
	// interrupted says that the room has had to be restored during the round.
	interrupted bool
	// sealed keeps a daily puzzle closed after the round has ended.
	sealed bool
}

func (ro *round) racer(player string) *racer {
	if ro != nil {
		for _, rc := range ro.racers {
			if rc.player == player {
				return rc
			}
		}
	}
	return nil
}

// open has every board start with the puzzle's opening, if it has one.
func (ro *round) open() {
	if ro.puzzle == nil {
		return
	}
	if move, ok := ro.puzzle.Opening(); ok {
		ro.opening = &move
	}
}

func (ro *round) addRacer(player, name string, seat int, bot bool) *racer {
	rc := &racer{
		player: player, name: name, seat: seat, bot: bot, status: protocol.Playing, board: ro.newBoard(), onMine: ro.rules.settings.OnMine,
		shown: shown{board: ro.newBoard(), status: protocol.Playing},
	}
	ro.racers = append(ro.racers, rc)
	return rc
}

func (ro *round) newBoard() engine.Board {
	switch {
	case ro.puzzle == nil:
		return ro.rules.variant.Blank()
	case ro.opening == nil:
		return ro.puzzle.NewBoard()
	}
	return engine.OpenedBoard(ro.puzzle)
}

func (ro *round) elapsed(now int64) int64 {
	if ro.startsAt == 0 {
		return 0
	}
	return max(now-ro.startsAt, 0)
}

// instant turns a racer's time into one on the server's clock, and keeps 0 for none.
func (ro *round) instant(elapsed int64) int64 {
	if elapsed == 0 {
		return 0
	}
	return ro.startsAt + elapsed
}

func (ro *round) deadline() int64 {
	if ro.endsAt == 0 {
		return never
	}
	return ro.endsAt
}

func (r *Room) isRacing(player string) bool {
	rc := r.round.racer(player)
	return rc != nil && rc.status == protocol.Playing
}

// stop ends one racer's round at the given instant.
func (r *Room) stop(rc *racer, status protocol.Status, at int64) {
	ro := r.round
	rc.status, rc.timeMs, r.stale = status, ro.elapsed(at), true
	r.progressDue(at)
	if r.solo || rc.ghost != nil {
		return
	}
	if status == protocol.Finished {
		// Later finishers took longer, so only the first can bring the end nearer.
		ro.endsAt = min(ro.endsAt, at+max(rc.timeMs, leastChase))
	}
	if !rc.bot && ro.onlyBotsRacing() {
		ro.endsAt = min(ro.endsAt, at+botsChase)
	}
}

func (ro *round) onlyBotsRacing() bool {
	person := func(rc *racer) bool { return rc.live() && !rc.bot }
	return slices.ContainsFunc(ro.racers, (*racer).live) && !slices.ContainsFunc(ro.racers, person)
}

// giveUp stops a racer. A fresh solo puzzle that was never touched is no game, so
// it leaves no result. A challenge does, or looking before a first try would be free.
func (r *Room) giveUp(rc *racer, status protocol.Status, at int64) {
	if ro := r.round; ro.puzzle == nil || r.solo && ro.rules.challenge == nil && len(rc.log) == 0 {
		r.dropRound()
		return
	}
	r.stop(rc, status, at)
}

// dropRound ends the round with no result.
func (r *Room) dropRound() {
	r.round = nil
	r.chat.openSidelines()
	r.snapshotsDue()
}

func (r *Room) expireRacers() {
	if !r.racing() {
		return
	}
	ro := r.round
	r.runGhosts(r.now + 1)
	for _, rc := range ro.racers {
		if !rc.live() {
			continue
		}
		if at := min(ro.deadline(), r.seatDeadline(r.byPlayer[rc.player])); r.now >= at {
			r.giveUp(rc, protocol.Timeout, at)
		}
	}
}
