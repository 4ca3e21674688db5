package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// held is the request that picked a solo board's start cell. It waits, with the
// clock not yet running, while the puzzle is made.
type held struct {
	request Request
	ticket  int
}

func (r *Room) hold(req Request, start int) {
	ro := r.round
	ro.held = &held{req, r.newTicket()}
	r.out.Jobs = append(r.out.Jobs, dealRecipe(ro.held.ticket, engine.Recipe{Variant: ro.rules.variant, Seed: ro.seed, Start: start}))
}

// release swaps the blank board for a real one with the same marks, starts the
// clock, and takes up the held request.
func (r *Room) release(d dealt) {
	ro, req := r.round, r.round.held.request
	ro.held = nil
	if d.err != nil {
		r.reply(req.Sender, protocol.Errorf(protocol.BadSettings, "%v", d.err))
		return
	}
	ro.puzzle, ro.startsAt = d.puzzle, r.now
	for _, rc := range ro.racers {
		rc.board, rc.shown.board = ro.replayed(rc.log), ro.replayed(rc.log[:rc.shown.n])
	}
	reply := len(r.out.Sends)
	if err := r.request(req); err != nil {
		r.reply(req.Sender, err)
	}
	if moved, ok := r.out.Sends[reply].Messages[0].(*protocol.Moved); ok {
		moved.StartsAt = ro.startsAt
	}
}

// replayed returns a board on which those moves have been made and told.
func (ro *round) replayed(log []logged) engine.Board {
	board := ro.newBoard()
	replay(board, log)
	board.Change()
	return board
}

func replay(board engine.Board, log []logged) {
	for _, entry := range log {
		if !entry.Frozen {
			_, _ = board.Play(entry.Move) // it was accepted on a board in the same state
		}
	}
}
