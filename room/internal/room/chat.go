package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// KeptLines is how much of the talk a snapshot holds.
	KeptLines = 30
	// A member may say chatBurst lines at once, and then one each chatEvery.
	chatBurst = 5
	chatEvery = second
	// linesPerTick bounds what a whole crowd can say.
	linesPerTick = 10
)

// A talk is the latest lines, of which the last few wait for the tick.
type talk struct {
	lines  []protocol.Line
	unsent int
}

func (t *talk) add(line protocol.Line) {
	t.lines = append(t.lines[max(len(t.lines)+1-KeptLines, 0):], line)
	t.unsent++
}

func (t *talk) news() []protocol.Line { return t.lines[len(t.lines)-t.unsent:] }

// A chat keeps what is said during a round by those who are not racing apart,
// since they may have seen the boards. What a team says among itself ends with the round.
type chat struct {
	open, sidelines talk
	teams           [1 + MaxTeams]talk
	// off lets only the host speak.
	off bool
}

func (c *chat) talks() []*talk {
	all := []*talk{&c.open, &c.sidelines}
	for i := range c.teams {
		all = append(all, &c.teams[i])
	}
	return all
}

// A listener is what decides which lines a member is sent.
type listener struct {
	racing bool
	team   int
}

func (ro *round) listener(m *member) listener {
	if rc := ro.racer(m.player); rc != nil {
		return listener{rc.Live(), rc.Team}
	}
	return listener{}
}

func inOrder(parts ...[]protocol.Line) []protocol.Line {
	lines := slices.Concat(parts...)
	slices.SortFunc(lines, func(a, b protocol.Line) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Player, b.Player)) })
	return lines[max(len(lines)-KeptLines, 0):]
}

func (r *Room) say(m *member, said *protocol.Chat) *protocol.Error {
	pass, into, as, line := r.seating.passes[m.player], &r.chat.open, r.judge.round.listener(m), protocol.Line{Player: m.player, Name: m.name, Seat: m.seat, Text: said.Text}
	if said.Team {
		into, line.Team = &r.chat.teams[as.team], as.team
	} else if r.judge.phase() == protocol.PhasePlaying && !as.racing {
		into = &r.chat.sidelines
	}
	switch {
	case said.Text == "":
		return protocol.Errorf(protocol.BadMessage, "there is nothing to say: text is empty")
	case m.anonymous:
		return protocol.Errorf(protocol.NotAllowed, "you have joined anonymously: cheer, or leave and join under your name")
	case said.Team && (as.team == 0 || !as.racing):
		return protocol.Errorf(protocol.NotAllowed, "a team's chat is for those who are playing on its board")
	case r.chat.off && (m != r.seating.host || r.seating.classroom && m.player != r.seating.owner):
		return &protocol.Error{Code: protocol.Muted, Reason: "chat_off", Message: "the host has turned chat off"}
	case pass.Muted && m != r.seating.host:
		return protocol.Errorf(protocol.Muted, "the host has muted you")
	case pass.talkedUntil >= r.now+chatBurst*chatEvery, into.unsent >= linesPerTick:
		return protocol.Errorf(protocol.RateLimited, "too many lines: wait a second, then say it again")
	}
	pass.talkedUntil, pass.saidAt = max(pass.talkedUntil, r.now)+chatEvery, max(pass.saidAt+1, r.now)
	line.At = pass.saidAt
	into.add(line)
	r.chatAt = min(r.chatAt, r.tickAfter(r.now))
	return nil
}

// heard is the part of each talk that a listener may see, in order.
func (c *chat) heard(as listener, part func(*talk) []protocol.Line) []protocol.Line {
	if as.racing {
		return inOrder(part(&c.open), part(&c.teams[as.team]))
	}
	return inOrder(part(&c.open), part(&c.teams[as.team]), part(&c.sidelines))
}

func (t *talk) all() []protocol.Line { return t.lines }

// news returns a message with the lines that a listener has not been sent, if there are any.
func (c *chat) news(as listener) []protocol.Message {
	if lines := c.heard(as, (*talk).news); len(lines) > 0 {
		return []protocol.Message{&protocol.Said{Lines: lines}}
	}
	return nil
}

func (c *chat) sent() {
	for _, t := range c.talks() {
		t.unsent = 0
	}
}

// openSidelines is for the end of a round, whose snapshots carry all the talk.
func (c *chat) openSidelines() {
	*c = chat{open: talk{lines: inOrder(c.open.lines, c.sidelines.lines)}, off: c.off}
}

// Lines that have been sent are shared, so these two make new ones.

func (c *chat) rename(player, name string) {
	for _, t := range c.talks() {
		t.lines = slices.Clone(t.lines)
		for i := range t.lines {
			if t.lines[i].Player == player {
				t.lines[i].Name = name
			}
		}
	}
}

func (c *chat) erase(player string) {
	theirs := func(line protocol.Line) bool { return line.Player == player }
	for _, t := range c.talks() {
		t.unsent = len(slices.DeleteFunc(slices.Clone(t.news()), theirs))
		t.lines = slices.DeleteFunc(slices.Clone(t.lines), theirs)
	}
}
