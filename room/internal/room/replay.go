package room

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A recording is a stored result with its puzzle rebuilt.
type recording struct {
	*protocol.Result
	recipe engine.Recipe
	puzzle engine.Puzzle
}

func rebuild(games engine.Games, result *protocol.Result) (recording, error) {
	if result.Challenge == "" {
		return recording{}, errors.New("it has no challenge code; a daily puzzle gets one when its day is over")
	}
	if result.Moves == nil {
		return recording{}, errors.New("it has no moves; a server may delete those of old results")
	}
	recipe, err := games.Challenge(result.Challenge, result.Settings.Puzzle)
	if err != nil {
		return recording{}, err
	}
	puzzle, err := recipe.Generate()
	return recording{result, recipe, puzzle}, err
}

// opening is the move that was made for a racer, if any. A ghost's is in its log.
func (rec recording) opening(standing protocol.Standing) *engine.Move {
	if standing.Ghost {
		return nil
	}
	return rec.Start
}

// rerun plays one racer's log again. It calls after once before the first move, and after each.
func (rec recording) rerun(standing protocol.Standing, after func(*racer)) (*racer, error) {
	rc := &racer{board: rec.puzzle.NewBoard(), onMine: rec.Settings.OnMine, status: protocol.Playing, hints: standing.Hints}
	if standing.Ghost {
		rc.onMine = ghostRule(standing.Status)
	}
	if rec.opening(standing) != nil {
		rc.board = engine.OpenedBoard(rec.puzzle)
		rc.pay(0, 0)
	}
	after(rc)
	last := int64(0)
	for i, move := range rec.Moves[standing.Player] {
		if rc.status != protocol.Playing {
			return nil, fmt.Errorf("move %d comes after the racer was %s", i+1, rc.status)
		}
		if move.At < last {
			return nil, fmt.Errorf("move %d is timed %d ms, before %d ms", i+1, move.At, last)
		}
		if err := rc.take(move.Move, move.At); err != nil {
			return nil, fmt.Errorf("move %d cannot be played: %w", i+1, err)
		}
		if frozen := rc.log[i].Frozen; frozen != move.Frozen {
			return nil, fmt.Errorf("move %d is logged with frozen %v, but the penalties make it %v", i+1, move.Frozen, frozen)
		}
		last = move.At
		after(rc)
	}
	return rc, nil
}

// Replay works out what each move of a stored result did to its board.
func Replay(games engine.Games, result *protocol.Result) (*protocol.Replay, error) {
	rec, err := rebuild(games, result)
	if err != nil {
		return nil, err
	}
	replay := &protocol.Replay{Result: *result, Tracks: map[string]protocol.Track{}}
	replay.Result.Moves = nil
	for _, standing := range result.Standings {
		var track protocol.Track
		_, err := rec.rerun(standing, func(rc *racer) {
			if len(rc.log) == 0 {
				track = protocol.Track{View: rc.board.View(), Progress: rc.board.Progress(), Frames: []protocol.Frame{}}
			} else if change := rc.board.Change(); change != nil {
				track.Frames = append(track.Frames, protocol.Frame{At: rc.log[len(rc.log)-1].At, Progress: rc.board.Progress(), Change: change})
			}
		})
		if err != nil {
			return nil, err
		}
		replay.Tracks[standing.Player] = track
	}
	return replay, nil
}

// Review has the game say how one racer's run went.
func Review(games engine.Games, result *protocol.Result, standing protocol.Standing) (json.RawMessage, error) {
	rec, err := rebuild(games, result)
	if err != nil {
		return nil, err
	}
	run := engine.Run{TimeMs: standing.TimeMs}
	if opening := rec.opening(standing); opening != nil {
		run.Moves = append(run.Moves, *opening)
	}
	for _, move := range result.Moves[standing.Player] {
		if !move.Frozen {
			run.Moves = append(run.Moves, move.Move)
		}
	}
	return rec.puzzle.Review(run), nil
}
