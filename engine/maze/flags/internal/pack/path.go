package main

import (
	"math"
	"math/cmplx"
	"regexp"
	"strconv"
	"strings"
)

// A point is x + yi.
type point = complex128

// A line is one subpath, as points that lie close together along it.
type line struct {
	points []point
	closed bool
}

var number = regexp.MustCompile(`^[-+]?(\d*\.\d+|\d+)(e[-+]?\d+)?`)

// pathText is what is left to read of a path's data.
type pathText struct{ rest string }

func (t *pathText) more() bool {
	t.rest = strings.TrimLeft(t.rest, " ,\n\t")
	return t.rest != ""
}

func (t *pathText) number() float64 {
	t.more()
	text := number.FindString(t.rest)
	t.rest = t.rest[len(text):]
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(err) // the package's version is pinned, and its paths are well formed
	}
	return value
}

func (t *pathText) point() point { return complex(t.number(), t.number()) }

// flag reads one of an arc's flags, which need no space after them.
func (t *pathText) flag() bool {
	t.more()
	set := t.rest[0] == '1'
	t.rest = t.rest[1:]
	return set
}

// trace follows a path's data, and returns its subpaths with points at most step apart on curves.
func trace(data string, step float64) (lines []line) {
	text := pathText{data}
	var at, start, control point
	var command, before byte
	for text.more() {
		if text.rest[0] >= 'A' {
			command, text.rest = text.rest[0], text.rest[1:]
		}
		var origin point
		if command >= 'a' {
			origin = at
		}
		next := func() point { return origin + text.point() }
		// A smooth curve mirrors the control point of the one before, if that is of its kind.
		mirrored := func(kinds string) point {
			if strings.IndexByte(kinds, before) < 0 {
				return at
			}
			return 2*at - control
		}
		kind := command | ' '
		if kind == 'm' {
			start = next()
			at = start
			command-- // further pairs are lines
		}
		if kind == 'm' || before == 'z' {
			lines = append(lines, line{points: []point{at}})
		}
		last := &lines[len(lines)-1]
		var added []point
		switch kind {
		case 'l':
			added = []point{next()}
		case 'h':
			added = []point{complex(real(origin)+text.number(), imag(at))}
		case 'v':
			added = []point{complex(real(at), imag(origin)+text.number())}
		case 'z':
			added, last.closed = []point{start}, true
		case 'c':
			first := next()
			control = next()
			added = bezier(step, at, first, control, next())
		case 's':
			first := mirrored("cs")
			control = next()
			added = bezier(step, at, first, control, next())
		case 'q':
			control = next()
			added = bezier(step, at, control, next())
		case 't':
			control = mirrored("qt")
			added = bezier(step, at, control, next())
		case 'a':
			added = arc(step, at, text.point(), text.number(), text.flag(), text.flag(), next())
		}
		last.points = append(last.points, added...)
		at, before = last.points[len(last.points)-1], kind
	}
	return lines
}

// sample returns points along a curve of about that length, without its start.
func sample(length, step float64, at func(share float64) point) []point {
	points := make([]point, min(int(length/step)+2, 24))
	for i := range points {
		points[i] = at(float64(i+1) / float64(len(points)))
	}
	return points
}

func bezier(step float64, controls ...point) []point {
	return sample(length(controls), step, func(share float64) point {
		p := append([]point{}, controls...)
		for n := len(p) - 1; n > 0; n-- {
			for i := range n {
				p[i] += (p[i+1] - p[i]) * complex(share, 0)
			}
		}
		return p[0]
	})
}

// arc works where the ellipse is a circle of radius 1, around the middle of the chord.
func arc(step float64, from, radii point, degrees float64, large, clockwise bool, to point) []point {
	rx, ry, turn := math.Abs(real(radii)), math.Abs(imag(radii)), cmplx.Rect(1, degrees*math.Pi/180)
	if rx == 0 || ry == 0 || from == to {
		return []point{to}
	}
	half := (from - to) / 2 / turn
	half = complex(real(half)/rx, imag(half)/ry)
	if short := cmplx.Abs(half); short > 1 { // radii that are too small grow until they reach
		rx, ry, half = rx*short, ry*short, half/complex(short, 0)
	}
	centre := half * complex(0, math.Sqrt(max(1/dot(half, half)-1, 0)))
	if large != clockwise {
		centre = -centre
	}
	sweep := cmplx.Phase((-half - centre) / (half - centre))
	if clockwise && sweep < 0 {
		sweep += 2 * math.Pi
	} else if !clockwise && sweep > 0 {
		sweep -= 2 * math.Pi
	}
	return sample(math.Abs(sweep)*max(rx, ry), step, func(share float64) point {
		p := centre + (half-centre)*cmplx.Rect(1, sweep*share)
		return complex(real(p)*rx, imag(p)*ry)*turn + (from+to)/2
	})
}

func dot(a, b point) float64 { return real(a)*real(b) + imag(a)*imag(b) }

func distance(a, b point) float64 { return math.Sqrt(dot(a-b, a-b)) }

func length(points []point) (sum float64) {
	for i := 1; i < len(points); i++ {
		sum += distance(points[i], points[i-1])
	}
	return sum
}

// area is that of the polygon, with a sign for its direction.
func area(points []point) (sum float64) {
	for i, p := range points {
		sum += dot(p*1i, points[(i+1)%len(points)]) / 2
	}
	return sum
}
