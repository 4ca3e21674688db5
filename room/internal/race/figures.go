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

// A marked game can say what a run shows that its player knows.
type marked interface {
	Marker(solution json.RawMessage) func([]engine.Move) string
}

// Measure returns what gives the figures and the answers of each run in a result, or nil for a game that has neither.
func Measure(games engine.Games, result *protocol.Result) func([]protocol.TimedMove) (*protocol.Figures, string) {
	found, _ := games.Find(result.Settings.Game)
	var measure func([]engine.Move) (int, int, bool)
	var mark func([]engine.Move) string
	switch game := found.(type) {
	case measured:
		measure = game.Measurer(result.Solution)
	case marked:
		mark = game.Marker(result.Solution)
	}
	if measure == nil && mark == nil {
		return nil
	}
	return func(log []protocol.TimedMove) (*protocol.Figures, string) {
		moves := make([]engine.Move, 0, len(log)+1)
		if result.Start != nil {
			moves = append(moves, *result.Start)
		}
		for _, move := range log {
			if !move.Frozen {
				moves = append(moves, move.Move)
			}
		}
		if mark != nil {
			return nil, mark(moves)
		}
		threeBV, cleared, flagged := measure(moves)
		return &protocol.Figures{ThreeBV: threeBV, Cleared: cleared, Clicks: len(moves), NoFlags: !flagged}, ""
	}
}

// A doubting game can say in which ways a run does not look human.
type doubting interface {
	Doubts(solution json.RawMessage, run engine.Run) []string
}

// Doubts returns those about the first run of a result that has its moves.
func Doubts(games engine.Games, result *protocol.Result) []string {
	found, _ := games.Find(result.Settings.Game)
	game, ok := found.(doubting)
	if !ok {
		return nil
	}
	run := engine.Run{TimeMs: result.Standings[0].TimeMs}
	for _, move := range result.Moves[result.Standings[0].Player] {
		run.Moves, run.At = append(run.Moves, move.Move), append(run.At, move.At)
	}
	return game.Doubts(result.Solution, run)
}
