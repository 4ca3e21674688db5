package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A firstClick is the request that picked a solo board's start cell. It waits, with the
// clock not yet running, while the puzzle is made.
type firstClick struct {
	request Request
	ticket  int
}

func (r *Room) awaitBoard(req Request, start int) {
	ro := r.round
	ro.firstClick = &firstClick{req, r.newTicket()}
	r.out.Jobs = append(r.out.Jobs, dealRecipe(ro.firstClick.ticket, engine.Recipe{Variant: ro.Variant, Seed: ro.Seed, Start: start}))
}

// layBoard starts the clock, and takes up the request that has waited.
func (r *Room) layBoard(d dealt) {
	ro, req := r.round, r.round.firstClick.request
	ro.firstClick = nil
	if d.err != nil {
		r.reply(req.Sender, protocol.Errorf(protocol.BadSettings, "%v", d.err))
		return
	}
	ro.Lay(d.puzzle, r.now)
	r.stale = true
	reply := len(r.out.Sends)
	if err := r.request(req); err != nil {
		r.reply(req.Sender, err)
	}
	if moved, ok := r.out.Sends[reply].Messages[0].(*protocol.Moved); ok {
		moved.StartsAt = ro.StartsAt
	}
}
