package mines

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// provedByNumbers returns what one number or two prove of a position's closed cells: '.' or '*'.
// It shares no code with the prover or the generators.
func provedByNumbers(g grid.Grid, faces []byte, pairs bool) map[int]byte {
	type fact struct {
		cells []int
		mines int
	}
	known := map[int]byte{}
	for before := -1; len(known) > before; {
		before = len(known)
		var facts []fact
		for cell, face := range faces {
			f := fact{mines: int(face - '0')}
			for n := range g.Around(cell) {
				if faces[n] == '*' || known[n] == '*' {
					f.mines--
				} else if grid.IsClosed(faces[n]) && known[n] == 0 {
					f.cells = append(f.cells, n)
				}
			}
			if grid.IsClue(face) && len(f.cells) > 0 {
				facts = append(facts, f)
			}
		}
		compare := func(a, b fact) {
			onlyA := slices.DeleteFunc(slices.Clone(a.cells), func(c int) bool { return slices.Contains(b.cells, c) })
			if a.mines-b.mines == len(onlyA) {
				for _, cell := range slices.Concat(onlyA, b.cells) {
					if !slices.Contains(b.cells, cell) {
						known[cell] = '*'
					} else if !slices.Contains(a.cells, cell) {
						known[cell] = '.'
					}
				}
			}
		}
		for _, a := range facts {
			compare(a, fact{})
			compare(fact{}, a)
		}
		for i := 0; pairs && len(known) == before && i < len(facts); i++ {
			for _, b := range facts {
				compare(facts[i], b)
			}
		}
	}
	return known
}

// sentAhead keeps what a client would of a board's changes.
type sentAhead map[int]byte

func (s sentAhead) take(t *testing.T, b *board, raw []byte) {
	t.Helper()
	var message struct{ Ahead Change }
	if raw != nil {
		decode(t, raw, &message)
	}
	for i, cell := range message.Ahead.Cells {
		if s[cell] != 0 {
			t.Fatalf("cell %d was sent twice", cell)
		}
		s[cell] = message.Ahead.Faces[i]
	}
	maps.DeleteFunc(s, func(cell int, _ byte) bool { return !grid.IsClosed(b.faces[cell]) })
}

func TestAheadIsWhatNumbersProveWithTheOpeningsBehindIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for game := range 150 {
		v := variant{Options{Width: 5 + random.IntN(8), Height: 5 + random.IntN(8)}}
		v.options.Mines = v.grid().Cells() * (8 + random.IntN(15)) / 100
		b := engine.OpenedBoard(mustGenerate(t, v, engine.Seed{byte(game)}, engine.AnyStart)).(*board)
		sent := sentAhead{}
		sent.take(t, b, b.ViewAhead())
		for range 25 {
			want := sentAhead{}
			var add func(cell int)
			add = func(cell int) {
				if want[cell] != 0 || !grid.IsClosed(b.faces[cell]) {
					return
				}
				if want[cell] = b.under[cell]; b.under[cell] == '0' {
					for n := range b.grid.Around(cell) {
						add(n)
					}
				}
			}
			for cell, what := range provedByNumbers(b.grid, b.faces, true) {
				if what == '.' {
					add(cell)
				}
			}
			if !maps.Equal(sent, want) {
				t.Fatalf("game %d, %d wide, at %s: sent %v, want %v", game, b.grid.Width, b.faces, sent, want)
			}
			cell := random.IntN(len(b.faces))
			_, _ = b.Play([]engine.Move{reveal(cell), reveal(cell), chord(cell), mark(cell, "flag"), mark(cell, "none")}[random.IntN(5)])
			if random.IntN(10) == 0 { // as when a connection that did not ask comes between
				b.Change()
				clear(sent)
				sent.take(t, b, b.ViewAhead())
			}
			sent.take(t, b, b.ChangeAhead())
		}
	}
}

func TestAFlagProvesNothingAhead(t *testing.T) {
	b := drawBoard("*.... ..... ....* ..... .....")
	_, _ = b.Play(reveal(6))
	_, _ = b.Play(mark(0, "flag"))
	if change := string(b.ChangeAhead()); strings.Contains(change, "ahead") {
		t.Fatalf("a lone 1 beside a flag gave %s", change)
	}
}

// An opening is drawn with no wait if every cell that it opens was sent ahead in an answer that has arrived.
func TestRealPlayersOpeningsAreDrawnWithNoWait(t *testing.T) {
	const folder, roundTripMs = "../../../shared/data/real-games/", 150
	table, err := os.ReadFile(folder + "expected.tsv")
	if err != nil {
		t.Skip("the recorded games are not beside the repository")
	}
	openings, instant := 0, 0
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		game := strings.Split(line, "\t")
		width, _ := strconv.Atoi(game[2])
		b := drawBoard(regexp.MustCompile(fmt.Sprintf(".{%d}", width)).ReplaceAllString(game[17], "$0 "))
		moves, err := os.ReadFile(folder + game[0] + ".moves.txt")
		if err != nil {
			t.Fatal(err)
		}
		arrivesAt := map[int]int{}
		for line := range strings.Lines(string(moves)) {
			var at, cell int
			var action string
			if _, err := fmt.Sscan(line, &at, &action, &cell); err != nil {
				t.Fatal(err)
			}
			before := b.opened
			_, _ = b.Play(map[string]engine.Move{"reveal": reveal(cell), "chord": chord(cell), "flag": mark(cell, "flag"), "unflag": mark(cell, "none")}[action])
			if b.opened > before {
				openings++
				if !slices.ContainsFunc(b.changed, func(cell int) bool { arrival, sent := arrivesAt[cell]; return !sent || arrival > at }) {
					instant++
				}
			}
			for _, cell := range b.lookAhead() {
				arrivesAt[cell] = at + roundTripMs
			}
			b.changed = nil
		}
	}
	if t.Logf("%d of %d openings, first clicks included", instant, openings); instant*10 < openings*9 {
		t.Error("want 90%")
	}
}
