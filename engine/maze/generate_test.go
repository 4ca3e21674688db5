package maze

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze/atlas"
)

func eachMaze(t *testing.T, region string, size, count int, visit func(l layout, attempts int)) {
	t.Helper()
	seed := engine.Seed{byte(size)}
	for range count {
		l, attempts, err := generate(region, size, seed)
		if err != nil {
			t.Fatalf("seed %s: %v", seed, err)
		}
		visit(l, attempts)
		seed = seed.Next()
	}
}

func TestEveryOfferedSizeGivesFairMazes(t *testing.T) {
	for _, region := range regions[:firstRegions] {
		for size := minSize; size <= region.maxSize; size++ {
			t.Run(fmt.Sprint(region.name, size), func(t *testing.T) {
				t.Parallel()
				const count = 300
				total := 0
				eachMaze(t, region.name, size, count, func(l layout, attempts int) {
					total += attempts
					if err := l.check(); err != nil {
						t.Fatal(err)
					}
					if n := len(l.path); n < 2*size+1 || size == 6 && n > 17 {
						t.Fatalf("the path has %d cells", n)
					}
					for _, place := range l.grid {
						if !slices.Contains(place.Regions, region.name) {
							t.Fatalf("%s is not in the region", place.Code)
						}
					}
				})
				// With half of all attempts succeeding, maxAttempts failures in a row never happen.
				if total > 2*count {
					t.Errorf("%d mazes took %d attempts", count, total)
				}
			})
		}
	}
}

// naiveWins plays without knowing a border: the same subregion first, then the
// directions in the order given.
func naiveWins(l layout, order []int) bool {
	for i, cell := range l.path[:len(l.path)-1] {
		var open, same []int
		for _, delta := range order {
			if n := cell + delta; slices.Contains(beside(l.size, cell), n) && !slices.Contains(l.path[:i], n) {
				open = append(open, n)
				if l.grid[n].Subregion == l.grid[cell].Subregion {
					same = append(same, n)
				}
			}
		}
		if append(same, open...)[0] != l.path[i+1] {
			return false
		}
	}
	return true
}

// hops counts the borders between two places, up to most.
func hops(from, to *atlas.Territory, most int) int {
	ring := []*atlas.Territory{from}
	for n := range most {
		if slices.Contains(ring, to) {
			return n
		}
		var next []*atlas.Territory
		for _, place := range ring {
			next = append(next, place.Borders...)
		}
		ring = next
	}
	return most
}

func TestOnlyGeographyWins(t *testing.T) {
	for _, region := range regions[:firstRegions] {
		t.Run(region.name, func(t *testing.T) {
			t.Parallel()
			const count = 10_000
			routes, wins, mines, near := map[string]bool{}, 0, 0, 0
			eachMaze(t, region.name, 6, count, func(l layout, _ int) {
				var route strings.Builder
				for _, cell := range l.path {
					route.WriteString(l.grid[cell].Code)
				}
				routes[route.String()] = true
				if naiveWins(l, []int{1, 6, -1, -6}) || naiveWins(l, []int{6, 1, -6, -1}) {
					wins++
				}
				if len(routes) > 300 {
					return
				}
				for _, cell := range l.path {
					for _, n := range beside(6, cell) {
						if !slices.Contains(l.path, n) {
							mines++
							if l.grid[n].Subregion == l.grid[cell].Subregion || hops(l.grid[cell], l.grid[n], 4) <= 3 {
								near++
							}
						}
					}
				}
			})
			t.Logf("%d routes, %d naive wins, %d%% of mines within three borders or the subregion", len(routes), wins, 100*near/mines)
			if len(routes) < 9900 || wins >= count/100 || near < mines*80/100 {
				t.Error("want 9,900 routes, under 1% of naive wins, and 80% of mines near")
			}
		})
	}
}

func drawMaze(picture string, path ...int) layout {
	l := layout{path: path}
	for code := range strings.FieldsSeq(picture) {
		l.grid = append(l.grid, atlas.Find(code))
	}
	for l.size*l.size < len(l.grid) {
		l.size++
	}
	return l
}

func TestCheckCatchesEachBrokenRule(t *testing.T) {
	edge := []int{0, 1, 2, 5, 8}
	for want, l := range map[string]layout{
		"":                            drawMaze("PT ES FR  JP KE DE  NP CL PL", edge...),
		"corner to corner":            drawMaze("PT ES FR  JP KE DE  NP CL PL", 0, 1, 2, 5),
		"from cell 2 to cell 8":       drawMaze("PT ES FR  JP KE DE  NP CL PL", 0, 1, 2, 8),
		"from cell 2 to cell 1":       drawMaze("PT ES FR  JP KE DE  NP CL PL", 0, 1, 2, 1, 2, 5, 8),
		"DE to UA is not":             drawMaze("PT ES FR  JP KE DE  NP CL UA", edge...),
		"FR to BR is not":             drawMaze("PT ES FR  JP KE BR  NP CL UY", edge...),
		"AT is a second exit from DE": drawMaze("PT ES FR  JP AT DE  NP CL PL", edge...),
		"UA is a second exit from PL": drawMaze("PT ES FR  JP KE DE  NP UA PL", edge...),
		"DE is a second exit from FR": drawMaze("FR BE JP  DE NL KE  CZ SK UA", 0, 1, 4, 3, 6, 7, 8),
		"JP appears twice":            drawMaze("PT ES FR  JP KE DE  JP CL PL", edge...),
		"JP and BD are side by side":  drawMaze("PT ES FR  JP KE DE  BD CL PL", edge...),
		"MA is too near":              drawMaze("PT ES FR  JP KE DE  NP MA PL", edge...),
		"ID beside FR reads as MC":    drawMaze("ES FR DE  JP ID CZ  NP CL SK", edge...),
	} {
		if err := l.check(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, region := range regions[:firstRegions] {
		b.Run(region.name, func(b *testing.B) {
			v, _ := newVariant(Options{Region: region.name, Size: 6})
			for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
				if _, err := v.Generate(seed, engine.AnyStart); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
