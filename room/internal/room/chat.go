package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// keptLines is how much of the talk a snapshot holds.
	keptLines = 30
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
	t.lines = append(t.lines[max(len(t.lines)+1-keptLines, 0):], line)
	t.unsent++
}

func (t *talk) news() []protocol.Line { return t.lines[len(t.lines)-t.unsent:] }

// A chat keeps what is said during a round by those who are not racing apart,
// since they may have seen the boards.
type chat struct{ open, sidelines talk }

func inOrder(a, b []protocol.Line) []protocol.Line {
	lines := slices.Concat(a, b)
	slices.SortFunc(lines, func(a, b protocol.Line) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Player, b.Player)) })
	return lines[max(len(lines)-keptLines, 0):]
}

func (r *Room) say(m *member, text string) *protocol.Error {
	pass, into := r.passes[m.player], &r.chat.open
	if r.phase() == protocol.PhasePlaying && !r.round.isRacing(m.player) {
		into = &r.chat.sidelines
	}
	switch {
	case text == "":
		return protocol.Errorf(protocol.BadMessage, "there is nothing to say: text is empty")
	case pass.muted:
		return protocol.Errorf(protocol.Muted, "the host has muted you")
	case pass.talkedUntil >= r.now+chatBurst*chatEvery, into.unsent >= linesPerTick:
		return protocol.Errorf(protocol.RateLimited, "too many lines: wait a second, then say it again")
	}
	pass.talkedUntil, pass.saidAt = max(pass.talkedUntil, r.now)+chatEvery, max(pass.saidAt+1, r.now)
	into.add(protocol.Line{Player: m.player, Name: m.name, Seat: m.seat, At: pass.saidAt, Text: text})
	r.chatAt = min(r.chatAt, r.tickAfter(r.now))
	return nil
}

// heard is the talk that a member may see.
func (c *chat) heard(racing bool) []protocol.Line {
	if racing {
		return inOrder(c.open.lines, nil)
	}
	return inOrder(c.open.lines, c.sidelines.lines)
}

// takeNews returns the new lines for those who are racing and for the rest.
func (c *chat) takeNews() (racers, others []protocol.Message) {
	open, all := c.open.news(), inOrder(c.open.news(), c.sidelines.news())
	c.open.unsent, c.sidelines.unsent = 0, 0
	if len(open) > 0 {
		racers = append(racers, &protocol.Said{Lines: open})
	}
	if len(all) > 0 {
		others = append(others, &protocol.Said{Lines: all})
	}
	return racers, others
}

// openSidelines is for the end of a round, whose snapshots carry all the talk.
func (c *chat) openSidelines() {
	*c = chat{open: talk{lines: inOrder(c.open.lines, c.sidelines.lines)}}
}
