package noguess

import (
	"slices"

	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// startWork bounds [FindStart], in the units of gradedWork.
const startWork = 10_000_000

// FindStart returns the first of some safe cells from which logic alone clears a layout.
func FindStart(g grid.Grid, mines, starts []int) (start int, found bool) {
	f := newField(g.Width, g.Height)
	for _, cell := range mines {
		f.setMine(f.inside[cell], true)
	}
	var exact enumerator
	work := 0
	for starts = slices.Clone(starts); len(starts) > 0 && work < startWork; {
		work += len(f.cells)
		for f.restart(f.inside[starts[0]], len(mines)); work < startWork; {
			if f.deduce() {
				return starts[0], true
			}
			proved, _ := exact.prove(f, &work)
			if len(proved) == 0 {
				break
			}
			for _, at := range proved {
				f.settle(at)
			}
		}
		// From a cell that this try has opened, one would get no further.
		starts = slices.DeleteFunc(starts, func(cell int) bool { return f.cells[f.inside[cell]].status == open })
	}
	return 0, false
}
