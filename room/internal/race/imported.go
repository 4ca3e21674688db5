package race

import (
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// ImportedPlayer is the id of the one racer in an imported run.
const ImportedPlayer = "file"

// Imported judges a run that was played elsewhere, and returns it as a solo result that is stored nowhere.
// Its first mine ends it. One that neither wins nor loses counts as resigned.
func Imported(games engine.Games, challenge string, run engine.Run) (Recording, Lineup, error) {
	rec, err := Rebuild(games, &protocol.Result{Ended: protocol.Ended{Challenge: challenge}, Solo: true, Challenged: true})
	if err != nil {
		return rec, Lineup{}, err
	}
	if len(run.At) != len(run.Moves) {
		return rec, Lineup{}, fmt.Errorf("it has %d moves and %d times", len(run.Moves), len(run.At))
	}
	rec.Settings = protocol.Settings{Game: rec.recipe.Game, Puzzle: rec.recipe.Variant.Options(), OnMine: protocol.OnMineOut}
	rec.Category, rec.Solution = rec.recipe.Variant.Category(), rec.puzzle.Solution()
	rec.Standings = []protocol.Standing{{Player: ImportedPlayer, Name: run.Name, Rank: 1}}
	moves := make([]protocol.TimedMove, len(run.Moves))
	for i, move := range run.Moves {
		moves[i] = protocol.TimedMove{At: run.At[i], Move: storable(move)}
	}
	lineup := Lineup{rec.Standings, map[string][]protocol.TimedMove{ImportedPlayer: moves}}
	side, err := rec.rerun(lineup, func(*Side) {})
	if err != nil {
		return rec, lineup, err
	}
	own := &rec.Standings[0]
	own.Status, own.TimeMs, own.Progress, own.Mines = side.status, max(side.lastAt(), 0), side.board.Progress(), side.mines
	if own.Status == protocol.Playing {
		own.Status = protocol.Resigned
	}
	return rec, lineup, nil
}
