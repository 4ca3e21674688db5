// Package games lists the games that Flagrace has. It is the one place outside a game's own package that names it.
package games

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
)

// All is in the order in which the page shows them.
var All = engine.Games{mines.Game, maze.Game}
