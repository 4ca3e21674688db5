package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A firstClick is the request that picked a solo board's start cell. It waits, with the
// clock not yet running, while the puzzle is made. Its coming is written first, so after a crash it is known whether the board can have been seen.
type firstClick struct {
	request Request
	ticket  int
}

func (j *judge) awaitBoard(req Request, start int) {
	ro := j.round
	ro.firstClick = &firstClick{req, j.newTicket()}
	ro.clicked, j.stale, j.out.Sync = true, true, true
	j.out.Jobs = append(j.out.Jobs, dealRecipe(ro.firstClick.ticket, engine.Recipe{Variant: ro.Variant, Seed: ro.Seed, Start: start}))
}

// layBoard starts the clock, and takes up the request that has waited.
func (j *judge) layBoard(d dealt) {
	ro, req := j.round, j.round.firstClick.request
	ro.firstClick = nil
	if d.err != nil {
		j.reply(req.Sender, protocol.Errorf(protocol.BadSettings, "%v", d.err))
		return
	}
	ro.Lay(d.puzzle, j.now)
	j.stale = true
	reply := len(j.out.Sends)
	var err *protocol.Error
	if move, ok := req.Body.(*protocol.Move); ok {
		err = j.move(req, move)
	} else {
		err = j.resign(req)
	}
	if err != nil {
		j.reply(req.Sender, err)
	}
	if moved, ok := j.out.Sends[reply].Messages[0].(*protocol.Moved); ok {
		moved.StartsAt = ro.StartsAt
	}
}
