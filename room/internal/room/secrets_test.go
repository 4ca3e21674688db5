package room

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
)

var commitment = regexp.MustCompile(`"commitment":"[0-9a-f]{64}"`)

// heard is every byte that a player has been sent, on any connection, but for the seed's hash.
func (tb *table) heard(name string) string {
	var wire []string
	for _, g := range tb.conns {
		if g.name == name {
			wire = append(wire, g.wire...)
		}
	}
	return commitment.ReplaceAllString(strings.Join(wire, "\n"), "")
}

func expectSameBytes(t *testing.T, a, b *table, blind, sighted []string) {
	t.Helper()
	for _, name := range blind {
		if a.heard(name) != b.heard(name) {
			t.Errorf("%s can tell the rounds apart:\n%s\n\n%s", name, a.heard(name), b.heard(name))
		}
	}
	for _, name := range sighted {
		if a.heard(name) == b.heard(name) {
			t.Errorf("%s should see a difference, so the rounds test nothing", name)
		}
	}
}

const smallBoard = `"game":"mines","puzzle":{"width":5,"height":5,"mines":8}`

// twinSeeds finds two boards with the same opening and a mine in their first
// closed cell, and other mines that differ.
func twinSeeds() (a, b engine.Seed) {
	variant := must(mines.Game.Variant([]byte(`{"width":5,"height":5,"mines":8}`)))
	seen := map[string]engine.Seed{}
	for seed := (engine.Seed{}); ; seed = seed.Next() {
		puzzle := must(variant.Generate(seed, engine.AnyStart))
		faces := decode[mines.View](engine.OpenedBoard(puzzle).View()).Faces
		if decode[mines.Solution](puzzle.Solution()).Layout[strings.Index(faces, "#")] != '*' {
			continue
		}
		if twin, ok := seen[faces]; ok {
			return twin, seed
		}
		seen[faces] = seed
	}
}

func TestHiddenMinesChangeNoByte(t *testing.T) {
	const script = `create ada ` + smallBoard + `,"hints":true; join lin; join eve spectator; start ada; wait 3s
		flag ada 24; hint ada; mine lin; wait 1s; tab ada; tab lin; join bob; join sam spectator; wait 1s`
	a, b := newTable(t), newTable(t)
	a.seed, b.seed = twinSeeds()
	everyone := []string{"ada", "lin", "eve", "bob", "sam"}
	expectSameBytes(t, a.run(script), b.run(script), everyone, nil)
	expectSameBytes(t, a.run("resign ada"), b.run("resign ada"), nil, everyone)
}

func TestRivalsHiddenMovesChangeNoByte(t *testing.T) {
	for _, game := range []struct{ settings, one, other string }{
		{"MINES", "flag lin 255; wait 30ms; flag lin 254", "wait 30ms; mine lin"},
		{"MAZE", "mine lin; wait 30ms", `wait 30ms; move lin "round":1,"n":1,"action":"step","cell":0`},
	} {
		for watch, blind := range map[string][]string{
			"live": {"ada"}, "fair": {"ada", "bob", "eve", "sam"}, "delayed": {"ada", "bob", "eve", "sam"}, "progress": {"ada", "bob", "eve", "sam"},
		} {
			// The request ids of the two rounds are brought back in step.
			round := func(moves string) *table {
				tb := newTable(t).run(`create ada ` + game.settings + `,NOW,"onMine":"penalty","watch":"` + watch + `"
					join lin; join bob; join eve spectator; start ada; resign bob; wait 1s;` + moves)
				tb.lastID = 100
				return tb.run("wait 20ms; safe ada; wait 6s; tab ada; tab bob; tab eve; join sam spectator; wait 1s")
			}
			sighted := slices.DeleteFunc([]string{"lin", "bob", "eve", "sam"}, func(name string) bool { return slices.Contains(blind, name) })
			expectSameBytes(t, round(game.one), round(game.other), blind, sighted)
		}
	}
}

func TestUnearnedNamesAreNeverSent(t *testing.T) {
	tb := newTable(t).run("create ada MAZE,NOW,\"watch\":\"live\"; join lin; join eve spectator; start ada; safe lin; safe lin; wait 1s; tab ada; tab eve")
	solution := decode[maze.Solution](tb.room.judge.round.Puzzle.Solution())
	for name, earned := range map[string]int{"ada": 1, "lin": 3, "eve": 3} {
		for cell, code := range solution.Grid {
			if sent := strings.Contains(tb.heard(name), `"`+code+`"`); sent != slices.Contains(solution.Path[:earned], cell) {
				t.Errorf("%s, who has earned %d names: %s was sent is %v", name, earned, code, sent)
			}
		}
	}
}
