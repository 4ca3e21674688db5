package room

import (
	"errors"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// maxMoves bounds one racer's log: three for each cell of the largest board.
const maxMoves = 30_000

func (j *judge) move(req Request, body *protocol.Move) *protocol.Error {
	ro := j.round
	if ro != nil && body.Round != ro.number {
		return protocol.Errorf(protocol.WrongRound, "this move is for round %d, but the room is at round %d", body.Round, ro.number)
	}
	if body.N < 1 {
		return protocol.Errorf(protocol.BadMessage, "n cannot be %d: moves are counted from 1", body.N)
	}
	if rc := ro.racer(req.Player); rc != nil && body.N <= rc.N() {
		j.reply(req.Sender, ro.answer(rc))
		return nil
	}
	rc, err := j.activeRacer(req.Player)
	if err != nil {
		return err
	}
	if expected := rc.N() + 1; body.N > expected {
		err := protocol.Errorf(protocol.OutOfOrder, "move %d came before move %d", body.N, expected)
		err.Expected = expected
		return err
	}
	if rc.N() >= maxMoves {
		return protocol.Errorf(protocol.TooManyMoves, "a round takes at most %d moves from one racer: resign to end yours", maxMoves)
	}
	return j.play(req, rc, body)
}

// activeRacer returns the player's racer, or why they cannot play now.
func (j *judge) activeRacer(player string) (*race.Racer, *protocol.Error) {
	rc := j.round.racer(player)
	switch {
	case j.phase() == protocol.PhaseLobby, j.phase() == protocol.PhaseCountdown:
		return nil, protocol.Errorf(protocol.NotPlaying, "the round has not started")
	case rc == nil:
		return nil, protocol.Errorf(protocol.NotAllowed, "you are watching this round, not racing in it")
	case rc.Status() != protocol.Playing:
		return nil, protocol.Errorf(protocol.NotPlaying, "your round is over: your status is %s", rc.Status())
	case j.round.firstClick != nil:
		return nil, protocol.Errorf(protocol.NotPlaying, "the board is still being laid")
	}
	return rc, nil
}

func (j *judge) play(req Request, rc *race.Racer, move *protocol.Move) *protocol.Error {
	switch err := j.round.Move(rc, engine.Move{Action: move.Action, Cell: move.Cell, Mark: move.Mark}, move.Seen, j.now); {
	case errors.Is(err, engine.ErrNeedsPuzzle):
		j.awaitBoard(req, move.Cell)
	case err != nil:
		return protocol.Errorf(protocol.IllegalMove, "%v", err)
	default:
		j.reply(req.Sender, j.round.answer(rc))
		if j.hearRace(); rc.Team != 0 {
			j.relayDue(j.now)
		}
		riding, book := &j.round.riding, j.round.book(rc)
		if book.movedAt = j.now; len(j.roster.byConn) == 1 && j.progressAt != never { // with nobody else to tell, it need not wait for the tick
			j.progressAt, riding.urgent = never, false
			riding.renew(j.round.Progress())
			riding.others = riding.latest // whoever comes later begins with a snapshot
		}
		if book.sent != riding.latest {
			j.out.Sends = append(j.out.Sends, Send{To: req.Conn, Messages: riding.pay(nil, &book.sent)})
		}
	}
	return nil
}

// answer tells a mover where they stand.
func (ro *round) answer(rc *race.Racer) *protocol.Moved {
	moved := ro.Answer(rc)
	moved.Durable = new(ro.book(rc).durable)
	return moved
}

func (j *judge) resign(req Request) *protocol.Error {
	rc, err := j.activeRacer(req.Player)
	if err != nil {
		return err
	}
	if j.round.Puzzle == nil {
		j.awaitBoard(req, engine.AnyStart) // the result needs a puzzle to show
		return nil
	}
	j.round.GiveUp(rc, protocol.Resigned, j.now)
	j.reply(req.Sender, &protocol.OK{})
	return nil
}
