package maze

import (
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

var learners = flag.Int("learners", 3, "how many forgetful learners to simulate in each region")

func steps(cells ...int) (moves []engine.Move) {
	for _, cell := range cells {
		moves = append(moves, engine.Move{Action: Step, Cell: cell})
	}
	return moves
}

func TestBorderIsMissedOnceAndThenNotCountedAsCrossed(t *testing.T) {
	p := &puzzle{layout: drawMaze("PT ES FR  JP KE DE  NP CL PL", 0, 1, 2, 5, 8)}
	if got, want := (game{}).Marker(p.Solution())(steps(1, 0, 4, 4, 2, 5, 4)), "ESPT+ESFR-DEFR+DEPL-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBorderRestsLongerEachTimeThatItIsKnownWhenDue(t *testing.T) {
	m := memory{}
	for _, step := range []struct {
		at      int64
		answer  string
		level   int
		dueDays float64
	}{{0, "+", 1, 0.5}, {hour, "+", 1, 0.5}, {day, "+", 2, 4}, {5 * day, "+", 3, 13}, {6 * day, "-", 0, 6}, {6 * day, "+", 1, 6.5}} {
		m.add(step.at, "DEFR"+step.answer)
		if r := m["DEFR"]; r.Level != step.level || r.DueAt != int64(step.dueDays*day) {
			t.Fatalf("after %+v: got %+v", step, r)
		}
	}
}

func bordersOn(p *puzzle) (names []string) {
	for i, cell := range p.path[1:] {
		names = append(names, borderName(p.grid[p.path[i]].Code, p.grid[cell].Code))
	}
	return names
}

// bordersOf returns the borders within a region that a maze can ask about, and how many land borders it has in all.
func bordersOf(region string) (asked []string, all int) {
	g := secondGeography()
	among := g.walkableAmong(g.pools[region])
	for a := range g.pools[region].all {
		for b := range g.borders[a].and(g.pools[region]).all {
			if a < b && among.has(a) && g.steps[a].has(b) {
				asked = append(asked, borderName(g.places[a].Code, g.places[b].Code))
			}
			all++
		}
	}
	return asked, all / 2
}

func TestPracticeGoesThroughWhatIsDueAndHasALink(t *testing.T) {
	known, _ := bordersOf("europe")
	runs := maps.All(map[int64]string{0: strings.Join(known, "+") + "+ESPT-FISE-"})
	for seed := range byte(10) {
		p, err := game{}.Practice([]byte(`{"region":"europe"}`), runs, hour, engine.Seed{seed})
		if err != nil || !slices.ContainsFunc(bordersOn(p.(*puzzle)), func(name string) bool { return name == "ESPT" || name == "FISE" }) {
			t.Fatalf("got %s, %v", p.Solution(), err)
		}
		if again, err := (engine.Games{Game}).Puzzle(p.Challenge()); err != nil || string(again.Solution()) != string(p.Solution()) {
			t.Fatalf("its link gave %v", err)
		}
	}
}

// mazesToMeet simulates a learner who plays five mazes a day, on past each mine, until they have met 90% of the borders.
// They know three in ten at first sight. Afterwards their chance halves with each half-life, which starts at a day
// and triples with each right answer on a later day.
func mazesToMeet(t *testing.T, region string, learner uint64, practising bool, due *int) int {
	const mostMazes = 1000
	asked, _ := bordersOf(region)
	v, _ := newVariant(Options{Region: region, Generator: secondVersion})
	random, m, seen, halfLife := rand.New(rand.NewPCG(learner, 1)), memory{}, map[string]int64{}, map[string]float64{}
	seed := engine.Seed{byte(learner)}
	for played := range mostMazes {
		if 10*len(m) >= 9*len(asked) {
			return played
		}
		now := int64(played/5*day + played%5*3*60_000)
		seed = seed.Next()
		p, err := v.Generate(seed, engine.AnyStart)
		if practising {
			p, err = v.practice(m, now, seed)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, border := range bordersOn(p.(*puzzle)) {
			chance := 0.3
			if halfLife[border] > 0 {
				chance = max(math.Exp2(-float64(now-seen[border])/halfLife[border]), chance)
			}
			right := random.Float64() < chance
			if halfLife[border] = max(halfLife[border], day); right && now-seen[border] > hour {
				halfLife[border] *= 3
			}
			if seen[border] = now; m[border] != nil && m[border].DueAt <= now {
				*due++
			}
			m.add(now, border+map[bool]string{true: "+", false: "-"}[right])
		}
	}
	return mostMazes
}

func TestPracticeMeetsARegionsBordersInHalfAsManyMazes(t *testing.T) {
	for _, region := range regions[:len(regions)-1] {
		t.Run(region.name, func(t *testing.T) {
			t.Parallel()
			plain, practising, due := 0, 0, 0
			for learner := range uint64(*learners) {
				plain, practising = plain+mazesToMeet(t, region.name, learner, false, new(int)), practising+mazesToMeet(t, region.name, learner, true, &due)
			}
			asked, all := bordersOf(region.name)
			t.Logf("%d of %d borders are asked: %.1f mazes with practice, each with %.1f borders that were due; %.1f without",
				len(asked), all, float64(practising)/float64(*learners), float64(due)/float64(practising), float64(plain)/float64(*learners))
			// The Americas fall short of half: plain routes there soon meet what few borders there are.
			if share := float64(practising) / float64(plain); share > 0.5 && region.name != americas || share > 0.8 {
				t.Errorf("practice takes %.2f of the mazes", share)
			}
		})
	}
}

func TestLessonListsEveryLandNeighbour(t *testing.T) {
	for code, want := range map[string]string{"EG": "LY SD (IL) (PS)", "MA": "DZ (ES) (MR) (EH)", "DK": "DE (CA)", "GB": "(IE) (CY) (ES)", "MD": "(RO) UA", "LK": ""} {
		var got []string
		for _, neighbour := range neighbours(code) {
			got = append(got, map[bool]string{true: "(" + neighbour.Code + ")", false: neighbour.Code}[neighbour.Unasked])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", code, got, want)
		}
	}
}

func TestEachUnaskedBorderHasItsOwnReason(t *testing.T) {
	for border, want := range map[string]string{"ECCO": "alike", "DKCA": "unusual", "GBIE": "unreached", "ESFR": ""} {
		all := neighbours(border[:2])
		if got := all[slices.IndexFunc(all, func(c Country) bool { return c.Code == border[2:] })].Why; got != want {
			t.Errorf("%s: got %q, want %q", border, got, want)
		}
	}
}

func TestLessonSaysWhenTheMineLookedLikeANeighbour(t *testing.T) {
	p := &puzzle{layout: drawMaze("ES FR DE  JP HR CZ  NP CL SK", 0, 1, 2, 5, 8)}
	review := string(p.Review(engine.Run{Moves: steps(3, 1, 4)}))
	if first, second, _ := strings.Cut(review, `{"at":{"code":"FR"`); strings.Contains(first, "looksLike") || !strings.Contains(second, `"looksLike":{"code":"LU"`) {
		t.Errorf("got %s", review)
	}
}

func BenchmarkPractice(b *testing.B) {
	v, _ := newVariant(Options{})
	for seed := (engine.Seed{}); b.Loop(); seed = seed.Next() {
		if _, err := v.practice(memory{}, 0, seed); err != nil {
			b.Fatal(err)
		}
	}
}
