package maze

import "github.com/flagrace/flagrace/engine/internal/rng"

type heading struct{ dx, dy int }

var (
	right, left = heading{1, 0}, heading{-1, 0}
	down, up    = heading{0, 1}, heading{0, -1}
)

func drawTurns(random rng.Rand, size int) int { return 1 + random.Below(size/2) }

// lengthOf is the number of cells in a walk.
func lengthOf(size, turns int) int { return 2*(size+turns) - 1 }

// drawWalk returns cells from corner to corner that turn back so many
// times. It shuffles the steps that such a walk must have until they neither
// leave the grid nor cross themselves. A search would be quicker, but it would
// spend its turns early and so give the last steps away.
func drawWalk(random rng.Rand, size, turns int) []int {
	steps := make([]heading, 0, 2*(size-1+turns))
	walk := make([]int, 0, cap(steps)+1)
	for {
		steps = steps[:0]
		for range size - 1 {
			steps = append(steps, right, down)
		}
		for range turns {
			if random.Below(2) == 0 {
				steps = append(steps, right, left)
			} else {
				steps = append(steps, down, up)
			}
		}
		x, y, visited := 0, 0, uint64(1)
		walk = append(walk[:0], 0)
		for i := range steps {
			step := rng.Pick(random, steps[i:], 1)[0]
			x, y = x+step.dx, y+step.dy
			if min(x, y) < 0 || max(x, y) >= size || visited>>(y*size+x)&1 == 1 {
				break
			}
			visited |= 1 << (y*size + x)
			walk = append(walk, y*size+x)
		}
		if len(walk) > len(steps) {
			return walk
		}
	}
}
