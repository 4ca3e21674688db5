package room

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// facts are what a view says of its puzzle.
type facts map[string]bool

func factsOf(game string, view json.RawMessage) facts {
	known := facts{}
	if game == "mines" {
		for cell, face := range decode[mines.View](view).Faces {
			if !strings.ContainsRune("#F?", face) {
				known[fmt.Sprintf("cell %d is %c", cell, face)] = true
			}
		}
		return known
	}
	v := decode[maze.View](view)
	for step, cell := range v.Walked {
		known[fmt.Sprint("step ", step, " is cell ", cell)] = true
	}
	for cell, code := range v.Places {
		known[fmt.Sprint("cell ", cell, " is ", code)] = true
	}
	for _, miss := range v.Misses {
		known[fmt.Sprint("miss ", miss)] = true
	}
	return known
}

// checkCommon holds a common board, as a guest has pieced it together from their frames, to what each racer knows.
func (e *evening) checkCommon(to *guest, board protocol.Board, frame []byte) {
	ro := e.room.judge.round
	if ro.isRacing(to.name) || !ro.Fair() {
		e.Fatalf("%s has the common board: %s", to.name, frame)
	}
	if e.watched[ro.number] == nil {
		e.watched[ro.number] = facts{}
	}
	maps.Copy(e.watched[ro.number], factsOf(ro.Settings.Game, board.View))
	sides := map[*race.Side]bool{}
	for _, rc := range ro.Racers {
		if rc.Live() {
			sides[rc.Side] = true
			e.checkKnown(rc, ro, "racing")
		}
	}
	if ro.Settings.Game != "mines" || len(sides) < 2 {
		return
	}
	faces := decode[mines.View](board.View).Faces
	if strings.ContainsAny(faces, "F?") {
		e.Fatalf("%s sees marks while %d sides race: %s", to.name, len(sides), frame)
	}
	for _, cell := range board.Last {
		if cell >= 0 && faces[cell] == '#' {
			e.Fatalf("%s sees a move on closed cell %d: %s", to.name, cell, frame)
		}
	}
}

// learn returns what a racer knows. A crash may take moves back, but not what they showed.
func (e *evening) learn(rc *race.Racer, ro *round) facts {
	known := factsOf(ro.Settings.Game, ro.Board(rc).View)
	maps.Copy(known, e.known[[2]int{ro.number, rc.Index}])
	e.known[[2]int{ro.number, rc.Index}] = known
	return known
}

// checkKnown fails if a watcher has ever been sent something of a round's puzzle that a racer's own board lacks.
func (e *evening) checkKnown(rc *race.Racer, ro *round, how string) {
	known := e.learn(rc, ro)
	for fact := range e.watched[ro.number] {
		if !known[fact] {
			e.Fatalf("a watcher knows that %s, and %s, who is %s, does not", fact, rc.Player, how)
		}
	}
}

func TestTheCommonBoardGrowsWithTheSlowestAndAsRacersStop(t *testing.T) {
	for _, game := range []string{"MINES", "MAZE"} {
		tb := newTable(t).run("create ada " + game + ",NOW; join lin; join bob; join eve spectator; start ada; write")
		same := func(racer string) bool {
			return string(tb.guest("eve").picture.Boards[protocol.Common].View) == string(tb.guest(racer).picture.Boards[racer].View)
		}
		if tb.run("safe ada; safe ada; safe ada; safe lin; safe lin; safe bob; wait 1s"); !same("bob") || same("lin") {
			t.Errorf("%s: the common board is not that of the slowest", game)
		}
		if last := tb.guest("eve").picture.Boards[protocol.Common].Last; len(last) != 3 || last[0] != -1 || last[1] != -1 || last[2] != tb.room.judge.round.Racers[2].Move(0).Cell {
			t.Errorf("%s: the last moves are %v, and only that of the slowest is on the board", game, last)
		}
		if tb.run("mine bob; wait 1s"); same("lin") {
			t.Errorf("%s: the board has grown though a crash could put a racer back", game)
		}
		if tb.run("write; wait 200ms"); !same("lin") {
			t.Errorf("%s: a racer who is out still holds the board back", game)
		}
		if game == "MINES" {
			tb.run("flag ada 255")
		}
		if tb.run("resign lin; wait 200ms"); !same("ada") {
			t.Errorf("%s: with one racer left, the board is not theirs", game)
		}
	}
}
