package race

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A Recording is a stored result with its puzzle rebuilt. It is given one side's moves at a time.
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

// A Lineup is the standings of those who shared one board, with their moves by player.
type Lineup struct {
	Standings []protocol.Standing
	Moves     map[string][]protocol.TimedMove
}

// Sides groups standings by board, in the order of the first of each.
func Sides(standings []protocol.Standing) (sides [][]protocol.Standing) {
	for _, standing := range standings {
		if i := slices.IndexFunc(sides, func(side []protocol.Standing) bool { return standing.Team != 0 && side[0].Team == standing.Team }); i >= 0 {
			sides[i] = append(sides[i], standing)
		} else {
			sides = append(sides, []protocol.Standing{standing})
		}
	}
	return sides
}

// opening is the move that was made for a side, if any. A ghost's is in its log.
func (rec Recording) opening(lineup Lineup) *engine.Move {
	if lineup.Standings[0].Ghost {
		return nil
	}
	return rec.Start
}

// side returns a side on which no move has been made, and its moves in order.
func (rec Recording) side(lineup Lineup) (*Side, iter.Seq2[*Racer, protocol.TimedMove]) {
	side := &Side{board: rec.puzzle.NewBoard(), onMine: rec.Settings.OnMine, lives: rec.Settings.Lives, status: protocol.Playing}
	for _, standing := range lineup.Standings {
		side.Racers = append(side.Racers, &Racer{Entrant: Entrant{Player: standing.Player, Team: standing.Team}, Side: side, hints: standing.Hints})
	}
	if first := lineup.Standings[0]; first.Ghost {
		side.onMine = ghostRule(first.Status)
	}
	if rec.opening(lineup) != nil {
		side.board = engine.OpenedBoard(rec.puzzle)
		side.pay(0, 0)
	}
	return side, inOrder(side.Racers, func(rc *Racer) []protocol.TimedMove { return lineup.Moves[rc.Player] })
}

// rerun plays a side's moves again. It calls after once before the first move, and after each.
func (rec Recording) rerun(lineup Lineup, after func(*Side)) (*Side, error) {
	side, moves := rec.side(lineup)
	after(side)
	for rc, move := range moves {
		n, last := len(side.log)+1, max(side.lastAt(), 0)
		switch {
		case side.status != protocol.Playing:
			return nil, fmt.Errorf("move %d comes after the racer was %s", n, side.status)
		case move.At < last:
			return nil, fmt.Errorf("move %d is timed %d ms, before %d ms", n, move.At, last)
		case move.Crossed && len(side.Racers) == 1:
			return nil, fmt.Errorf("move %d is logged as crossed, but there was no teammate", n)
		}
		if err := rc.take(move.Move, move.At, move.Crossed); err != nil {
			return nil, fmt.Errorf("move %d cannot be played: %w", n, err)
		}
		if frozen := side.log[n-1].Frozen; frozen != move.Frozen {
			return nil, fmt.Errorf("move %d is logged with frozen %v, but the penalties make it %v", n, move.Frozen, frozen)
		}
		after(side)
	}
	return side, nil
}

// Track works out what each of a side's moves did to its board.
func (rec Recording) Track(lineup Lineup) (track protocol.Track, err error) {
	_, err = rec.rerun(lineup, func(side *Side) {
		if len(side.log) == 0 {
			track = protocol.Track{View: side.board.View(), Progress: side.board.Progress(), Frames: []protocol.Frame{}}
			return
		}
		track.Moves = append(track.Moves, side.log[len(side.log)-1].TimedMove)
		if change := side.board.Change(); change != nil {
			frame := protocol.Frame{At: side.lastAt(), Progress: shortened(side.board.Progress()), Change: change, Mine: side.log[len(side.log)-1].hit}
			if by := side.log[len(side.log)-1].by; by.Team != 0 {
				frame.Player = by.Player
			}
			track.Frames = append(track.Frames, frame)
		}
	})
	return track, err
}

// paceSteps is how many parts [Race.Pace] cuts the way into.
const paceSteps = 20

// Pace returns the steps of a [protocol.Pace], for a race of one that has ended.
func (r *Race) Pace() (steps []int64) {
	result := r.Result(0)
	_, _ = Recording{Result: result, puzzle: r.Puzzle}.rerun(Lineup{result.Standings, r.Moves()}, func(side *Side) { // its own moves can be played
		for float64(len(steps)+1) <= shortened(side.board.Progress())*paceSteps {
			steps = append(steps, max(side.lastAt(), 0))
		}
	})
	return steps
}

// shortened cuts a share to four decimals, since further digits do not compress. It rounds down, so that only a finished board has 1.
func shortened(progress float64) float64 {
	const roundingError = 1e-9
	return math.Floor(progress*1e4+roundingError) / 1e4
}

// Review has the game say how a side's run went.
func (rec Recording) Review(lineup Lineup) json.RawMessage { return rec.puzzle.Review(rec.Run(lineup)) }

// Puzzle is the one that has been rebuilt.
func (rec Recording) Puzzle() engine.Puzzle { return rec.puzzle }

// Run has the moves that counted on a side's board. To have had teammates is to have had help.
func (rec Recording) Run(lineup Lineup) engine.Run {
	run := engine.Run{StartsAt: rec.StartsAt, Challenged: rec.Challenged, Assisted: len(lineup.Standings) > 1}
	var names []string
	for _, standing := range lineup.Standings {
		run.TimeMs, run.Assisted, names = max(run.TimeMs, standing.TimeMs), run.Assisted || standing.Assisted, append(names, standing.Name)
	}
	run.Name = strings.Join(names, ", ")
	if opening := rec.opening(lineup); opening != nil {
		run.Moves, run.At = append(run.Moves, *opening), append(run.At, 0)
	}
	_, moves := rec.side(lineup)
	for _, move := range moves {
		if !move.Frozen && !move.Crossed {
			run.Moves, run.At = append(run.Moves, move.Move), append(run.At, move.At)
		}
	}
	return run
}
