package room

import (
	"errors"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// maxMoves bounds one racer's log: three for each cell of the largest board.
const maxMoves = 30_000

func (r *Room) move(req Request, body *protocol.Move) *protocol.Error {
	ro := r.round
	if ro != nil && body.Round != ro.number {
		return protocol.Errorf(protocol.WrongRound, "this move is for round %d, but the room is at round %d", body.Round, ro.number)
	}
	if body.N < 1 {
		return protocol.Errorf(protocol.BadMessage, "n cannot be %d: moves are counted from 1", body.N)
	}
	if rc := ro.racer(req.Player); rc != nil && body.N <= len(rc.log) {
		r.reply(req.Sender, r.answer(rc))
		return nil
	}
	rc, err := r.activeRacer(req.Player)
	if err != nil {
		return err
	}
	if expected := len(rc.log) + 1; body.N > expected {
		err := protocol.Errorf(protocol.OutOfOrder, "move %d came before move %d", body.N, expected)
		err.Expected = expected
		return err
	}
	if len(rc.log) >= maxMoves {
		return protocol.Errorf(protocol.TooManyMoves, "a round takes at most %d moves from one racer: resign to end yours", maxMoves)
	}
	return r.play(req, rc, engine.Move{Action: body.Action, Cell: body.Cell, Mark: body.Mark})
}

// activeRacer returns the player's racer, or why they cannot play now.
func (r *Room) activeRacer(player string) (*racer, *protocol.Error) {
	rc := r.round.racer(player)
	switch {
	case r.phase() == protocol.PhaseLobby, r.phase() == protocol.PhaseCountdown:
		return nil, protocol.Errorf(protocol.NotPlaying, "the round has not started")
	case rc == nil:
		return nil, protocol.Errorf(protocol.NotAllowed, "you are watching this round, not racing in it")
	case rc.status != protocol.Playing:
		return nil, protocol.Errorf(protocol.NotPlaying, "your round is over: your status is %s", rc.status)
	case r.round.held != nil:
		return nil, protocol.Errorf(protocol.NotPlaying, "the board is still being laid")
	}
	return rc, nil
}

func (r *Room) play(req Request, rc *racer, move engine.Move) *protocol.Error {
	switch err := r.judge(rc, move, r.round.elapsed(r.now)); {
	case errors.Is(err, engine.ErrNeedsPuzzle):
		r.hold(req, move.Cell)
	case err != nil:
		return protocol.Errorf(protocol.IllegalMove, "%v", err)
	default:
		moved := r.answer(rc)
		moved.Change = rc.board.Change()
		r.reply(req.Sender, moved)
		if len(r.byConn) == 1 && r.progressAt != never {
			r.progressAt = r.now // with nobody else to tell, it shares the answer's frame
		}
	}
	return nil
}

// judge has a racer take a move, and notes what it means for the round.
func (r *Room) judge(rc *racer, move engine.Move, at int64) error {
	ro, steps := r.round, rc.steps
	if err := rc.take(move, at); err != nil {
		return err
	}
	if rc.steps != steps {
		ro.events++
		rc.arrival = ro.events
		r.progressDue(ro.startsAt + at)
	}
	if rc.status != protocol.Playing {
		r.stop(rc, rc.status, ro.startsAt+at)
	}
	return nil
}

// answer tells a mover where they stand.
func (r *Room) answer(rc *racer) *protocol.Moved {
	return &protocol.Moved{
		Player: rc.player, N: len(rc.log), Status: rc.status, Progress: rc.board.Progress(),
		FrozenUntil: r.round.instant(rc.thawsAt), Durable: new(rc.durable),
	}
}

func (r *Room) resign(req Request) *protocol.Error {
	rc, err := r.activeRacer(req.Player)
	if err != nil {
		return err
	}
	if r.round.puzzle == nil {
		r.hold(req, engine.AnyStart) // the result needs a puzzle to show
		return nil
	}
	r.stop(rc, protocol.Resigned, r.now)
	r.reply(req.Sender, &protocol.OK{})
	return nil
}
