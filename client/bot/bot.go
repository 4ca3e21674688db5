// Package bot plays rounds through the Go client, at a person's pace and with a
// person's slips. It picks each move from the view that any player is sent.
package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A mind follows one board.
type mind interface {
	// see takes in a change to the view.
	see(change json.RawMessage) error
	// choose returns the next move, and how long a person would take to find it.
	choose() (engine.Move, time.Duration)
}

var minds = map[string]func(view json.RawMessage, strength protocol.Strength, random *rand.Rand) (mind, error){
	"mines": newSweeper,
	"maze":  newWalker,
}

// Rehearse has a bot play a view with no server and no waiting. play is given each move with the time that it took
// to find, and returns what that changed, if anything, and whether the game goes on.
func Rehearse(game string, view json.RawMessage, strength protocol.Strength, random *rand.Rand, play func(engine.Move, time.Duration) (change []byte, goOn bool)) error {
	if minds[game] == nil {
		return fmt.Errorf("no bot plays %s", game)
	}
	m, err := minds[game](view, strength, random)
	for goOn := true; goOn && err == nil; {
		var change []byte
		if change, goOn = play(m.choose()); change != nil {
			err = m.see(change)
		}
	}
	return err
}

// about spreads a time unevenly, as people's are: from half of it to double.
func about(random *rand.Rand, typical time.Duration) time.Duration {
	spread := random.Float64()
	return time.Duration(float64(typical) * (0.5 + 1.5*spread*spread))
}

type player struct {
	*client.Client
	strength protocol.Strength
	random   *rand.Rand
	meter    func(think func())
	// mind is nil while there is no board to play.
	mind  mind
	round int
	// shared says that teammates play on the board too.
	shared bool
	// moves is how many the server has accepted in the round.
	moves int
	move  engine.Move
	due   time.Time
}

// Play races in the room that the client has joined, given the reply to joining,
// until ctx is done or the seat is lost. It always returns an error that says which.
//
// The choosing of each move, which may run a solver, is given to meter, which calls it when the bot may use the processor.
func Play(ctx context.Context, c *client.Client, room *protocol.Room, strength protocol.Strength, meter func(think func())) error {
	if !strength.Valid() {
		return fmt.Errorf("there is no strength %q: choose easy, medium or hard", strength)
	}
	p := &player{Client: c, strength: strength, meter: meter, random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))}
	err := p.hear(ctx, room)
	for err == nil {
		err = p.step(ctx)
	}
	return err
}

// step handles the next message, or makes the next move if that is due first.
func (p *player) step(ctx context.Context) error {
	waiting := ctx
	if p.mind != nil {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, p.due)
		defer cancel()
	}
	message, err := p.Next(waiting)
	switch {
	case err == nil:
		return p.hear(ctx, message)
	case ctx.Err() != nil || waiting.Err() == nil:
		return err
	}
	moved, err := p.Move(ctx, p.move.Action, p.move.Cell)
	switch refusal, refused := errors.AsType[*protocol.Error](err); {
	case refused && (refusal.Code == protocol.RateLimited || refusal.Code == protocol.IllegalMove && p.shared):
		p.plan(0)
		return nil
	case refused, err == nil && moved.Status != protocol.Playing:
		p.mind = nil // the round is over for it; a lost seat shows in the next message
		return nil
	case err != nil:
		return err
	}
	return p.takeAnswer(ctx, moved)
}

// takeAnswer takes in the answer to a move in its place among the messages that have come meanwhile.
// On a shared board those hold teammates' moves, and changes must be seen in order.
func (p *player) takeAnswer(ctx context.Context, answer *protocol.Moved) error {
	arrived, stop := context.WithCancel(ctx)
	stop()
	var before, after []protocol.Message
	for answer.Seen > 0 {
		message, err := p.Next(arrived)
		if err != nil {
			break
		}
		if after != nil || p.follows(message, answer) {
			after = append(after, message)
		} else {
			before = append(before, message)
		}
	}
	for _, message := range slices.Concat(before, []protocol.Message{answer}, after) {
		if err := p.hear(ctx, message); err != nil {
			return err
		}
	}
	return nil
}

// follows reports whether a message is known to have been sent after the answer to a move.
func (p *player) follows(message protocol.Message, answer *protocol.Moved) bool {
	switch message := message.(type) {
	case *protocol.Moved:
		return message.Player == p.Player() && message.N >= answer.N
	case *protocol.Room:
		return message.Round != p.round || message.Boards[p.Player()].N >= answer.N
	}
	return false
}

// seeMove takes in a change to its own board. A teammate's move sends it back to the start of its thought only if it changes its mind.
func (p *player) seeMove(moved *protocol.Moved) (err error) {
	if p.mind == nil || moved.Player != p.Player() {
		return nil
	} else if moved.Status != protocol.Playing {
		p.mind = nil
		return nil
	}
	if moved.Change != nil {
		err = p.mind.see(moved.Change)
	}
	due, meant, own := p.due, p.move, moved.Durable != nil
	p.moves = moved.N
	if p.plan(moved.FrozenUntil); !own && p.move == meant && moved.FrozenUntil < p.Now().UnixMilli() {
		p.due = due
	}
	return err
}

func (p *player) plan(frozenUntil int64) {
	var thought time.Duration
	p.meter(func() { p.move, thought = p.mind.choose() })
	p.due = time.Now().Add(thought + max(time.UnixMilli(frozenUntil).Sub(p.Now()), 0))
}

func (p *player) hear(ctx context.Context, message protocol.Message) error {
	switch message := message.(type) {
	case *protocol.Error:
		return message
	case *protocol.Moved:
		return p.seeMove(message)
	case *protocol.Started:
		return p.look(message)
	case *protocol.Room:
		for _, m := range message.Members {
			if m.Player == p.Player() && !m.Ready && (message.Phase == protocol.PhaseLobby || message.Phase == protocol.PhaseEnded) {
				_ = p.Ready(ctx, true) // only a courtesy
			}
		}
		return p.look(&message.Started)
	}
	return nil
}

// look starts again from a whole board, which is how it catches up after a lost connection.
func (p *player) look(started *protocol.Started) (err error) {
	board, thinking := started.Boards[p.Player()], p.mind != nil && p.round == started.Round
	if p.round == started.Round && board.N < p.moves {
		return nil // it was sent while a move was on its way, and the reply is newer
	}
	if p.mind, p.round, p.moves = nil, started.Round, board.N; board.Status != protocol.Playing {
		return nil
	}
	p.shared = slices.ContainsFunc(started.Racers, func(r protocol.Racer) bool { return r.Team != 0 })
	newMind := minds[started.Game]
	if newMind == nil {
		return fmt.Errorf("this bot cannot play %s", started.Game)
	}
	if p.mind, err = newMind(board.View, p.strength, p.random); err != nil {
		return err
	}
	// Someone coming or going must not send it back to the start of its thought.
	due := p.due
	if p.plan(board.FrozenUntil); thinking {
		p.due = due
	}
	return nil
}
