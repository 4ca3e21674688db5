// Package race is one round as a pure state machine: its sides, the judging of
// their moves, what watchers may see of them, the standings, and the replay and
// verification of a result. It knows no seats, hosts or chat, and never asks
// which game it holds. Times are in milliseconds, and come from the caller.
package race

import (
	"math"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

const (
	second int64 = 1000
	// Never is the instant of something that is not due.
	Never int64 = math.MaxInt64

	// leastChase is the least time that the others get after the first finish.
	leastChase = 60 * second
	// botsChase is what bots get once every person has stopped.
	botsChase = 10 * second
)

// Terms are what a race is run and counted by.
type Terms struct {
	// Settings have their defaults filled in.
	Settings protocol.Settings
	Variant  engine.Variant
	// Solo says that nobody else could have scouted the puzzle, and Challenged that it was not a fresh one.
	Solo, Challenged bool
	Daily            *protocol.Daily
	Ghost            *Ghost
}

// A Race is not safe for concurrent use. Its exported fields are for reading.
type Race struct {
	Terms
	Seed engine.Seed
	// Puzzle is nil, and StartsAt 0, while a solo board waits for its first click.
	Puzzle engine.Puzzle
	// StartsAt is "go". EndsAt is 0 where there is no time limit.
	StartsAt, EndsAt int64
	// Interrupted says that the race has had no process to run in for a while.
	Interrupted bool
	// CutShort says that [Race.End] was called.
	CutShort bool
	// Racers and Sides are empty until [Race.Begin].
	Racers []*Racer
	Sides  []*Side

	// opening is the move that was made for everyone at "go", if any.
	opening *engine.Move
	// events orders things that happen within one millisecond.
	events int
	// steps is as in [engine.BoardFeatures].
	steps  int
	news   News
	common common
}

// News is what has happened that everyone may hear of.
type News struct {
	// Since is when someone's progress or status first changed, or [Never].
	Since int64
	// Stopped says that a racer has stopped.
	Stopped bool
}

// Latest returns a variant with its game's newest generator.
func Latest(variant engine.Variant) engine.Variant {
	if newer := variant.Newer(); newer != nil {
		return newer
	}
	return variant
}

// New returns a race that is yet to begin.
func New(terms Terms, seed engine.Seed, puzzle engine.Puzzle, startsAt int64) *Race {
	r := &Race{Terms: terms, Seed: seed, Puzzle: puzzle, StartsAt: startsAt, news: News{Since: Never}}
	if limit := terms.Settings.TimeLimitMs; limit != nil {
		r.EndsAt = startsAt + *limit
	}
	return r
}

// Begin gives every entrant a board, with the puzzle's opening if it has one.
func (r *Race) Begin(entrants []Entrant) {
	if r.Puzzle == nil {
		r.StartsAt = 0
	} else {
		r.open()
	}
	for _, entrant := range entrants {
		r.enter(entrant)
	}
	for _, side := range r.Sides {
		if side.board.Progress() == 1 { // a challenge is played as it is
			r.stop(side, protocol.Finished, r.StartsAt)
		}
	}
	if r.Ghost != nil {
		r.addGhost()
	}
}

func (r *Race) open() {
	if move, ok := r.Puzzle.Opening(); ok {
		r.opening = &move
	}
}

func (r *Race) enter(entrant Entrant) {
	var side *Side
	if i := slices.IndexFunc(r.Racers, func(rc *Racer) bool { return rc.Team != 0 && rc.Team == entrant.Team }); i >= 0 {
		side = r.Racers[i].Side
	} else {
		side = r.addSide(r.newBoard, r.Settings.OnMine)
		side.lives = r.Settings.Lives
	}
	if rc := r.addRacer(entrant, side); rc.Team != 0 {
		rc.told = &shown{follower{board: r.newBoard()}, protocol.Playing}
	}
}

func (r *Race) addSide(newBoard func() engine.Board, onMine protocol.OnMine) *Side {
	side := &Side{board: newBoard(), onMine: onMine, status: protocol.Playing, shown: shown{follower{board: newBoard()}, protocol.Playing}}
	r.Sides, r.steps = append(r.Sides, side), side.board.Features().Steps
	return side
}

func (r *Race) addRacer(entrant Entrant, side *Side) *Racer {
	rc := &Racer{Entrant: entrant, Index: len(r.Racers), Side: side}
	r.Racers, side.Racers = append(r.Racers, rc), append(side.Racers, rc)
	return rc
}

func (r *Race) newBoard() engine.Board {
	switch {
	case r.Puzzle == nil:
		return r.Variant.Blank()
	case r.opening == nil:
		return r.Puzzle.NewBoard()
	}
	return engine.OpenedBoard(r.Puzzle)
}

// Lay swaps blank boards for real ones with the same marks, and starts the clock.
func (r *Race) Lay(puzzle engine.Puzzle, now int64) {
	r.Puzzle, r.StartsAt = puzzle, now
	replayed := func(log []entry) engine.Board {
		f := follower{board: r.newBoard()}
		f.follow(log)
		f.board.Change()
		return f.board
	}
	for _, side := range r.Sides {
		side.board, side.shown.board = replayed(side.log), replayed(side.log[:side.shown.n])
	}
}

// Racer returns nil for someone who is not in the race.
func (r *Race) Racer(player string) *Racer {
	for _, rc := range r.Racers {
		if rc.Player == player {
			return rc
		}
	}
	return nil
}

// Move judges a racer's move. One that returns an error has changed nothing.
// Seen is how many of a shared board's moves they knew of, or nil for all that they have been told.
func (r *Race) Move(rc *Racer, move engine.Move, seen *int, now int64) error {
	if rc.told == nil {
		return r.judge(rc, move, r.Elapsed(now), false)
	}
	// No two moves have the same time, so the racers' own logs can be put back in order.
	return r.judge(rc, move, max(r.Elapsed(now), rc.Side.lastAt()+1), rc.crosses(move, seen))
}

func (r *Race) judge(rc *Racer, move engine.Move, at int64, crossed bool) error {
	side, steps := rc.Side, rc.Side.steps
	if err := rc.take(move, at, crossed); err != nil {
		return err
	}
	if r.common.staleSince, r.common.movedAt = min(r.common.staleSince, at), max(r.common.movedAt, at); side.steps != steps {
		r.events++
		side.arrival, r.news.Since = r.events, min(r.news.Since, r.StartsAt+at)
	}
	if side.status != protocol.Playing {
		r.stop(side, side.status, r.StartsAt+at)
	}
	return nil
}

// Hint counts a hint against a racer, and returns the work of finding it. It reports false if the game has none.
func (r *Race) Hint(rc *Racer, now int64) (func() engine.Hint, bool) {
	hints := rc.Side.board.Features().Hints
	if hints == nil {
		return nil, false
	}
	if r.Puzzle != nil { // before the first click, a hint only says to start anywhere
		if rc.hints++; rc.hints == 1 {
			r.news.Since = min(r.news.Since, now)
		}
	}
	return hints.Hint(), true
}

// GiveUp stops a racer who has resigned or run out of time. Their side plays on while any teammate does.
func (r *Race) GiveUp(rc *Racer, status protocol.Status, at int64) {
	if !slices.ContainsFunc(rc.Side.Racers, func(other *Racer) bool { return other != rc && other.Live() }) {
		r.stop(rc.Side, status, at)
		return
	}
	rc.quit, rc.quitMs = status, max(r.Elapsed(at), rc.Side.lastAt())
	r.news = News{Since: min(r.news.Since, at), Stopped: true}
	r.hurryBots(rc.Side, at)
}

// Remove marks a racer whom the host has put out.
func (r *Race) Remove(rc *Racer, now int64) {
	rc.Removed = true
	r.news = News{Since: min(r.news.Since, now), Stopped: true}
}

// End has time run out now.
func (r *Race) End(now int64) { r.EndsAt, r.CutShort = min(r.Deadline(), now), true }

// EndBy has a race of one run out of time at an instant, or at its time limit if that is sooner. It replaces any earlier such instant.
func (r *Race) EndBy(at int64) {
	if r.CutShort {
		return
	}
	if r.EndsAt = max(at, r.StartsAt+second); r.Settings.TimeLimitMs != nil {
		r.EndsAt = min(r.EndsAt, r.StartsAt+*r.Settings.TimeLimitMs)
	}
}

func (r *Race) stop(side *Side, status protocol.Status, at int64) {
	side.status, side.timeMs = status, r.Elapsed(at)
	r.common.stopped = append(r.common.stopped, side)
	if side.Racers[0].Team != 0 {
		side.timeMs = max(side.timeMs, side.lastAt())
	}
	r.news = News{Since: min(r.news.Since, at), Stopped: true}
	if r.Solo || side.ghost != nil {
		return
	}
	if status == protocol.Finished {
		// Later finishers took longer, so only the first can bring the end nearer.
		r.EndsAt = min(r.EndsAt, at+max(side.timeMs, leastChase))
	}
	r.hurryBots(side, at)
}

// hurryBots brings the end near if the last person to stop was on that side.
func (r *Race) hurryBots(side *Side, at int64) {
	person := func(rc *Racer) bool { return !rc.Bot }
	livePerson := func(rc *Racer) bool { return rc.Live() && !rc.Bot }
	if slices.ContainsFunc(side.Racers, person) && !r.Over() && !slices.ContainsFunc(r.Racers, livePerson) {
		r.EndsAt = min(r.EndsAt, at+botsChase)
	}
}

// TakeNews returns what has happened since it was last called.
func (r *Race) TakeNews() (news News) {
	news, r.news = r.news, News{Since: Never}
	return news
}

// Over reports whether nobody is left to wait for. Nobody waits for a ghost.
func (r *Race) Over() bool { return !slices.ContainsFunc(r.Racers, (*Racer).Live) }

// Elapsed is the time on the race's clock at an instant.
func (r *Race) Elapsed(now int64) int64 {
	if r.StartsAt == 0 {
		return 0
	}
	return max(now-r.StartsAt, 0)
}

// instant turns a time on the race's clock into one on the server's, and keeps 0 for none.
func (r *Race) instant(elapsed int64) int64 {
	if elapsed == 0 {
		return 0
	}
	return r.StartsAt + elapsed
}

// Deadline is when time runs out, or [Never].
func (r *Race) Deadline() int64 {
	if r.EndsAt == 0 {
		return Never
	}
	return r.EndsAt
}

// PutOff moves the start and the end, so that the clock has stood for that long.
func (r *Race) PutOff(by int64) {
	if r.StartsAt != 0 {
		r.StartsAt += by
	}
	if r.EndsAt != 0 {
		r.EndsAt += by
	}
}

// Interrupt marks a race whose racers may have had time to think for free.
func (r *Race) Interrupt() { r.Interrupted = true }
