package maze

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

var fitInto = flag.String("fit", "", "write weights for a new generator to this file")

// shares returns the share of the routes that each place is on.
func shares(t testing.TB, region string, size, count int, weight []int) map[string]float64 {
	on := map[string]float64{}
	for seed, i := (engine.Seed{byte(size)}), 0; i < count; seed, i = seed.Next(), i+1 {
		l, err := generateEvenly(region, size, weight, seed)
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range l.path {
			on[l.grid[cell].Code] += 1 / float64(count)
		}
	}
	return on
}

// This is how weights.txt was made. Each round lowers the weights of the places that are on more routes than the mean, and raises the others.
func TestFitWeights(t *testing.T) {
	if *fitInto == "" {
		t.Skip("it needs -fit")
	}
	const rounds, lightest, heaviest = 24, 10, 4000
	g, text := secondGeography(), ""
	for _, region := range regions[:len(regions)-1] {
		walkable, weight := g.walkableAmong(g.pools[region.name]), make([]int, len(g.places))
		for place := range walkable.all {
			weight[place] = 200
		}
		for round := range rounds {
			size := min(5+round%2, region.maxSize)
			on := shares(t, region.name, size, 2000, weight)
			for place := range walkable.all {
				mean := float64(lengthOf(size, 1)+1) / float64(walkable.count())
				change := math.Pow(mean/max(on[g.places[place].Code], mean/4), 0.4)
				weight[place] = min(max(int(math.Round(float64(weight[place])*change)), lightest), heaviest)
			}
		}
		// All routes to North America share one corridor, so evening those countries out fully would make the routes repeat.
		for place := range walkable.and(g.pools[americas]).all {
			weight[place] = int(200 * math.Pow(float64(weight[place])/200, 0.4))
		}
		text += fmt.Sprintf("\n[%s]\n", region.name)
		for line := range slices.Chunk(walkable.list(), 14) {
			for i, place := range line {
				text += fmt.Sprintf("%s=%d%s", g.places[place].Code, weight[place], map[bool]string{true: "\n", false: " "}[i == len(line)-1])
			}
		}
	}
	if err := os.WriteFile(*fitInto, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
