package room

import "github.com/flagrace/flagrace/protocol"

// Whose boards a member is sent is decided in this file and in relay.go.

// A feed builds what each member is sent, and sends it on the tick. It changes nothing of the room but its record of who has been told what.
type feed struct {
	*output
	code     string
	spec     *Spec
	plan     *plan
	judge    *judge
	seating  *seating
	chat     *chat
	audience *audience
}

func (f *feed) snapshot(m *member) *protocol.Room {
	room := &protocol.Room{Code: f.code, Solo: f.spec.Solo, Phase: f.judge.phase(), Roster: f.rosterView(), Started: f.started(m), Chat: f.chat.heard(f.judge.round.listener(m), (*talk).all)}
	room.Cheers = f.judge.round.cheersFor(m)
	if room.Phase == protocol.PhaseEnded {
		room.Ended = &f.judge.round.result.Ended
	}
	return room
}

func (f *feed) rosterView() protocol.Roster {
	next := f.plan.nextRules().settings
	view := protocol.Roster{
		Settings: f.plan.rules.settings, Challenged: f.plan.rules.challenge != nil, Members: []protocol.Member{}, Spectators: len(f.seating.spectators),
		Quick: f.spec.Start == WhenMet, Listed: f.seating.listed, Locked: f.seating.locked, Password: f.seating.password != "",
		Public: f.seating.isPublic(), Audience: f.seating.audience, Owner: f.seating.owner, May: f.seating.powers(),
		Admit: f.seating.byAdmission, ChatOff: f.chat.off, Classroom: f.seating.classroom, Filter: f.seating.filter, Paused: f.plan.series.paused,
		Scores: f.plan.series.scores, Tally: f.plan.tally, Next: protocol.Pick{Game: next.Game, Puzzle: next.Puzzle}, NextAt: f.plan.nextAt,
		Match: f.matchView(), Event: f.plan.series.event, Queue: f.spec.Queue, Group: f.plan.group(f.spec), Kept: f.plan.kept.Name,
	}
	if f.plan.order != nil {
		view.Event = f.plan.order.Event
	}
	if f.judge.phase() == protocol.PhasePlaying { // these two can move on during a round, for the next
		view.Settings.Watch, view.Settings.Hints = f.judge.round.rules.settings.Watch, f.judge.round.rules.settings.Hints
	}
	if ghost := f.plan.rules.Ghost; ghost != nil {
		run := ghost.Standing
		view.Ghost = &protocol.Racer{
			Player: ghost.Player, Name: run.Name, Status: run.Status, Progress: run.Progress, TimeMs: run.TimeMs, Ghost: true, Assisted: run.Assisted,
		}
	}
	if f.seating.host != nil {
		view.Host = f.seating.host.player
	}
	for _, k := range f.seating.knocks {
		view.Knocks = append(view.Knocks, k.Knock)
	}
	for _, m := range f.seating.named() {
		view.Members = append(view.Members, protocol.Member{
			Player: m.player, Name: m.name, Role: m.role, Away: m.away(), Ready: m.ready, Seat: m.seat, Team: m.team,
			Muted: f.seating.passes[m.player].Muted && m != f.seating.host, Bot: m.bot, Strength: m.strength,
		})
	}
	return view
}

// started describes the latest round as one member may see it.
func (f *feed) started(m *member) protocol.Started {
	view := protocol.Started{Round: f.plan.rounds, Racers: []protocol.Racer{}, Boards: map[string]protocol.Board{}}
	ro := f.judge.round
	if ro == nil {
		return view
	}
	view.Game, view.Category, view.Commitment = ro.rules.settings.Game, ro.rules.variant.Category(), ro.Seed.Commitment()
	view.Play = ro.Settings.Play
	view.StartsAt, view.EndsAt, view.Interrupted, view.CutShort = ro.StartsAt, ro.EndsAt, ro.Interrupted, ro.CutShort
	if daily := ro.rules.Daily; daily != nil {
		view.Daily, view.Practice = daily.Date, daily.Practice
	}
	own := ro.racer(m.player)
	if own != nil {
		ro.book(own).watching, ro.book(own).sent = !own.Live(), ro.riding.latest
		own.WantsAhead = m.ahead
	}
	watches := ro.watches(m)
	if watches {
		ro.catchUp(f.now)
		if len(ro.queued) > 0 {
			ro.covered[m] = len(ro.queued)
			f.watchDue(f.now)
		}
	}
	for _, rc := range ro.Racers {
		view.Racers = append(view.Racers, ro.Public(rc))
		switch {
		case rc == own:
			view.Boards[rc.Player] = ro.OwnBoard(rc)
		case ro.phase == protocol.PhaseEnded && !ro.sealed:
			view.Boards[rc.Player] = ro.Board(rc)
		case watches && !ro.Fair() && rc == rc.Side.Racers[0] && (own == nil || own.Side != rc.Side):
			view.Boards[rc.Player] = ro.ShownBoard(rc.Side)
		}
	}
	if watches && ro.Fair() && ro.phase == protocol.PhasePlaying {
		view.Boards[protocol.Common] = ro.CommonBoard()
	}
	return view
}

// showRivalsToThoseDone sends racers who have just stopped the boards that they may now watch.
func (f *feed) showRivalsToThoseDone() {
	if !f.judge.racing() {
		return
	}
	for _, rc := range f.judge.round.Racers {
		if rc.Status() == protocol.Playing || f.judge.round.book(rc).watching {
			continue
		}
		if m := f.seating.byPlayer[rc.Player]; m != nil && !m.away() {
			f.reply(Sender{Conn: m.conn}, f.snapshot(m))
		}
	}
}
