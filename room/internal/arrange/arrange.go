// Package arrange sets rooms up: it turns a daily puzzle, a ghost or a quick race into
// the settings and the [room.Setup] of a room. It runs none, and knows no connection.
package arrange

import (
	"encoding/json"
	"log/slog"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/storage"
)

// Records are what an [Arranger] reads. [storage.Store] says how.
type Records interface {
	ResultWithLogs(id uuid.UUID) (*protocol.Result, map[string]storage.MoveLog, error)
	DailySeed(game, date string) engine.Seed
	UpgradedOn(date string) (bool, error)
	Page(table storage.Table, after string, limit int, own uuid.UUID) (protocol.Table, error)
}

// An Arranger is safe for concurrent use.
type Arranger struct {
	Games engine.Games
	Store Records
	Log   *slog.Logger
	Clock *clock.Clock
	Names GhostNamer
}

// A GhostNamer gives the name under which a stored run is raced, or reports false if it may not be.
type GhostNamer interface {
	GhostName(protocol.Standing) (string, bool)
}

// Quick returns the settings by which strangers race at a game.
func Quick(game engine.Game) protocol.Settings {
	const timeLimitMs = 5 * 60_000
	return protocol.Settings{
		Game: game.Name(), Puzzle: game.Quick(), OnMine: protocol.OnMinePenalty, TimeLimitMs: new(int64(timeLimitMs)),
	}
}

// QuickPuzzle returns the options that someone has asked for, filled in, if their category has leaderboards. Otherwise it returns the game's usual ones.
func QuickPuzzle(game engine.Game, asked json.RawMessage) (json.RawMessage, error) {
	if asked == nil {
		asked = game.Quick()
	}
	variant, err := game.Variant(asked)
	if err != nil {
		return nil, err
	}
	for _, options := range append(game.Categories(), game.Quick()) {
		if known, err := game.Variant(options); err == nil && known.Category() == variant.Category() {
			return variant.Options(), nil
		}
	}
	return QuickPuzzle(game, nil)
}

// DuelWins is how many rounds win a duel.
const DuelWins = 2

// Duel returns the settings of a rated duel at a game.
func Duel(game engine.Game) protocol.Settings {
	const breakMs = 4000
	settings := Quick(game)
	settings.Series = &protocol.Series{Wins: DuelWins, BreakMs: new(int64(breakMs))}
	return settings
}
