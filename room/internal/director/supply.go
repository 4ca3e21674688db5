package director

import (
	"context"
	"sync"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A supply makes the puzzles and the codes for one commit.
type supply struct {
	*Director
	ctx context.Context
	id  string
	// codes are those that it has given. They are not reserved until the commit.
	codes map[string]bool
}

// atExpenseOf has an event pay for its own puzzles.
func atExpenseOf(id string) quota.Job { return quota.Job{Lane: quota.Play, Address: "event " + id} }

func (s *supply) Puzzle(settings protocol.Settings) (challenge string, err error) {
	var puzzle engine.Puzzle
	s.Quota.Run(s.ctx, atExpenseOf(s.id), func() { puzzle, err = room.Deal(s.Games, settings, engine.NewSeed) })
	if err != nil {
		return "", protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	return puzzle.Challenge(), nil
}

func (s *supply) Room() (string, error) {
	for {
		code, refusal := s.Rooms.FreeCode()
		if refusal != nil {
			return "", refusal
		} else if !s.codes[code] {
			s.codes[code] = true
			return code, nil
		}
	}
}

// puzzles are the latest that rooms have been booked with, by event and challenge, so that each is made once and not in every room.
type puzzles struct {
	mu   sync.Mutex
	made map[[2]string]func() engine.Puzzle
}

const mostPuzzles = 256

// puzzleOf returns nil for one that cannot be made. Its rooms then try for themselves.
func (d *Director) puzzleOf(ctx context.Context, e *event.Event, challenge string) engine.Puzzle {
	p, key, options := &d.puzzles, [2]string{e.ID, challenge}, e.Settings.Puzzle
	p.mu.Lock()
	made := p.made[key]
	if made == nil {
		made = sync.OnceValue(func() (puzzle engine.Puzzle) {
			if recipe, err := d.Games.Challenge(challenge, options); err == nil {
				d.Quota.Run(ctx, atExpenseOf(key[0]), func() { puzzle, _ = recipe.Generate() })
			}
			return puzzle
		})
		if len(p.made) >= mostPuzzles {
			clear(p.made)
		}
		p.made[key] = made
	}
	p.mu.Unlock()
	return made()
}
