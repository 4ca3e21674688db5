package main

import (
	"cmp"
	"encoding/xml"
	"math"
	"math/cmplx"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Lengths are in the picture's units. It is 640 wide and is shown on up to 360 pixels, so a unit is about half a pixel.
const (
	// grid is the step to which points are rounded.
	grid = 1
	// byteWorth is the squared distance from the true line, summed along it, that may be given up to save a byte.
	byteWorth = 1.5
	// speck is the area under which a shape is left out.
	speck = 0.8
	// busyBytes is the size from which a picture gives up that much. A smaller one gives up less.
	busyBytes = 30_000
	// plainBytes is the size up to which a picture is left as it is.
	plainBytes = 700
)

// A look is what an element has from those around it.
type look struct {
	// scale is how many of the picture's units one of its own is.
	scale                     float64
	fill, stroke, strokeWidth string
}

// simplify redraws the paths of a detailed picture with no more detail than the page can show.
func simplify(svg string) (string, error) {
	if len(svg) <= plainBytes {
		return svg, nil
	}
	var root element
	if err := xml.Unmarshal([]byte(svg), &root); err != nil {
		return "", err
	}
	byID := map[string]*element{}
	root.each(func(e *element) { byID["#"+e.get("id")] = e })
	root.noteLooks(look{1, "#000", "none", "1"}, byID)
	// An error shows less among many details than on a bold, simple emblem.
	worth := byteWorth * math.Sqrt(min(float64(len(svg))/busyBytes, 1))
	root.each(func(e *element) {
		if e.XMLName.Local == "path" && len(e.looks) > 0 && e.get("marker-mid") == "" {
			e.redraw(worth)
		}
	})
	return root.String(), nil
}

func (e *element) noteLooks(l look, byID map[string]*element) {
	if name := e.XMLName.Local; name == "defs" || name == "clipPath" || name == "marker" {
		return
	}
	l = look{l.scale * scaleOf(e.get("transform")), cmp.Or(e.get("fill"), l.fill), cmp.Or(e.get("stroke"), l.stroke), cmp.Or(e.get("stroke-width"), l.strokeWidth)}
	e.looks = append(e.looks, l)
	if e.XMLName.Local == "use" {
		byID[e.get("href")].noteLooks(l, byID)
	}
	for _, child := range e.Children {
		child.noteLooks(l, byID)
	}
}

var scaling = regexp.MustCompile(`(scale|matrix)\(([^)]*)\)`)

// scaleOf returns the most that a transform stretches either axis.
func scaleOf(transform string) float64 {
	scale := 1.0
	for _, found := range scaling.FindAllStringSubmatch(transform, -1) {
		text := pathText{found[2]}
		if found[1] == "matrix" {
			scale *= max(cmplx.Abs(text.point()), cmplx.Abs(text.point()))
		} else if x := math.Abs(text.number()); text.more() {
			scale *= max(x, math.Abs(text.number()))
		} else {
			scale *= x
		}
	}
	return scale
}

func (e *element) redraw(worth float64) {
	var scale, pen float64
	filled := false
	for _, l := range e.looks {
		scale, filled = max(scale, l.scale), filled || l.fill != "none"
		if width, _ := strconv.ParseFloat(strings.TrimSuffix(l.strokeWidth, "pt"), 64); l.stroke != "none" {
			pen = max(pen, width*l.scale)
		}
	}
	step := roundStep(grid / scale)
	unit := step * scale
	lines := trace(e.get("d"), step)
	var out pathWriter
	extent := 0.0
	for _, l := range lines {
		for i := range l.points {
			l.points[i] /= complex(step, 0)
		}
		extent = max(extent, length(l.points)*unit)
		ink := length(l.points) * unit * pen
		if filled {
			ink += math.Abs(area(l.points)) * unit * unit
		}
		if ink >= speck {
			out.add(fit(l.points, worth/(unit*unit*unit)), l.closed, step)
		}
	}
	// Stripes and other large, plain shapes cost little, and a shift in a long edge would show.
	if extent < 200 || len(e.get("d")) > 20*len(lines)+100 {
		e.set("d", out.String())
	}
}

// roundStep returns the nearest step that is short to write.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	return power * slices.MinFunc([]float64{1, 2, 3, 4, 5, 10}, func(a, b float64) int {
		return cmp.Compare(math.Abs(math.Log(a*power/step)), math.Abs(math.Log(b*power/step)))
	})
}
