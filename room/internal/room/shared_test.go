package room

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// aOne finds an open 1 beside one mine and at least one safe cell that are closed.
func aOne(tb *table) (number, mine, safe int) {
	view, layout := decode[mines.View](tb.guest("ada").picture.Boards["ada"].View), decode[mines.Solution](tb.room.judge.round.Puzzle.Solution()).Layout
	for cell, face := range view.Faces {
		mine, safe = -1, -1
		for n, other := range view.Faces {
			if dx, dy := n%view.Width-cell%view.Width, n/view.Width-cell/view.Width; max(dx*dx, dy*dy) != 1 || other != '#' {
				continue
			} else if layout[n] == '*' {
				mine = n
			} else {
				safe = n
			}
		}
		if face == '1' && safe >= 0 {
			return cell, mine, safe
		}
	}
	panic("the board has no such number")
}

func TestChordCountsOnlyTheFlagsThatItsSenderHadSeen(t *testing.T) {
	for name, c := range map[string]struct {
		// Lin and Ada flag these cells. Ada then chords, having seen Lin's flag or not.
		lin, ada    string
		seen        bool
		lives       int
		wantCrossed bool
	}{
		"a wrong flag on its way":       {"safe", "", false, 3, true},
		"a wrong flag that was seen":    {"safe", "", true, 2, false},
		"the same flag from both":       {"mine", "mine", false, 3, false},
		"a right flag that was unseen":  {"mine", "", false, 3, true},
		"an own flag, and another near": {"safe", "mine", false, 3, true},
	} {
		tb := newTable(t).run(`create ada CHALLENGE,NOW,"play":"coop"; join lin; start ada`)
		number, mine, safe := aOne(tb)
		cells := map[string]int{"mine": mine, "safe": safe}
		tb.run(fmt.Sprintf("flag lin %d; wait 100ms", cells[c.lin]))
		if !c.seen {
			tb.seen = new(0)
		}
		if c.ada != "" {
			tb.run(fmt.Sprint("flag ada ", cells[c.ada]))
		}
		tb.move("ada", engine.Move{Action: mines.Chord, Cell: number})
		tb.run(fmt.Sprintf("expect ada lives = %d; endRound ada", c.lives)).checkResults()
		if moves := tb.saved[0].Moves["ada"]; moves[len(moves)-1].Crossed != c.wantCrossed {
			t.Errorf("%s: the chord is logged as %+v", name, moves[len(moves)-1])
		}
	}
}

func TestAnotherTeamsHiddenMovesChangeNoByte(t *testing.T) {
	round := func(moves string) *table {
		tb := newTable(t).run(`create ada MINES,NOW,"play":"teams"; join lin; join bob; join sam; start ada; wait 1s;` + moves)
		tb.lastID = 100
		return tb.run("wait 20ms; safe ada; wait 1s; tab bob")
	}
	expectSameBytes(t, round("flag lin 255; point sam \"cell\":3; wait 30ms"), round("wait 30ms; mine lin"), []string{"ada", "bob"}, []string{"lin", "sam"})
}

func TestPointingWritesNoPage(t *testing.T) {
	tb := newTable(t).run(`create ada MAZE,NOW,"play":"coop"; join lin; start ada; write`)
	before := slices.Clone(tb.pages)
	if tb.run(`point ada "cell":3; wait 100ms; write`); len(tb.pages) != len(before) || !strings.Contains(tb.heard("lin"), `"cell":3`) {
		t.Errorf("there are %d pages, after %d", len(tb.pages), len(before))
	}
}

// BenchmarkSharing has 8 racers make 5 moves a second each, on a board each and on one, where they watch each other too.
// It times the room and the encoding of what it sends, and counts the sockets that are written to.
func BenchmarkSharing(b *testing.B) {
	for _, c := range []struct {
		play, watch string
		spectators  int
	}{{"race", "fair", 10}, {"race", "live", 10}, {"race", "live", 18}, {"coop", "live", 10}} {
		b.Run(fmt.Sprint(c.play, "-", c.watch, "-", c.spectators), func(b *testing.B) {
			var tb *table
			var writes, moves int
			apply := func(command Command) {
				batch, sockets := tb.room.Apply(tb.now, command), map[Conn]bool{}
				for _, send := range batch.Sends {
					for _, message := range send.Messages {
						must(protocol.AppendReply(nil, send.Re, nil, message))
					}
					for _, conn := range cmp.Or(send.Crowd, &Crowd{[]Conn{send.To}}).Conns {
						sockets[conn] = true
					}
				}
				tb.wakeAt, writes = batch.WakeAt, writes+len(sockets)
			}
			var safe []engine.Move
			for ; b.Loop(); moves++ {
				if len(safe) < 20 {
					b.StopTimer()
					tb = newTable(b).run(`create p0 "game":"mines","puzzle":{"width":30,"height":30,"mines":300},NOW,"play":"` + c.play + `","watch":"` + c.watch + `"`)
					for i := range 7 + c.spectators {
						tb.run(fmt.Sprint("join p", i+1, map[bool]string{true: " spectator"}[i >= 7]))
					}
					safe, _ = tb.run("start p0").choices("p0")
					b.StartTimer()
				}
				if tb.now += 25; tb.wakeAt <= tb.now {
					apply(Wake{})
				}
				rc := tb.room.judge.round.Racers[moves%8]
				move := &protocol.Move{Round: 1, N: rc.N() + 1, Action: safe[0].Action, Cell: safe[0].Cell}
				apply(Request{Sender: Sender{Conn: tb.guests[rc.Player].conn}, Player: rc.Player, Body: move})
				safe = safe[1:]
			}
			b.ReportMetric(float64(writes)/float64(moves), "writes/op")
		})
	}
}
