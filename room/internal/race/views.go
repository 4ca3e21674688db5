package race

import (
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
	moved := &protocol.Moved{Player: rc.Player, N: rc.N(), Status: rc.Status(), Progress: side.board.Progress(), FrozenUntil: r.instant(side.thawsAt)}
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
	public := rc.progress()
	public.Name, public.Seat, public.Team, public.Assisted = rc.Name, rc.Seat, rc.Team, rc.assisted(r.Variant)
	return public
}

func (rc *Racer) progress() protocol.Racer {
	return protocol.Racer{
		Player: rc.Player, Status: rc.Status(), Progress: rc.Side.board.Progress(), TimeMs: rc.timeMs(),
		Ghost: rc.Side.ghost != nil, Bot: rc.Bot, Assisted: rc.hints > 0, Removed: rc.Removed,
	}
}

// Progress is what changes of that.
func (r *Race) Progress() *protocol.Progress {
	progress := &protocol.Progress{StartsAt: r.StartsAt, EndsAt: r.EndsAt, Racers: make([]protocol.Racer, len(r.Racers))}
	for i, rc := range r.Racers {
		progress.Racers[i] = rc.progress()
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

// Show brings the watchers' boards up to an instant, and appends what has changed to a list.
func (r *Race) Show(until int64, to []*protocol.Moved) []*protocol.Moved {
	if r.Fair() && r.Puzzle != nil && len(r.Sides) > 0 {
		if moved := r.showCommon(); moved != nil {
			to = append(to, moved)
		}
	}
	due := func(side *Side) bool { at := r.unshownAt(side); return at != Never && at <= until }
	for _, side := range r.Sides {
		if !due(side) {
			continue
		}
		s := &side.shown
		for due(side) {
			if s.n == len(side.log) {
				s.status = side.status
			} else {
				s.follow(side.log[:s.n+1])
			}
		}
		to = append(to, &protocol.Moved{
			Player: side.Racers[0].Player, N: s.n, Status: s.status, Progress: s.board.Progress(), FrozenUntil: r.instant(s.thawsAt),
			Lives: side.livesAfter(s.mines), Change: s.board.Change(),
		})
	}
	return to
}
