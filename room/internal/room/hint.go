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

// askHint is told whether the room's rules allow hints. The round's own must too.
func (j *judge) askHint(req Request, allowed bool) *protocol.Error {
	if !allowed || j.racing() && !*j.round.rules.settings.Hints {
		return protocol.Errorf(protocol.NotAllowed, "hints are off in this room")
	}
	rc, err := j.activeRacer(req.Player)
	if err != nil {
		return err
	}
	find, ok := j.round.Hint(rc, j.now)
	if !ok {
		return protocol.Errorf(protocol.NotAllowed, "this game has no hints")
	}
	number := j.round.number
	j.out.Jobs = append(j.out.Jobs, func(func() engine.Seed) Command { return hinted{req.Sender, number, find()} })
	return nil
}

func (j *judge) onHinted(h hinted) {
	if j.round == nil || j.round.number != h.round {
		j.reply(h.to, protocol.Errorf(protocol.WrongRound, "round %d was over before its hint was ready", h.round))
		return
	}
	j.reply(h.to, (*protocol.Hint)(&h.hint))
}
