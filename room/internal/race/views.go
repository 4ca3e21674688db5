package race

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// Everything that anyone learns of a board is built in this file and in common.go, up from nothing.

// shown is a side's board as watchers know it: the log is played on it once it is
// old enough. Live watching is a delay of nothing. A watcher's snapshot comes from
// this board too, so joining late or reconnecting never gets ahead of the delay.
type shown struct {
	follower
	status protocol.Status
}

// Board is a racer's board as it is now.
func (r *Race) Board(rc *Racer) protocol.Board {
	side := rc.Side
	board := protocol.Board{Status: rc.Status(), N: rc.N(), Progress: side.board.Progress(), FrozenUntil: r.instant(side.thawsAt), View: side.board.View()}
	if rc.told != nil {
		board.Lives, board.Seen = side.livesAfter(side.mines), len(side.log)
	}
	return board
}

// ownBoard returns the board as a racer has been told of it. The previewer is nil unless they are sent faces ahead.
func (r *Race) ownBoard(rc *Racer) (engine.Board, engine.Previewer) {
	board := rc.Side.board
	if rc.told != nil {
		board = rc.told.board
	}
	if !rc.WantsAhead || !rc.Live() || r.Settings.Ahead != nil && !*r.Settings.Ahead {
		return board, nil
	}
	return board, board.Features().Ahead
}

// OwnBoard is [Race.Board] for the racer's own eyes. It holds all that the next [Race.Answer] would have told.
func (r *Race) OwnBoard(rc *Racer) protocol.Board {
	r.Answer(rc)
	board := r.Board(rc)
	if _, ahead := r.ownBoard(rc); ahead != nil {
		board.View = ahead.ViewAhead()
	}
	return board
}

// ShownBoard is a side's board as watchers know it.
func (r *Race) ShownBoard(side *Side) protocol.Board {
	s := &side.shown
	return protocol.Board{
		Status: s.status, N: s.n, Progress: s.board.Progress(), FrozenUntil: r.instant(s.thawsAt), Lives: side.livesAfter(s.mines), View: s.board.View(),
	}
}

func (s *Side) livesAfter(mines int) int { return max(s.lives-mines, 0) }

// Answer tells a racer where they stand, and how their board has changed since they were last told.
func (r *Race) Answer(rc *Racer) *protocol.Moved {
	side := rc.Side
	moved := &protocol.Moved{
		Player: rc.Player, N: rc.N(), Status: rc.Status(), Progress: side.board.Progress(), FrozenUntil: r.instant(side.thawsAt), Racer: rc.Index + 1, Steps: r.steps,
	}
	if rc.told != nil {
		rc.told.follow(side.log)
		rc.told.status, moved.Lives, moved.Seen = rc.Status(), side.livesAfter(side.mines), len(side.log)
	}
	if board, ahead := r.ownBoard(rc); ahead != nil {
		moved.Change = ahead.ChangeAhead()
	} else {
		moved.Change = board.Change()
	}
	return moved
}

// Public is what everyone may know of a racer.
func (r *Race) Public(rc *Racer) protocol.Racer {
	public := r.progressOf(rc)
	public.Name, public.Seat, public.Team = rc.Name, rc.Seat, rc.Team
	return public
}

func (r *Race) progressOf(rc *Racer) protocol.Racer {
	return protocol.Racer{
		Player: rc.Player, Status: rc.Status(), Progress: rc.Side.board.Progress(), TimeMs: rc.timeMs(),
		Ghost: rc.Side.ghost != nil, Bot: rc.Bot, Assisted: rc.assisted(r.Variant), Removed: rc.Removed,
	}
}

// Progress is what changes of that.
func (r *Race) Progress() *protocol.Progress {
	progress := &protocol.Progress{StartsAt: r.StartsAt, EndsAt: r.EndsAt, Racers: make([]protocol.Racer, len(r.Racers)), Steps: r.steps}
	for i, rc := range r.Racers {
		progress.Racers[i] = r.progressOf(rc)
	}
	return progress
}

// Delay is how far watchers run behind the racers.
func (t *Terms) Delay() int64 {
	if t.Settings.Watch == protocol.WatchDelayed {
		return *t.Settings.DelayMs
	}
	return 0
}

// exposed reports whether a racer could have seen a rival's board, in a second window.
func (r *Race) exposed() bool {
	return len(r.Sides) > 1 && !r.Solo && (r.Settings.Watch == protocol.WatchLive || r.Settings.Watch == protocol.WatchDelayed)
}

// UnshownAt is when the next thing that watchers lack may be shown, or [Never].
func (r *Race) UnshownAt() int64 {
	if r.Fair() && r.common.staleSince != Never {
		return r.StartsAt + r.common.staleSince
	}
	next := Never
	for _, side := range r.Sides {
		next = min(next, r.unshownAt(side))
	}
	return next
}

func (r *Race) unshownAt(side *Side) int64 {
	switch {
	case r.Fair(), r.Settings.Watch == protocol.WatchProgress:
		return Never
	case side.shown.n < len(side.log):
		return r.StartsAt + side.log[side.shown.n].At + r.Delay()
	case side.shown.status != side.status:
		return r.StartsAt + side.timeMs + r.Delay()
	}
	return Never
}

const (
	// ShownApart is the least time between two changes that watchers are sent of one board. It is less than
	// people take between clicks, and bounds what a program's moves cost a crowd.
	ShownApart = 40
	// longestReplayed is how overdue a move may be and still be sent by itself. Older ones go as one change.
	longestReplayed = second
)

// Show brings the watchers' boards up to an instant, and appends what has changed to a list, oldest first.
func (r *Race) Show(until int64, to []*protocol.Moved) []*protocol.Moved {
	had := len(to)
	if r.Fair() && r.Puzzle != nil && len(r.Sides) > 0 {
		if moved := r.showCommon(); moved != nil {
			to = append(to, moved)
		}
	}
	for _, side := range r.Sides {
		for first := r.unshownAt(side); first != Never && first <= until; first = r.unshownAt(side) {
			to = append(to, r.showSide(side, min(max(first+ShownApart-1, until-longestReplayed), until)))
		}
	}
	slices.SortStableFunc(to[had:], func(a, b *protocol.Moved) int { return cmp.Compare(a.At, b.At) })
	return to
}

// showSide brings one board up to an instant, as one change.
func (r *Race) showSide(side *Side, until int64) *protocol.Moved {
	s, first, at := &side.shown, side.Racers[0], int64(0)
	for next := r.unshownAt(side); next != Never && next <= until; next = r.unshownAt(side) {
		if at = next - r.StartsAt - r.Delay(); s.n == len(side.log) {
			s.status = side.status
		} else {
			s.follow(side.log[:s.n+1])
		}
	}
	return &protocol.Moved{
		Player: first.Player, N: s.n, Status: s.status, Progress: s.board.Progress(), FrozenUntil: r.instant(s.thawsAt),
		Lives: side.livesAfter(s.mines), Change: s.board.Change(), At: at, Racer: first.Index + 1, Steps: r.steps,
	}
}
