package solver

import (
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"
)

// perfectWins tries every order of play on a small position, and returns the most layouts that can be won after first opening each cell.
func perfectWins(pos Position) (after map[int]int, most int) {
	var layouts []uint32
	var closed uint32
	around := make([]uint32, len(pos.Faces))
	for a, face := range pos.Faces {
		if face == '#' {
			closed |= 1 << a
		}
		for b := range pos.Faces {
			if touches(pos.Width, a, b) {
				around[a] |= 1 << b
			}
		}
	}
	for layout := closed; layout > 0; layout = (layout - 1) & closed {
		fits := bits.OnesCount32(layout) == pos.Mines
		for _, clue := range cluesOf(pos) {
			fits = fits && bits.OnesCount32(layout&around[clue]) == int(pos.Faces[clue]-'0')
		}
		if fits {
			layouts = append(layouts, layout)
		}
	}
	known := map[[2]uint32]int{}
	var open func(layouts []uint32, closed uint32, cell int) int
	open = func(layouts []uint32, closed uint32, cell int) (wins int) {
		closed &^= 1 << cell
		byNumber := map[int][]uint32{}
		for _, layout := range layouts {
			if n := bits.OnesCount32(layout & around[cell]); layout>>cell&1 == 0 {
				byNumber[n] = append(byNumber[n], layout)
			}
		}
		for _, set := range byNumber {
			key := [2]uint32{closed, set[0]}
			if known[key] == 0 {
				best := 1
				for next := range pos.Faces {
					if closed>>next&1 == 1 && len(set) > 1 {
						best = max(best, open(set, closed, next))
					}
				}
				known[key] = best
			}
			wins += known[key]
		}
		return wins
	}
	after = map[int]int{}
	for cell, face := range pos.Faces {
		if face == '#' {
			after[cell] = open(layouts, closed, cell)
			most = max(most, after[cell])
		}
	}
	return after, most
}

func TestGuessInASmallPositionIsThatOfPerfectPlay(t *testing.T) {
	r, guesses, riskier := rand.New(rand.NewPCG(5, 6)), 0, 0
	for guesses < 150 {
		pos := randomPosition(r, 4, 3, 3+r.IntN(3), 0.4)
		pos.Faces = strings.NewReplacer("F", "#", "?", "#").Replace(pos.Faces)
		guess := pos.Hint().Guess
		if guess == nil || strings.Contains(pos.Faces, "*") || strings.Count(pos.Faces, "#") > 10 {
			continue
		}
		guesses++
		if after, most := perfectWins(pos); after[guess.Cell] != most {
			t.Errorf("%+v: cell %d wins %d layouts, and the best %d", pos, guess.Cell, after[guess.Cell], most)
		}
		analysis, _ := pos.Solve()
		for cell, chance := range analysis.Probability {
			if pos.Faces[cell] == '#' && chance < guess.Chance-1e-9 {
				riskier++
				break
			}
		}
	}
	if riskier == 0 {
		t.Error("the safest cell was always the best, so these positions show nothing")
	}
}

// wide puts a picture at the left of a field that is too large to be searched.
func wide(mines int, picture string) Position {
	rows := strings.Fields(picture)
	return draw(mines, strings.Join(rows, strings.Repeat("#", 30)+" ")+strings.Repeat("#", 30))
}

func TestUnavoidableFiftyFiftyIsGuessedFirst(t *testing.T) {
	// Nothing can tell cell 0 from cell 1, though other cells are far safer.
	guess := wide(15, `
		##*
		14*
		02*`).Hint().Guess
	if guess == nil || guess.Cell > 1 || guess.Chance != 0.5 {
		t.Errorf("got %+v", guess)
	}
}

func TestGuessWhoseNumberIsKnownIsPassedOver(t *testing.T) {
	// Cell 0 is as safe as any, but has only mines around it.
	guess := wide(18, `
		#*#
		**#
		###`).Hint().Guess
	if guess == nil || guess.Cell == 0 {
		t.Errorf("got %+v", guess)
	}
}

func TestGuessIsGivenWhenLookingAheadRunsOutOfBudget(t *testing.T) {
	if hint := wide(15, "1# ## ##").hint(1000); hint.Exhausted || hint.Guess == nil || hint.Guess.Chance > 0.2 {
		t.Errorf("got %+v", hint)
	}
}
