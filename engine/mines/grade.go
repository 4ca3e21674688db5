package mines

import (
	"fmt"
	"slices"

	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/noguess"
)

var gradeNames = []string{noguess.Easy: "easy", noguess.Medium: "medium", noguess.Hard: "hard"}

// A graded board's limits are those within which its generator has been seen to succeed on every seed.
const (
	minGradedSide, maxGradedSide = 8, 50
	// These are in mines for each hundred cells.
	leastGradedDensity, mostGradedDensity = 12, 25
)

// grade is 0 for a board that has none.
func (o Options) grade() noguess.Grade {
	return noguess.Grade(max(slices.Index(gradeNames, o.Grade), 0))
}

func checkGrade(o Options) error {
	cells := o.Width * o.Height
	least, most := (cells*leastGradedDensity+99)/100, cells*mostGradedDensity/100
	switch {
	case o.Grade == "":
	case o.grade() == 0:
		return fmt.Errorf("there is no grade %.40q: choose easy, medium or hard", o.Grade)
	case min(o.Width, o.Height) < minGradedSide || max(o.Width, o.Height) > maxGradedSide:
		return wire.Refuse("grade_size", maxGradedSide, "a graded board cannot be %d×%d: width and height must be from %d to %d", o.Width, o.Height, minGradedSide, maxGradedSide)
	case o.Mines < least || o.Mines > most:
		return wire.Refuse("grade_mines", most, "a graded %d×%d board takes from %d to %d mines, not %d", o.Width, o.Height, least, most, o.Mines)
	}
	return nil
}
