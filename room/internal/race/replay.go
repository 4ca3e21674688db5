package race

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A Recording is a stored result with its puzzle rebuilt. It is given one racer's moves at a time.
type Recording struct {
	*protocol.Result
	recipe engine.Recipe
	puzzle engine.Puzzle
}

// Rebuild makes a result's puzzle again.
func Rebuild(games engine.Games, result *protocol.Result) (Recording, error) {
	if result.Challenge == "" {
		return Recording{}, errors.New("it has no challenge code; a daily puzzle gets one when its day is over")
	}
	recipe, err := games.Challenge(result.Challenge, result.Settings.Puzzle)
	if err != nil {
		return Recording{}, err
	}
	puzzle, err := recipe.Generate()
	return Recording{result, recipe, puzzle}, err
}

// opening is the move that was made for a racer, if any. A ghost's is in its log.
func (rec Recording) opening(standing protocol.Standing) *engine.Move {
	if standing.Ghost {
		return nil
	}
	return rec.Start
}

// rerun plays one racer's log again. It calls after once before the first move, and after each.
func (rec Recording) rerun(standing protocol.Standing, moves []protocol.TimedMove, after func(*Side)) (*Racer, error) {
	side := &Side{board: rec.puzzle.NewBoard(), onMine: rec.Settings.OnMine, status: protocol.Playing}
	rc := &Racer{Side: side, hints: standing.Hints}
	if standing.Ghost {
		side.onMine = ghostRule(standing.Status)
	}
	if rec.opening(standing) != nil {
		side.board = engine.OpenedBoard(rec.puzzle)
		side.pay(0, 0)
	}
	after(side)
	last := int64(0)
	for i, move := range moves {
		if side.status != protocol.Playing {
			return nil, fmt.Errorf("move %d comes after the racer was %s", i+1, side.status)
		}
		if move.At < last {
			return nil, fmt.Errorf("move %d is timed %d ms, before %d ms", i+1, move.At, last)
		}
		if err := rc.take(move.Move, move.At); err != nil {
			return nil, fmt.Errorf("move %d cannot be played: %w", i+1, err)
		}
		if frozen := side.log[i].Frozen; frozen != move.Frozen {
			return nil, fmt.Errorf("move %d is logged with frozen %v, but the penalties make it %v", i+1, move.Frozen, frozen)
		}
		last = move.At
		after(side)
	}
	return rc, nil
}

// Track works out what each of a racer's moves did to their board.
func (rec Recording) Track(standing protocol.Standing, moves []protocol.TimedMove) (track protocol.Track, err error) {
	_, err = rec.rerun(standing, moves, func(side *Side) {
		if len(side.log) == 0 {
			track = protocol.Track{View: side.board.View(), Progress: side.board.Progress(), Frames: []protocol.Frame{}}
		} else if change := side.board.Change(); change != nil {
			track.Frames = append(track.Frames, protocol.Frame{At: side.log[len(side.log)-1].At, Progress: side.board.Progress(), Change: change})
		}
	})
	return track, err
}

// Review has the game say how one racer's run went.
func (rec Recording) Review(standing protocol.Standing, moves []protocol.TimedMove) json.RawMessage {
	run := engine.Run{TimeMs: standing.TimeMs}
	if opening := rec.opening(standing); opening != nil {
		run.Moves = append(run.Moves, *opening)
	}
	for _, move := range moves {
		if !move.Frozen {
			run.Moves = append(run.Moves, move.Move)
		}
	}
	return rec.puzzle.Review(run)
}
