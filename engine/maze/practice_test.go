package maze

import (
	"flag"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

var learners = flag.Int("learners", 3, "how many forgetful learners to simulate in each region")

var deals = flag.Int("deals", 1, "how many practice mazes to deal for each border, region and size")

func blankMemory() *memory { return remember(maps.All(map[int64]string{})) }

func metOf(m *memory, borders []string) int {
	return len(slices.DeleteFunc(slices.Clone(borders), func(border string) bool { return !m.hasMet(border) }))
}

func steps(cells ...int) (moves []engine.Move) {
	for _, cell := range cells {
		moves = append(moves, engine.Move{Action: Step, Cell: cell})
	}
	return moves
}

func TestBorderIsMissedOnceAndThenNotCountedAsCrossed(t *testing.T) {
	p := &puzzle{layout: drawMaze("PT ES FR  JP KE DE  NP CL PL", 0, 1, 2, 5, 8)}
	if got, want := (game{}).Mark(p.Solution())(steps(1, 0, 4, 4, 2, 5, 4)), "ESPT+ESFR-DEFR+DEPL-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBorderRestsLongerEachTimeThatItIsKnownWhenDue(t *testing.T) {
	m := blankMemory()
	for _, step := range []struct {
		at      int64
		answer  string
		level   int
		dueDays float64
	}{{0, "+", 1, 0.5}, {hour, "+", 1, 0.5}, {day, "+", 2, 4}, {5 * day, "+", 3, 13}, {6 * day, "-", 0, 6}, {6 * day, "+", 1, 6.5}} {
		m.add(step.at, "DEFR"+step.answer)
		if r := m.borders["DEFR"]; r.Level != step.level || r.DueAt != int64(step.dueDays*day) {
			t.Fatalf("after %+v: got %+v", step, r)
		}
	}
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
		if err != nil || !slices.ContainsFunc(p.(*puzzle).borders(), func(name string) bool { return name == "ESPT" || name == "FISE" }) {
			t.Fatalf("got %s, %v", p.Solution(), err)
		}
		if again, err := (engine.Games{Game}).Puzzle(p.Challenge()); err != nil || string(again.Solution()) != string(p.Solution()) {
			t.Fatalf("its link gave %v", err)
		}
	}
}

// The only border that is due lies among borders that are all new, which are what competes with it the most.
func TestEveryBorderThatIsListedAsDueIsDealt(t *testing.T) {
	all, _ := bordersOf(everywhere)
	for _, region := range regions[:len(regions)-1] {
		for size := minSize; size <= region.maxSize; size++ {
			t.Run(fmt.Sprint(region.name, size), func(t *testing.T) {
				t.Parallel()
				v, _ := newVariant(Options{Region: region.name, Size: size})
				for i, border := range slices.DeleteFunc(slices.Clone(all), func(border string) bool { return !v.covers(border) }) {
					for try := range *deals {
						dealt, err := v.practice(remember(maps.All(map[int64]string{0: border + "-"})), hour, engine.Seed{byte(i), byte(try)})
						if err != nil || !slices.Contains(dealt.(*puzzle).borders(), border) {
							t.Fatalf("%s is not dealt: %v", border, err)
						}
						again, err := engine.Games{Game}.Puzzle(dealt.Challenge())
						if err != nil || string(again.Solution()) != string(dealt.Solution()) {
							t.Fatalf("the link of %s gave another maze: %v", border, err)
						}
					}
				}
			})
		}
	}
}

// missEach has a player miss every border of so many mazes, a minute apart, and returns the borders that none of them had.
func missEach(t *testing.T, borders []string, runs map[int64]string, deal func(runs iter.Seq2[int64, string], now int64) (engine.Puzzle, error)) []string {
	inOrder := func(yield func(int64, string) bool) {
		for _, at := range slices.Sorted(maps.Keys(runs)) {
			yield(at, runs[at])
		}
	}
	left := slices.Clone(borders)
	for i := range int64(len(borders)) {
		now := hour + i*60_000
		p, err := deal(inOrder, now)
		if err != nil {
			t.Fatal(err)
		}
		met := p.(*puzzle).borders()
		runs[now] = strings.Join(met, "-") + "-"
		left = slices.DeleteFunc(left, func(border string) bool { return slices.Contains(met, border) })
	}
	return left
}

var farApart = strings.Fields("ESPT CAUS GMSN LSZA KPKR BRUY BTIN FISE")

func TestNoDueBorderWaitsForMoreMazesThanThereAreBordersDue(t *testing.T) {
	left := missEach(t, farApart, map[int64]string{0: strings.Join(farApart, "-") + "-"}, func(runs iter.Seq2[int64, string], now int64) (engine.Puzzle, error) {
		return game{}.Practice([]byte(`{}`), runs, now, engine.Seed{})
	})
	if len(left) > 0 {
		t.Errorf("%v never came", left)
	}
}

func TestLearnerWhoNeverCatchesUpHasDueBordersInTwoMazesOfThreeAndStillLeavesTheContinent(t *testing.T) {
	african, _ := bordersOf("africa")
	v, _ := newVariant(Options{})
	m, sinceDetour := remember(maps.All(map[int64]string{0: strings.Join(african, "-") + "-"})), 0
	for i := range int64(30) {
		p, err := v.practice(m, hour+i, engine.Seed{byte(i)})
		if err != nil {
			t.Fatal(err)
		}
		met := p.(*puzzle).borders()
		switch {
		case slices.ContainsFunc(met, m.hasMet): // all that have been met are due
			sinceDetour++
		case sinceDetour < mostStaleRuns:
			t.Fatalf("maze %d has no border that is due", i)
		default:
			sinceDetour = 0
		}
		m.add(hour+i, strings.Join(met, "-")+"-")
	}
	if len(m.borders) == len(african) {
		t.Error("no new border was met")
	}
}

func TestRevisionComesToEveryBorderInTheReportOfAClass(t *testing.T) {
	class := maps.All(map[int64]string{0: strings.Repeat(strings.Join(farApart, "-")+"-", 2) + "ESPT-ESPT-DEFR-"})
	for _, options := range []string{`{"size":7}`, `{"countries":"es pt fr de pl cz at it ch si hr hu","size":4}`} {
		left := missEach(t, farApart, map[int64]string{}, func(own iter.Seq2[int64, string], _ int64) (engine.Puzzle, error) {
			return game{}.Revision([]byte(options), class, own, engine.Seed{})
		})
		if len(left) > 0 {
			t.Errorf("with %s, %v never came", options, left)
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
	random, m, seen, halfLife := rand.New(rand.NewPCG(learner, 1)), blankMemory(), map[string]int64{}, map[string]float64{}
	seed := engine.Seed{byte(learner)}
	for played := range mostMazes {
		if 10*metOf(m, asked) >= 9*len(asked) {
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
		answers := ""
		for _, border := range p.(*puzzle).borders() {
			chance := 0.3
			if halfLife[border] > 0 {
				chance = max(math.Exp2(-float64(now-seen[border])/halfLife[border]), chance)
			}
			right := random.Float64() < chance
			if halfLife[border] = max(halfLife[border], day); right && now-seen[border] > hour {
				halfLife[border] *= 3
			}
			if seen[border] = now; m.hasMet(border) && m.borders[border].DueAt <= now {
				*due++
			}
			answers += border + map[bool]string{true: "+", false: "-"}[right]
		}
		m.add(now, answers)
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
		if _, err := v.practice(blankMemory(), 0, seed); err != nil {
			b.Fatal(err)
		}
	}
}

// The first route keeps to its region, and the second leaves it.
func TestLinkOfAPracticeMazeNeverChanges(t *testing.T) {
	for code, want := range map[string]string{
		"maze-0g00808000000000000000000000004gqgvbzh5xr26s95ypkavg": "IT AT MC LU DE CZ BY HU NL BE FR SI CH VA ES PT",
		"maze-0g00808000000000000000000000004zn2ja79ajagmjqz9w0w6g": "GM GN BJ TN SN TG LY SD MR ML NE SS BF LR CF UG",
	} {
		p, err := engine.Games{Game}.Puzzle(code)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, place := range p.(*puzzle).grid {
			got = append(got, place.Code)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, want %s", code, got, want)
		}
	}
}
