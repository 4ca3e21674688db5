package room

import "github.com/flagrace/flagrace/protocol"

// Everything that a member learns of other people's boards is built in this
// file and in relay.go, up from nothing.

// watches reports whether a member is sent the racers' moves during a round.
func (r *Room) watches(m *member) bool {
	rc := r.round.racer(m.player)
	return r.round != nil && r.round.rules.settings.Watch != protocol.WatchProgress && (rc == nil || rc.watching)
}

func (r *Room) snapshot(m *member) *protocol.Room {
	room := &protocol.Room{Code: r.code, Solo: r.solo, Phase: r.phase(), Roster: r.rosterView(), Started: r.started(m), Chat: r.heardBy(m)}
	if room.Phase == protocol.PhaseEnded {
		room.Ended = &r.round.result.Ended
	}
	return room
}

func (r *Room) rosterView() protocol.Roster {
	next := r.nextRules().settings
	view := protocol.Roster{
		Settings: r.rules.settings, Challenged: r.rules.challenge != nil, Members: []protocol.Member{}, Spectators: len(r.spectators),
		Quick: r.quick, Listed: r.listed, Locked: r.locked, Password: r.password != "",
		Scores: r.scores, Next: protocol.Pick{Game: next.Game, Puzzle: next.Puzzle}, NextAt: r.nextAt,
	}
	if r.phase() == protocol.PhasePlaying { // these two can move on during a round, for the next
		view.Settings.Watch, view.Settings.Hints = r.round.rules.settings.Watch, r.round.rules.settings.Hints
	}
	if ghost := r.rules.Ghost; ghost != nil {
		run := ghost.Standing
		view.Ghost = &protocol.Racer{
			Player: ghost.Player, Name: run.Name, Status: run.Status, Progress: run.Progress, TimeMs: run.TimeMs, Ghost: true, Assisted: run.Assisted,
		}
	}
	if r.host != nil {
		view.Host = r.host.player
	}
	for _, m := range r.named() {
		view.Members = append(view.Members, protocol.Member{
			Player: m.player, Name: m.name, Role: m.role, Away: m.away(), Ready: m.ready, Seat: m.seat,
			Muted: r.pass(m.player).muted, Bot: m.bot, Strength: m.strength,
		})
	}
	return view
}

// started describes the latest round as one member may see it.
func (r *Room) started(m *member) protocol.Started {
	view := protocol.Started{Round: r.rounds, Racers: []protocol.Racer{}, Boards: map[string]protocol.Board{}}
	ro := r.round
	if ro == nil {
		return view
	}
	view.Game, view.Category, view.Commitment = ro.rules.settings.Game, ro.rules.variant.Category(), ro.seed.Commitment()
	view.StartsAt, view.EndsAt, view.Interrupted = ro.startsAt, ro.endsAt, ro.interrupted
	if daily := ro.rules.Daily; daily != nil {
		view.Daily, view.Practice = daily.Date, daily.Practice
	}
	if rc := ro.racer(m.player); rc != nil {
		rc.watching = rc.status != protocol.Playing
	}
	watches := r.watches(m)
	if watches {
		ro.catchUp(r.now)
		if len(ro.relay) > 0 {
			ro.covered[m] = len(ro.relay)
			r.relayAt = min(r.relayAt, r.tickAfter(r.now))
		}
	}
	for _, rc := range ro.racers {
		public := rc.public()
		public.Name, public.Seat, public.Assisted = rc.name, rc.seat, rc.assisted(ro.rules.variant)
		view.Racers = append(view.Racers, public)
		switch {
		case rc.player == m.player, ro.phase == protocol.PhaseEnded && !ro.sealed:
			view.Boards[rc.player] = protocol.Board{
				Status: rc.status, N: len(rc.log), Progress: rc.board.Progress(), FrozenUntil: ro.instant(rc.thawsAt), View: rc.board.View(),
			}
		case watches:
			view.Boards[rc.player] = protocol.Board{
				Status: rc.shown.status, N: rc.shown.n, Progress: rc.shown.board.Progress(), FrozenUntil: ro.instant(rc.shown.thawsAt), View: rc.shown.board.View(),
			}
		}
	}
	return view
}

func (rc *racer) public() protocol.Racer {
	return protocol.Racer{
		Player: rc.player, Status: rc.status, Progress: rc.board.Progress(), TimeMs: rc.timeMs,
		Ghost: rc.ghost != nil, Bot: rc.bot, Assisted: rc.hints > 0,
	}
}

func (ro *round) progress() *protocol.Progress {
	progress := &protocol.Progress{StartsAt: ro.startsAt, EndsAt: ro.endsAt}
	for _, rc := range ro.racers {
		progress.Racers = append(progress.Racers, rc.public())
	}
	return progress
}

// showRivalsToThoseDone sends racers who have just stopped the boards that they may now watch.
func (r *Room) showRivalsToThoseDone() {
	if !r.racing() {
		return
	}
	for _, rc := range r.round.racers {
		if rc.status == protocol.Playing || rc.watching {
			continue
		}
		if m := r.byPlayer[rc.player]; m != nil && !m.away() {
			r.reply(Sender{Conn: m.conn}, r.snapshot(m))
		}
	}
}
