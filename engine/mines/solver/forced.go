package solver

import "slices"

// forcedRisks returns, for each cell, the part of its chance of a mine that no play can avoid.
//
// Take two cells side by side with one mine between them. If every cell that touches just one
// of them is a mine, no number will ever say which it is: of each two such layouts one is lost,
// whatever the player does. Two mines on a diagonal of four cells are the same. So to die on one
// of those cells, or on one of the mines that wall them in, costs one layout less than it seems.
func (g *guesser) forcedRisks() []float64 {
	risks := make([]float64, len(g.findings))
	w := g.grid.Width
	for _, cell := range g.closed {
		right, below := cell%w < w-1 && g.unsettled[cell+1], cell+w < len(risks) && g.unsettled[cell+w]
		if right {
			g.addForcedRisk(risks, []int{cell}, []int{cell + 1})
		}
		if below {
			g.addForcedRisk(risks, []int{cell}, []int{cell + w})
		}
		if right && below && g.unsettled[cell+w+1] {
			g.addForcedRisk(risks, []int{cell, cell + w + 1}, []int{cell + 1, cell + w})
		}
	}
	return risks
}

// mostWalls is the most mines, beside those proved, that a 50/50 may need. With more it is too unlikely to matter.
const mostWalls = 2

// addForcedRisk counts the layouts in which the mines are in either these or those cells, and nothing can tell which.
func (g *guesser) addForcedRisk(risks []float64, these, those []int) {
	own := slices.Concat(these, those)
	touches := func(cells []int, n int) (count int) {
		for _, cell := range cells {
			if g.grid.Distance(cell, n) == 1 {
				count++
			}
		}
		return count
	}
	var walls []int
	for _, cell := range own {
		for n := range g.grid.Around(cell) {
			switch {
			case !g.numbered[n] && !g.unsettled[n], slices.Contains(own, n), slices.Contains(walls, n), touches(these, n) == touches(those, n):
			case g.numbered[n] || len(walls) == mostWalls:
				return
			default:
				walls = append(walls, n)
			}
		}
	}
	mines := slices.Concat(these, walls)
	chance, _ := g.suppose(clue{cells: mines, need: len(mines)}, clue{cells: those})
	for _, cell := range slices.Concat(own, walls) {
		risks[cell] = max(risks[cell], chance)
	}
}
