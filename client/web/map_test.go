package web

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// worldMap is the file that internal/packmap writes.
type worldMap struct {
	Arcs      [][]int
	Countries map[string]struct {
		Rings [][]int
		Small bool
	}
}

func readMap(t *testing.T) (world worldMap) {
	t.Helper()
	if err := json.Unmarshal(Asset("data/map.json"), &world); err != nil {
		t.Fatal(err)
	}
	return world
}

func pair(a, b string) string { return min(a, b) + "-" + max(a, b) }

func (w worldMap) borders() map[string]bool {
	owners, borders := map[int]string{}, map[string]bool{}
	for code, country := range w.Countries {
		for _, n := range slices.Concat(country.Rings...) {
			if other := owners[max(n, ^n)]; other != "" && code != "" && other != code {
				borders[pair(code, other)] = true
			}
			owners[max(n, ^n)] = code
		}
	}
	return borders
}

func (w worldMap) countryAt(longitude, latitude float64) string {
	for code, country := range w.Countries {
		for _, arcs := range country.Rings {
			var ring orb.Ring
			for _, n := range arcs {
				var line orb.LineString
				var at orb.Point
				for delta := range slices.Chunk(w.Arcs[max(n, ^n)], 2) {
					at = orb.Point{at[0] + float64(delta[0])/20, at[1] + float64(delta[1])/20}
					line = append(line, at)
				}
				if n < 0 {
					line.Reverse()
				}
				ring = append(ring, line...)
			}
			if planar.RingContains(ring, orb.Point{longitude, latitude}) {
				return code
			}
		}
	}
	return ""
}

func TestMapHasTheBordersOfTheAtlas(t *testing.T) {
	world, listed := readMap(t), map[string]bool{}
	drawn := world.borders()
	for _, place := range atlas.Edition(atlas.Latest) {
		if len(world.Countries[place.Code].Rings) == 0 {
			t.Errorf("%s is not on the map", place.Name)
		}
		for _, other := range place.Borders {
			if !drawn[pair(place.Code, other.Code)] {
				t.Errorf("a maze may step from %s to %s, which do not touch on the map", place.Name, other.Name)
			}
		}
		for _, other := range slices.Concat(place.Borders, place.Disputed) {
			listed[pair(place.Code, other.Code)] = !slices.Contains(place.Apart, other)
		}
		for _, code := range place.Beside {
			listed[pair(place.Code, code)] = true
		}
	}
	listed["MF-SX"] = true // Saint Martin's two halves are territories, and neither is in the atlas
	maps.DeleteFunc(drawn, func(border string, _ bool) bool { return listed[border] })
	if unlisted := slices.Sorted(maps.Keys(drawn)); len(unlisted) > 0 {
		t.Errorf("the map has borders that the atlas does not list: %v", unlisted)
	}
}

func TestMapFollowsTheFactbook(t *testing.T) {
	world := readMap(t)
	for _, town := range []struct {
		name, country       string
		longitude, latitude float64
	}{
		{"Simferopol", "UA", 34.1, 44.95},
		{"Hargeisa", "SO", 44.07, 9.56},
		{"Lefkoniko", "CY", 33.73, 35.26},
		{"Pristina", "XK", 21.17, 42.67},
	} {
		if got := world.countryAt(town.longitude, town.latitude); got != town.country {
			t.Errorf("%s is in %q, want %s", town.name, got, town.country)
		}
	}
	for code, want := range map[string]bool{"VA": true, "LI": true, "SG": true, "BE": false} {
		if world.Countries[code].Small != want {
			t.Errorf("%s has a dot: %t, want %t", code, !want, want)
		}
	}
}
