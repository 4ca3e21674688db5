package maze

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// check holds a maze to the six rules of fairness. It reads the atlas itself and
// shares no logic with the generator, so that one mistake cannot pass in both.
func (l layout) check() error {
	return cmp.Or(l.checkPath(), l.checkExits(), l.checkGrid(), l.checkDisputes())
}

func (l layout) sideBySide(a, b int) bool {
	dx, dy := a%l.size-b%l.size, a/l.size-b/l.size
	return dx*dx+dy*dy == 1
}

func (l layout) checkPath() error {
	if l.path[0] != 0 || l.path[len(l.path)-1] != len(l.grid)-1 {
		return errors.New("the path does not run from corner to corner")
	}
	for i, cell := range l.path[1:] {
		from := l.path[i]
		if slices.Contains(l.path[:i+1], cell) || !l.sideBySide(from, cell) {
			return fmt.Errorf("the path cannot go from cell %d to cell %d", from, cell)
		}
		if !slices.Contains(l.grid[from].Borders, l.grid[cell]) {
			return fmt.Errorf("the step from %s to %s is not a land border", l.grid[from].Code, l.grid[cell].Code)
		}
	}
	return nil
}

// checkExits looks at what lies beside each path cell, other than the path's own
// cells just before and after it.
func (l layout) checkExits() error {
	for i, cell := range l.path {
		here := l.grid[cell]
		for other, place := range l.grid {
			if !l.sideBySide(cell, other) || slices.Contains(l.path[max(i-1, 0):min(i+2, len(l.path))], other) {
				continue
			}
			if slices.Contains(here.Borders, place) {
				return fmt.Errorf("%s is a second exit from %s", place.Code, here.Code)
			}
			for _, neighbour := range slices.Concat(here.Borders, here.Disputed) {
				if slices.Contains(place.Twins, neighbour) {
					return fmt.Errorf("the mine %s beside %s reads as %s", place.Code, here.Code, neighbour.Code)
				}
			}
		}
	}
	return nil
}

func (l layout) checkGrid() error {
	for a, one := range l.grid {
		for b, other := range l.grid[:a] {
			if one == other {
				return fmt.Errorf("%s appears twice", one.Code)
			}
			isStep := slices.Contains(one.Steps, other) && slices.Contains(l.path, a) && slices.Contains(l.path, b)
			if l.sideBySide(a, b) && !isStep && (slices.Contains(one.Twins, other) || slices.Contains(one.Likes, other)) {
				return fmt.Errorf("the look-alikes %s and %s are side by side", other.Code, one.Code)
			}
		}
	}
	return nil
}

func (l layout) checkDisputes() error {
	for _, cell := range l.path {
		for _, across := range l.grid[cell].Disputed {
			if l.isAskedAbout(across, cell) {
				return fmt.Errorf("%s is too near, for its border with %s is disputed", across.Code, l.grid[cell].Code)
			}
		}
	}
	return nil
}

// isAskedAbout reports whether a place is beside that path cell, or is a mine anywhere.
func (l layout) isAskedAbout(place *atlas.Territory, pathCell int) bool {
	at := slices.Index(l.grid, place)
	if at < 0 {
		return false
	}
	if slices.Contains(l.path, at) {
		return l.sideBySide(at, pathCell)
	}
	return slices.ContainsFunc(l.path, func(cell int) bool { return l.sideBySide(at, cell) })
}
