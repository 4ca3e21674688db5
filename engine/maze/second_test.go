package maze

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze/atlas"
	"github.com/flagrace/flagrace/protocol"
)

func eachPuzzle(t *testing.T, o Options, count int, visit func(p *puzzle)) {
	t.Helper()
	o.Generator = secondVersion
	v, err := newVariant(o)
	if err != nil {
		t.Fatal(err)
	}
	for seed := (engine.Seed{7}); count > 0; seed, count = seed.Next(), count-1 {
		p, err := v.Generate(seed, engine.AnyStart) // which holds it to the six rules
		if err != nil {
			t.Fatal(err)
		}
		visit(p.(*puzzle))
	}
}

func isAmerican(place *atlas.Territory) bool { return slices.Contains(place.Regions, americas) }

func TestSecondGeneratorFillsEveryOfferedSize(t *testing.T) {
	for _, region := range regions[:len(regions)-1] {
		for size := minSize; size <= region.maxSize; size++ {
			t.Run(fmt.Sprint(region.name, size), func(t *testing.T) {
				t.Parallel()
				eachPuzzle(t, Options{Region: region.name, Size: size}, 150, func(p *puzzle) {
					foreign := slices.ContainsFunc(p.grid, func(place *atlas.Territory) bool { return !slices.Contains(place.Regions, region.name) })
					if foreign || len(p.path) < 2*size+1 || naiveWins(p.layout, []int{1, size, -1, -size}) || naiveWins(p.layout, []int{size, 1, -size, -1}) {
						t.Fatalf("got %s", p.Solution())
					}
				})
			})
		}
	}
}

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

func TestNoCountryIsOnTooManyRoutes(t *testing.T) {
	for _, c := range []struct {
		region string
		size   int
		most   float64
	}{{world, 5, 0.40}, {world, 6, 0.45}, {"europe", 5, 0.60}, {"africa", 5, 0.38}, {"asia", 5, 0.78}} {
		t.Run(fmt.Sprint(c.region, c.size), func(t *testing.T) {
			t.Parallel()
			on := shares(t, c.region, c.size, 3000, weights()[c.region])
			codes := slices.SortedFunc(maps.Keys(on), func(a, b string) int { return int(1e6 * (on[b] - on[a])) })
			t.Logf("%s is on %.1f%%; %d countries on any; US %.1f%%, MX %.1f%%, BR %.1f%%", codes[0], 100*on[codes[0]], len(on), 100*on["US"], 100*on["MX"], 100*on["BR"])
			if on[codes[0]] > c.most || c.region == world && c.size == 5 && min(on["US"], on["MX"], on["BR"]) < 0.02 {
				t.Error("the routes are too uneven")
			}
		})
	}
}

// A guesser who knows only which flags are American must do no better on an American route than on another.
func TestAmericanRoutesAreCommonAndDoNotStandOut(t *testing.T) {
	for size := minSize; size <= largestAmerican; size++ {
		const count = 1200
		routes, wins := map[bool]float64{}, map[bool]float64{}
		eachPuzzle(t, Options{Size: size}, count, func(p *puzzle) {
			american, chance := isAmerican(p.grid[0]), 1.0
			for i, cell := range p.path[:len(p.path)-1] {
				chance /= float64(len(slices.DeleteFunc(beside(size, cell), func(n int) bool {
					return slices.Contains(p.path[:i], n) || isAmerican(p.grid[n]) != american
				})))
			}
			routes[american]++
			wins[american] += chance
		})
		share, won := routes[true]/count, wins[true]/routes[true]
		t.Logf("size %d: %.1f%% are American, of which the guesser wins %.2f%%, and %.2f%% of the rest", size, 100*share, 100*won, 100*wins[false]/routes[false])
		if share < 0.10 || share > 0.25 || won > 0.015 {
			t.Error("want 10 to 25%, and under 1.5% won")
		}
	}
}

func TestOnlyHondurasAndNicaraguaAreAStepDespiteTheirFlags(t *testing.T) {
	met := false
	eachPuzzle(t, Options{Region: americas}, 300, func(p *puzzle) {
		for i, cell := range p.path[1:] {
			if a, b := p.grid[p.path[i]], p.grid[cell]; slices.Contains(slices.Concat(a.Twins, a.Likes), b) {
				if met = true; borderName(a.Code, b.Code) != "HNNI" {
					t.Fatalf("got %s", p.Solution())
				}
			}
		}
	})
	if !met {
		t.Error("no route went through both")
	}
}

const southAmerica = "AR BO BR CL CO EC GY PE PY SR UY VE"

func TestChosenMazeKeepsToItsCountriesAndHasALink(t *testing.T) {
	routes := map[string]bool{}
	eachPuzzle(t, Options{Countries: strings.ToLower(strings.ReplaceAll(southAmerica, " ", ", ")), Size: 4}, 100, func(p *puzzle) {
		route := ""
		for _, cell := range p.path {
			if route += p.grid[cell].Code; !strings.Contains(southAmerica, p.grid[cell].Code) {
				t.Fatalf("got %s", p.Solution())
			}
		}
		routes[route] = true
		if again, err := (engine.Games{Game}).Puzzle(p.Challenge()); err != nil || string(again.Solution()) != string(p.Solution()) || p.Standard() {
			t.Fatalf("its link gave %v", err)
		}
	})
	if len(routes) < 50 {
		t.Errorf("only %d routes", len(routes))
	}
}

func TestRefusedSetIsToldWhatToAdd(t *testing.T) {
	for _, countries := range []string{"FR", "JP AU NZ", "GB IE", "DE FR ES PT IT", "CA US MX", "NO SE FI DK IS", "ZA LS SZ EG"} {
		for _, size := range []int{4, 5, 7} {
			_, err := newVariant(Options{Countries: countries, Size: size})
			refusal := protocol.Errorf(protocol.BadSettings, "%v", err)
			added := strings.Fields(refusal.Detail)
			if refusal.Reason != "too_few_countries" || !strings.Contains(refusal.Message, "("+added[0]+")") || len(added) > 2*size+6 {
				t.Fatalf("%s: got %+v", countries, refusal)
			}
			t.Log(countries, size, added)
			eachPuzzle(t, Options{Countries: countries + " " + refusal.Detail, Size: size}, 5, func(*puzzle) {})
		}
	}
	if _, err := newVariant(Options{Countries: "FR UK"}); err == nil || !strings.Contains(err.Error(), `no country "UK"`) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSecondGenerator(b *testing.B) {
	for _, region := range regions[:len(regions)-1] {
		for size := 5; size <= region.maxSize; size++ {
			b.Run(fmt.Sprint(region.name, size), func(b *testing.B) {
				v, _ := newVariant(Options{Region: region.name, Size: size, Generator: secondVersion})
				for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
					if _, err := v.Generate(seed, engine.AnyStart); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkChosen(b *testing.B) {
	for name, o := range map[string]Options{"accepted": {Countries: southAmerica, Size: 4}, "refused": {Countries: "JP", Size: 7}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = newVariant(o)
			}
		})
	}
}
