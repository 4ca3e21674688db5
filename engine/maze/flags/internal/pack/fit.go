package main

import (
	"math"
	"slices"
)

// Here a unit is the grid's step. A line is redrawn from straight pieces and quadratic curves whose
// points are on the grid. Each way of doing so costs its bytes plus its squared distance from the
// true line, summed along it, and dynamic programming finds the cheapest.

// A piece leads from the end of the one before it.
type piece struct {
	curved       bool
	control, end point
}

func onGrid(p point) point { return complex(math.Round(real(p)), math.Round(imag(p))) }

// fit returns the pieces of a line, of which the first only says where it starts. A byte is worth
// that much squared distance.
func fit(points []point, byteWorth float64) []piece {
	const longest = 40 // in points, which bounds the search
	type way struct {
		cost float64
		from int
		last piece
	}
	best := make([]way, len(points))
	best[0].last.end = onGrid(points[0])
	for to := 1; to < len(points); to++ {
		best[to].cost = math.Inf(1)
		for from := to - 1; from >= max(to-longest, 0); from-- {
			part := points[from : to+1]
			a, b := onGrid(part[0]), onGrid(points[to])
			closest := math.Inf(1)
			try := func(p piece, bytes float64, drawn []point) {
				off := max(stray(part, drawn), stray(drawn, part))
				closest = min(closest, off)
				if cost := best[from].cost + bytes*byteWorth + off; cost < best[to].cost {
					best[to] = way{cost, from, p}
				}
			}
			try(piece{end: b}, bytesOf(b-a), []point{a, b})
			if len(part) > 3 {
				control := onGrid(controlFor(part, a, b))
				try(piece{true, control, b}, bytesOf(control-a)+bytesOf(b-a), append([]point{a}, bezier(length(part)/6, a, control, b)...))
			}
			// Once a piece is further off than rounding explains, longer ones will be too.
			if len(part) > 4 && closest > 4*byteWorth+length(part)/4 {
				break
			}
		}
	}
	var pieces []piece
	for at := len(points) - 1; at > 0; at = best[at].from {
		pieces = append(pieces, best[at].last)
	}
	pieces = append(pieces, best[0].last)
	slices.Reverse(pieces)
	return slices.Compact(pieces)
}

// bytesOf estimates what a step takes once it is compressed.
func bytesOf(step point) float64 {
	if step == 0 {
		return 0
	}
	return 1 + math.Log2((1+math.Abs(real(step)))*(1+math.Abs(imag(step))))/7
}

// controlFor finds by least squares the control point of a curve from a to b along these points.
func controlFor(points []point, a, b point) point {
	var sum, weight point
	var gone float64
	whole := length(points) + 1e-9
	for i := 1; i < len(points); i++ {
		gone += distance(points[i], points[i-1])
		t := complex(gone/whole, 0)
		share := 2 * t * (1 - t)
		sum += share * (points[i] - (1-t)*(1-t)*a - t*t*b)
		weight += share * share
	}
	return sum / (weight + 1e-9)
}

// stray sums, along a line, its squared distance from another, by Simpson's rule.
func stray(points, other []point) (sum float64) {
	squared := func(p point) float64 {
		least := math.Inf(1)
		for i := 1; i < len(other); i++ {
			along, off := other[i]-other[i-1], p-other[i-1]
			off -= along * complex(min(max(dot(off, along)/(dot(along, along)+1e-9), 0), 1), 0)
			least = min(least, dot(off, off))
		}
		return least
	}
	before := squared(points[0])
	for i := 1; i < len(points); i++ {
		here := squared(points[i])
		middle := (before + here) / 2
		far := distance(points[i], points[i-1])
		if far > 1.5 {
			middle = squared((points[i] + points[i-1]) / 2)
		}
		sum += (before + 4*middle + here) / 6 * far
		before = here
	}
	return sum
}
