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
	sides := map[string]*Side{}
	for _, standings := range Sides(result.Standings) {
		side, err := rec.rerun(Lineup{standings, result.Moves}, func(*Side) {})
		if err != nil {
			return fault(standings[0], err)
		}
		for i, standing := range standings {
			if err := rec.verifyRun(side.Racers[i], standing); err != nil {
				return fault(standing, err)
			}
			if sides[standing.Player] != nil {
				return fault(standing, errors.New("the racer is listed twice"))
			}
			sides[standing.Player] = side
		}
	}
	if err := verifyOrder(result.Standings, sides); err != nil {
		return err
	}
	for player := range result.Moves {
		if sides[player] == nil {
			return fmt.Errorf("player %.40q has moves but no standing", player)
		}
	}
	if len(sides) == 0 {
		return errors.New("it has no standings")
	}
	return nil
}

func fault(standing protocol.Standing, err error) error {
	return fmt.Errorf("%.40q at rank %d: %w", standing.Name, standing.Rank, err)
}

func verifyOrder(standings []protocol.Standing, sides map[string]*Side) error {
	var ahead *Side
	rank, removed := 0, false
	for _, standing := range standings {
		side := sides[standing.Player]
		if side != ahead || standing.Removed {
			rank++
		}
		switch {
		case standing.Rank != rank:
			return fault(standing, fmt.Errorf("the rank should be %d", rank))
		case removed && !standing.Removed:
			return fault(standing, errors.New("a racer who was removed is ranked ahead"))
		case ahead != nil && !standing.Removed && (side.board.Progress() > ahead.board.Progress() ||
			side.board.Progress() == ahead.board.Progress() && side.reachedAt < ahead.reachedAt):
			return fault(standing, errors.New("the moves put this racer ahead of the one before"))
		}
		ahead, removed = side, standing.Removed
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

func (rec Recording) verifyRun(rc *Racer, standing protocol.Standing) error {
	side := rc.Side
	// Resigning and running out of time are not moves, so they only have to come after the racer's last.
	gaveUp := standing.Status == protocol.Resigned || standing.Status == protocol.Timeout
	if gaveUp && (side.status == protocol.Playing || side.log != nil && side.log[len(side.log)-1].by != rc) {
		if rc.quit, rc.quitMs = standing.Status, standing.TimeMs; rc.N() > 0 {
			rc.quitMs = max(rc.quitMs, rc.Move(rc.N()-1).At)
		}
	}
	const rounding = 1e-9
	asRun := Race{Terms: Terms{Solo: rec.Solo, Challenged: rec.Challenged, Variant: rec.recipe.Variant}, Interrupted: rec.Interrupted}
	rc.Bot = standing.Bot
	ranked, _ := asRun.rank(rc)
	switch {
	case rc.Status() != standing.Status || rc.Status() == protocol.Playing:
		return fmt.Errorf("the status is %.20q, but the moves leave the racer %s", standing.Status, rc.Status())
	case rc.timeMs() != standing.TimeMs:
		return fmt.Errorf("the time is %d ms, but the moves give %d ms", standing.TimeMs, rc.timeMs())
	case math.Abs(side.board.Progress()-standing.Progress) > rounding:
		return fmt.Errorf("the progress is %v, but the moves give %v", standing.Progress, side.board.Progress())
	case rc.Team != 0 && math.Abs(rc.share-standing.Share) > rounding:
		return fmt.Errorf("the share is %v, but the moves give %v", standing.Share, rc.share)
	case rc.mines != standing.Mines:
		return fmt.Errorf("it counts %d mines hit, but the moves hit %d", standing.Mines, rc.mines)
	case standing.Ranked && !ranked:
		return errors.New("the run is marked as ranked, but does not meet the conditions")
	}
	return nil
}
