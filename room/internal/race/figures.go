package race

import (
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A measured game has figures by which its runs are compared.
type measured interface {
	Measurer(solution json.RawMessage) func([]engine.Move) (threeBV, cleared int, flagged bool)
}

// Measure returns what gives the counts of each run in a result, or nil for a game that has none.
func Measure(games engine.Games, result *protocol.Result) func([]protocol.TimedMove) protocol.Figures {
	found, _ := games.Find(result.Settings.Game)
	game, ok := found.(measured)
	if !ok {
		return nil
	}
	measure := game.Measurer(result.Solution)
	if measure == nil {
		return nil
	}
	return func(log []protocol.TimedMove) protocol.Figures {
		moves := make([]engine.Move, 0, len(log)+1)
		if result.Start != nil {
			moves = append(moves, *result.Start)
		}
		for _, move := range log {
			if !move.Frozen {
				moves = append(moves, move.Move)
			}
		}
		threeBV, cleared, flagged := measure(moves)
		return protocol.Figures{ThreeBV: threeBV, Cleared: cleared, Clicks: len(moves), NoFlags: !flagged}
	}
}
