package race

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// Verify checks a result against itself, and says where it first differs.
func Verify(games engine.Games, result *protocol.Result) error {
	rec, err := Rebuild(games, result)
	if err != nil {
		return err
	}
	if result.Moves == nil {
		return errors.New("it has no moves; a server may delete those of old results")
	}
	if err := rec.verifyPuzzle(); err != nil {
		return err
	}
	var ahead *Side
	seen := map[string]bool{}
	for i, standing := range result.Standings {
		side, err := rec.verifyRun(standing)
		switch {
		case err != nil:
		case seen[standing.Player]:
			err = errors.New("the racer is listed twice")
		case standing.Rank != i+1:
			err = fmt.Errorf("the rank should be %d", i+1)
		case ahead != nil && (side.board.Progress() > ahead.board.Progress() ||
			side.board.Progress() == ahead.board.Progress() && side.reachedAt < ahead.reachedAt):
			err = errors.New("the moves put this racer ahead of the one before")
		}
		if err != nil {
			return fmt.Errorf("%.40q at rank %d: %w", standing.Name, standing.Rank, err)
		}
		ahead, seen[standing.Player] = side, true
	}
	for player := range result.Moves {
		if !seen[player] {
			return fmt.Errorf("player %.40q has moves but no standing", player)
		}
	}
	if ahead == nil {
		return errors.New("it has no standings")
	}
	return nil
}

func (rec Recording) verifyPuzzle() error {
	seed, err := engine.ParseSeed(rec.Seed)
	opening, _ := rec.puzzle.Opening()
	switch {
	case err != nil:
		return err
	case seed.Commitment() != rec.Commitment:
		return fmt.Errorf("the seed's hash is %s, not the commitment %.64q", seed.Commitment(), rec.Commitment)
	case seed != rec.recipe.Seed:
		return fmt.Errorf("the challenge has the seed %s, not %s", rec.recipe.Seed, seed)
	case rec.Settings.Game != rec.recipe.Game, rec.Category != rec.recipe.Variant.Category(), !sameJSON(rec.Settings.Puzzle, rec.recipe.Variant.Options()):
		return fmt.Errorf("the challenge is for %s with %s, which is not what the settings and category say", rec.recipe.Game, rec.recipe.Variant.Options())
	case !sameJSON(rec.Solution, rec.puzzle.Solution()):
		return errors.New("the solution is not the one that the seed gives")
	case rec.Start != nil && *rec.Start != opening:
		return fmt.Errorf("the start is cell %d, but the puzzle's is %d", rec.Start.Cell, opening.Cell)
	}
	return nil
}

func sameJSON(a, b json.RawMessage) bool {
	var one, other any
	return json.Unmarshal(a, &one) == nil && json.Unmarshal(b, &other) == nil && reflect.DeepEqual(one, other)
}

func (rec Recording) verifyRun(standing protocol.Standing) (*Side, error) {
	rc, err := rec.rerun(standing, rec.Moves[standing.Player], func(*Side) {})
	if err != nil {
		return nil, err
	}
	side := rc.Side
	// Resigning and running out of time are not moves, so they only have to come after the last.
	if gaveUp := standing.Status == protocol.Resigned || standing.Status == protocol.Timeout; gaveUp && side.status == protocol.Playing {
		side.status, side.timeMs = standing.Status, standing.TimeMs
		if len(side.log) > 0 {
			side.timeMs = max(side.timeMs, side.log[len(side.log)-1].At)
		}
	}
	const rounding = 1e-9
	asRun := Race{Terms: Terms{Solo: rec.Solo, Challenged: rec.Challenged, Variant: rec.recipe.Variant}, Interrupted: rec.Interrupted}
	ranked, _ := asRun.rank(rc)
	switch {
	case side.status != standing.Status || side.status == protocol.Playing:
		return nil, fmt.Errorf("the status is %.20q, but the moves leave the racer %s", standing.Status, side.status)
	case side.timeMs != standing.TimeMs:
		return nil, fmt.Errorf("the time is %d ms, but the moves give %d ms", standing.TimeMs, side.timeMs)
	case math.Abs(side.board.Progress()-standing.Progress) > rounding:
		return nil, fmt.Errorf("the progress is %v, but the moves give %v", standing.Progress, side.board.Progress())
	case side.mines != standing.Mines:
		return nil, fmt.Errorf("it counts %d mines hit, but the moves hit %d", standing.Mines, side.mines)
	case standing.Ranked && !ranked:
		return nil, errors.New("the run is marked as ranked, but does not meet the conditions")
	}
	return side, nil
}
