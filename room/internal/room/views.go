package room

import "github.com/flagrace/flagrace/protocol"

// Whose boards a member is sent is decided in this file and in relay.go.

func (r *Room) snapshot(m *member) *protocol.Room {
	room := &protocol.Room{Code: r.code, Solo: r.spec.Solo, Phase: r.phase(), Roster: r.rosterView(), Started: r.started(m), Chat: r.chat.heard(r.round.listener(m), (*talk).all)}
	if room.Phase == protocol.PhaseEnded {
		room.Ended = &r.round.result.Ended
	}
	return room
}

func (r *Room) rosterView() protocol.Roster {
	next := r.nextRules().settings
	view := protocol.Roster{
		Settings: r.rules.settings, Challenged: r.rules.challenge != nil, Members: []protocol.Member{}, Spectators: len(r.spectators),
		Quick: r.spec.Start == WhenMet, Listed: r.listed, Locked: r.locked, Password: r.password != "",
		Owner: r.owner, May: r.powers(),
		Admit: r.byAdmission, ChatOff: r.chat.off, Classroom: r.classroom, Paused: r.series.paused,
		Scores: r.series.scores, Next: protocol.Pick{Game: next.Game, Puzzle: next.Puzzle}, NextAt: r.nextAt,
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
	for _, k := range r.knocks {
		view.Knocks = append(view.Knocks, k.Knock)
	}
	for _, m := range r.named() {
		view.Members = append(view.Members, protocol.Member{
			Player: m.player, Name: m.name, Role: m.role, Away: m.away(), Ready: m.ready, Seat: m.seat, Team: m.team,
			Muted: r.passes[m.player].muted && m != r.host, Bot: m.bot, Strength: m.strength,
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
	view.Game, view.Category, view.Commitment = ro.rules.settings.Game, ro.rules.variant.Category(), ro.Seed.Commitment()
	view.StartsAt, view.EndsAt, view.Interrupted = ro.StartsAt, ro.EndsAt, ro.Interrupted
	if daily := ro.rules.Daily; daily != nil {
		view.Daily, view.Practice = daily.Date, daily.Practice
	}
	own := ro.racer(m.player)
	if own != nil {
		ro.watching[own] = !own.Live()
		delete(ro.riding.owed, own)
		ro.Answer(own) // the view holds all that it would tell
	}
	watches := ro.watches(m)
	if watches {
		ro.catchUp(r.now)
		if len(ro.queued) > 0 {
			ro.covered[m] = len(ro.queued)
			r.relayDue(r.now)
		}
	}
	for _, rc := range ro.Racers {
		view.Racers = append(view.Racers, ro.Public(rc))
		switch {
		case rc == own, ro.phase == protocol.PhaseEnded && !ro.sealed:
			view.Boards[rc.Player] = ro.Board(rc)
		case watches && rc == rc.Side.Racers[0] && (own == nil || own.Side != rc.Side):
			view.Boards[rc.Player] = ro.ShownBoard(rc.Side)
		}
	}
	return view
}

// showRivalsToThoseDone sends racers who have just stopped the boards that they may now watch.
func (r *Room) showRivalsToThoseDone() {
	if !r.racing() {
		return
	}
	for _, rc := range r.round.Racers {
		if rc.Status() == protocol.Playing || r.round.watching[rc] {
			continue
		}
		if m := r.byPlayer[rc.Player]; m != nil && !m.away() {
			r.reply(Sender{Conn: m.conn}, r.snapshot(m))
		}
	}
}
