package room

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
)

const twinSide, twinMines = 8, 12

// challengeWith holds a layout that starts at cell 0.
func challengeWith(layout []int) string {
	payload := append([]byte{3, twinSide, twinSide, 0, twinMines, 0, 0}, make([]byte, twinSide)...)
	for _, cell := range layout {
		payload[7+cell/8] |= 0x80 >> (cell % 8)
	}
	return engine.ChallengeCode("mines", payload)
}

func viewAfter(layout []int, moves []engine.Move) string {
	board := engine.OpenedBoard(must(games.Puzzle(challengeWith(layout))))
	for _, move := range moves {
		must(board.Play(move))
	}
	return string(board.View())
}

// twinLayouts returns two layouts on which the same moves show the same, if it finds a second.
func twinLayouts(random *rand.Rand) (a, b []int, moves []engine.Move) {
	cells := random.Perm(twinSide * twinSide)
	cells = slices.DeleteFunc(cells, func(cell int) bool { return cell == 0 })
	a = slices.Clone(cells[:twinMines])
	for _, cell := range cells[twinMines:][:2+random.IntN(8)] {
		moves = append(moves, engine.Move{Action: mines.Reveal, Cell: cell}, engine.Move{Action: mines.Mark, Cell: pick(random, cells...), Mark: "flag"})
	}
	for seen, tries := viewAfter(a, moves), 0; tries < 60; tries++ {
		i, j := random.IntN(twinMines), twinMines+random.IntN(len(cells)-twinMines)
		if cells[i], cells[j] = cells[j], cells[i]; viewAfter(cells[:twinMines], moves) != seen {
			cells[i], cells[j] = cells[j], cells[i]
		}
	}
	return a, cells[:twinMines], moves
}

var aheadField = regexp.MustCompile(`,"ahead":(\{[^}]*\})`)

// heardAhead returns the faces that a player has been sent ahead on any connection, and all other bytes.
func (tb *table) heardAhead(name string) (faces, rest string) {
	view := mines.View{Faces: strings.Repeat("#", twinSide*twinSide)}
	for _, field := range aheadField.FindAllStringSubmatch(tb.heard(name), -1) {
		view.Apply(decode[mines.Change]([]byte(field[1])))
	}
	return view.Faces, aheadField.ReplaceAllString(tb.heard(name), "")
}

// beyondOpenings lists the cells sent ahead that a twin was not sent, and that no 0 which both were sent would open.
func beyondOpenings(faces, twin string) (cells []int) {
	reached := map[int]bool{}
	var reach func(cell int)
	reach = func(cell int) {
		if reached[cell] {
			return
		}
		reached[cell] = true
		for n := range faces {
			if dx, dy := n%twinSide-cell%twinSide, n/twinSide-cell/twinSide; faces[cell] == '0' && dx*dx+dy*dy <= 2 {
				reach(n)
			}
		}
	}
	for cell := range faces {
		if faces[cell] != '#' && twin[cell] != '#' {
			reach(cell)
		}
	}
	for cell := range faces {
		if faces[cell] != '#' && !reached[cell] {
			cells = append(cells, cell)
		}
	}
	return cells
}

func TestLayoutsThatLookAlikeSendTheSameCellsAhead(t *testing.T) {
	random, differed := rand.New(rand.NewPCG(3, 4)), 0
	for range 120 {
		a, b, moves := twinLayouts(random)
		play := pick(random, "race", "coop")
		round := func(layout []int) *table {
			tb := newTable(t)
			tb.ahead = map[string]bool{"ada": true, "eve": true}
			tb.run(fmt.Sprintf(`create ada "challenge":%q,"play":%q,NOW; join lin; join eve spectator; start ada`, challengeWith(layout), play))
			for _, move := range moves {
				tb.move("ada", move)
			}
			return tb.run("wait 1s; tab ada; write; crash 1s; join ada; join lin; join eve spectator; wait 1s")
		}
		one, other := round(a), round(b)
		expectSameBytes(t, one, other, []string{"lin", "eve"}, nil)
		oneFaces, oneRest := one.heardAhead("ada")
		otherFaces, otherRest := other.heardAhead("ada")
		if leaked := slices.Concat(beyondOpenings(oneFaces, otherFaces), beyondOpenings(otherFaces, oneFaces)); leaked != nil || oneRest != otherRest {
			t.Fatalf("the mines %v and %v can be told apart after %v, by the cells %v or by other bytes", a, b, moves, leaked)
		}
		if oneFaces != otherFaces {
			differed++
		}
	}
	if differed < 20 {
		t.Fatalf("only %d twins differed under the cells sent ahead, which tests too little", differed)
	}
}

func TestFacesGoAheadOnlyToARacerWhoAsksInARoomThatAllowsIt(t *testing.T) {
	for settings, want := range map[string]string{
		`MINES`: "ada", `MINES,"play":"coop"`: "ada", `MINES,"ahead":true`: "ada", `MINES,"ahead":false`: "", `MAZE`: "",
	} {
		tb := newTable(t)
		tb.ahead = map[string]bool{"ada": true, "eve": true}
		tb.run("create ada " + settings + ",NOW; join lin; join eve spectator; start ada; safe ada; safe lin; wait 1s; resign lin; resign ada")
		for _, name := range []string{"ada", "lin", "eve"} {
			if got := aheadField.MatchString(tb.heard(name)); got != (name == want) {
				t.Errorf("with %s, %s was sent faces ahead is %v", settings, name, got)
			}
		}
	}
}
