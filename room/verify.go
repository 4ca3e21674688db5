// Package room checks the results of rounds. The rooms themselves are run by
// the package server, below this one.
package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// Verify checks a result against itself: the seed against its hash, the puzzle
// against the seed, and the standings against the moves. The error says where
// they first differ. It cannot tell who made the moves, or when.
func Verify(games engine.Games, result *protocol.Result) error { return race.Verify(games, result) }
