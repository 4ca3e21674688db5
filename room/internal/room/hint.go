package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// hinted answers a job that asked for a hint.
type hinted struct {
	to    Sender
	round int
	hint  engine.Hint
}

func (r *Room) askHint(req Request) *protocol.Error {
	if !*r.rules.settings.Hints || r.racing() && !*r.round.rules.settings.Hints {
		return protocol.Errorf(protocol.NotAllowed, "hints are off in this room")
	}
	rc, err := r.activeRacer(req.Player)
	if err != nil {
		return err
	}
	find, ok := r.round.Hint(rc, r.now)
	if !ok {
		return protocol.Errorf(protocol.NotAllowed, "this game has no hints")
	}
	number := r.round.number
	r.out.Jobs = append(r.out.Jobs, func(func() engine.Seed) Command { return hinted{req.Sender, number, find()} })
	return nil
}

func (r *Room) onHinted(h hinted) {
	if r.round == nil || r.round.number != h.round {
		r.reply(h.to, protocol.Errorf(protocol.WrongRound, "round %d was over before its hint was ready", h.round))
		return
	}
	r.reply(h.to, (*protocol.Hint)(&h.hint))
}
