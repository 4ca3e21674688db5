package race

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// Measure returns a function that gives the figures and the answers of each run in a result, or nil for a game that has neither.
func Measure(games engine.Games, result *protocol.Result) func([]protocol.TimedMove) (*engine.Figures, string) {
	var measure func([]engine.Move) engine.Figures
	var mark func([]engine.Move) string
	features := games.Features(result.Settings.Game)
	if features.Figures != nil {
		measure = features.Figures.Measure(result.Solution)
	}
	if features.Practice != nil {
		mark = features.Practice.Mark(result.Solution)
	}
	if measure == nil && mark == nil {
		return nil
	}
	return func(log []protocol.TimedMove) (figures *engine.Figures, answers string) {
		moves := make([]engine.Move, 0, len(log)+1)
		if result.Start != nil {
			moves = append(moves, *result.Start)
		}
		for _, move := range log {
			if !move.Frozen {
				moves = append(moves, move.Move)
			}
		}
		if measure != nil {
			figures = new(measure(moves))
		}
		if mark != nil {
			answers = mark(moves)
		}
		return figures, answers
	}
}

// Doubts names the ways in which the first run of a result does not look human. The result must have its moves.
func Doubts(games engine.Games, result *protocol.Result) []string {
	game := games.Features(result.Settings.Game).Doubts
	if game == nil {
		return nil
	}
	run := engine.Run{TimeMs: result.Standings[0].TimeMs}
	for _, move := range result.Moves[result.Standings[0].Player] {
		run.Moves, run.At = append(run.Moves, move.Move), append(run.At, move.At)
	}
	return game.Doubts(result.Solution, run)
}
