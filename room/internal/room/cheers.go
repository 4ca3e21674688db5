package room

import (
	"maps"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// cheerTickMs is how often the counts go out.
const cheerTickMs = second

// cheer counts against the same limit as a line of chat. The counts are not in the journal.
func (r *Room) cheer(m *member, reaction string) *protocol.Error {
	ro, pass := r.judge.round, r.seating.passes[m.player]
	switch {
	case !slices.Contains(protocol.Reactions, reaction):
		return protocol.Errorf(protocol.BadMessage, "reaction cannot be %.20q: choose one of %s", reaction, strings.Join(protocol.Reactions, " "))
	case ro == nil || ro.listener(m).racing:
		return protocol.Errorf(protocol.NotAllowed, "cheering is for those who watch a round")
	case r.chat.off || pass.Muted:
		return protocol.Errorf(protocol.Muted, "the host has turned chat off, or muted you")
	case pass.talkedUntil >= r.now+chatBurst*chatEvery:
		return protocol.Errorf(protocol.RateLimited, "too many cheers: wait a second")
	}
	if pass.talkedUntil = max(pass.talkedUntil, r.now) + chatEvery; ro.cheers == nil {
		ro.cheers = map[string]int{}
	}
	ro.cheers[reaction]++
	r.cheersAt = min(r.cheersAt, r.stepAfter(r.now, cheerTickMs))
	return nil
}

// cheersFor returns a copy, or nil for someone who races.
func (ro *round) cheersFor(m *member) map[string]int {
	if ro == nil || ro.listener(m).racing {
		return nil
	}
	return maps.Clone(ro.cheers)
}

// sendCheers is apart from the tick, so that a cheer changes nothing of what a racer is sent, or of when.
func (f *feed) sendCheers() {
	if f.now < f.cheersAt {
		return
	}
	f.cheersAt = never
	f.broadcast(func(m *member) []protocol.Message {
		if cheers := f.judge.round.cheersFor(m); cheers != nil {
			return []protocol.Message{&protocol.Cheered{Cheers: cheers}}
		}
		return nil
	})
}
