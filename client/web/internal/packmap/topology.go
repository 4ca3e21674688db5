package main

import (
	"encoding/json"
	"math"
	"os"

	"github.com/paulmach/orb"
	"golang.org/x/text/language"
)

// A topology is TopoJSON: shapes are made of arcs, and neighbours share the arc between them.
type topology struct {
	arcs   []orb.LineString
	shapes []shape
}

// A shape is one polygon of a country. A ring lists arcs, of which ^n is arc n backwards.
type shape struct {
	code  string
	rings [][]int
}

// partOf has the areas that the source draws apart, and the Factbook counts to a country.
var partOf = map[string]string{"SOL": "SO", "CYN": "CY", "HKG": "CN", "MAC": "CN", "ALA": "FI", "XKX": "XK"}

func readTopology(path string) (t topology, err error) {
	var source struct {
		Transform struct{ Scale, Translate orb.Point }
		Arcs      []orb.LineString
		Objects   struct {
			Countries struct {
				Geometries []struct {
					Type       string
					Arcs       json.RawMessage
					Properties struct{ A3 string }
				}
			}
		}
	}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &source)
	}
	if err != nil {
		return t, err
	}
	for _, deltas := range source.Arcs {
		var at orb.Point
		var arc orb.LineString
		for _, delta := range deltas {
			at = orb.Point{at[0] + delta[0], at[1] + delta[1]}
			arc = extend(arc, orb.Point{at[0]*source.Transform.Scale[0] + source.Transform.Translate[0], at[1]*source.Transform.Scale[1] + source.Transform.Translate[1]})
		}
		t.arcs = append(t.arcs, arc)
	}
	for _, geometry := range source.Objects.Countries.Geometries {
		if geometry.Type == "Polygon" {
			geometry.Arcs = json.RawMessage("[" + string(geometry.Arcs) + "]")
		}
		var polygons [][][]int
		if err := json.Unmarshal(geometry.Arcs, &polygons); err != nil {
			return t, err
		}
		code := partOf[geometry.Properties.A3]
		if region, err := language.ParseRegion(geometry.Properties.A3); code == "" && err == nil {
			code = region.String()
		}
		for _, rings := range polygons {
			t.shapes = append(t.shapes, shape{code, rings})
		}
	}
	return t, nil
}

// extend adds a point to a line, with a longitude beyond 180° where the line crosses the date line.
func extend(line orb.LineString, point orb.Point) orb.LineString {
	if len(line) > 0 {
		point[0] -= 360 * math.Round((point[0]-line[len(line)-1][0])/360)
	}
	return append(line, point)
}

func (t topology) polygon(s shape) (polygon orb.Polygon) {
	for _, arcs := range s.rings {
		var ring orb.LineString
		for _, n := range arcs {
			arc := t.arcs[max(n, ^n)].Clone()
			if n < 0 {
				arc.Reverse()
			}
			for _, point := range arc {
				ring = extend(ring, point)
			}
		}
		polygon = append(polygon, orb.Ring(ring))
	}
	return polygon
}
