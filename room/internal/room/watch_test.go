package room

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/protocol"
)

// watched lists the messages that a guest has had since it was last called: a move by its player and time, and any other by its type.
func (tb *table) watched(name string) string {
	var all []string
	for _, frame := range tb.guest(name).wire {
		if moved, ok := must(protocol.DecodeFrame([]byte(frame)))[0].Message.(*protocol.Moved); ok {
			all = append(all, fmt.Sprint(moved.Player, "@", moved.At))
		} else {
			all = append(all, decode[struct{ Type string }]([]byte(frame)).Type)
		}
	}
	tb.guest(name).wire = nil
	return strings.Join(all, " ")
}

func TestWatchedMovesCarryTheirTimesAndComeOnTheSlowerTick(t *testing.T) {
	for settings, want := range map[string]string{
		`MINES,NOW,"watch":"live"`:                "ada@1010 lin@1030 ada@1060 ada@1150 progress",
		`MINES,NOW,"watch":"delayed","delayMs":0`: "ada@1010 lin@1030 ada@1060 ada@1150 progress",
		`MINES,NOW,"watch":"progress"`:            "progress",
		`MINES,NOW,"watch":"fair"`:                "common@1060 common@1130 common@1150 progress",
	} {
		tb := newTable(t).run("create ada " + settings + "; join lin; join eve spectator; start ada; write; wait 1s")
		tb.watched("eve")
		// Ada's last two moves are too close to be told apart.
		tb.run("wait 10ms; safe ada; wait 20ms; safe lin; wait 30ms; safe ada; wait 70ms")
		if strings.Contains(settings, "fair") {
			tb.run("safe lin; wait 20ms; safe lin")
		} else {
			tb.run("safe ada; wait 20ms; safe ada")
		}
		if early := tb.run("wait 49ms").watched("eve"); early != "" {
			t.Errorf("%s: %s came before the tick", settings, early)
		}
		if got := tb.run("wait 1ms").watched("eve"); got != want {
			t.Errorf("%s: got %s, want %s", settings, got, want)
		}
		tb.run("wait 200ms").checkPictures()
	}
}

func TestMovesThatWatchersHaveLongMissedComeAsOne(t *testing.T) {
	tb := newTable(t).run(`create ada MINES,NOW,"watch":"delayed"; join lin; join eve spectator; start ada` + strings.Repeat("; wait 100ms; safe ada", 20) + "; wait 1s")
	tb.watched("eve")
	if got := tb.run("resign ada; resign lin").watched("eve"); strings.Count(got, "ada@") != 1 {
		t.Errorf("got %s", got)
	}
}

func TestASpectatorWhoComesOrGoesCostsTheOthersNoBoards(t *testing.T) {
	tb := newTable(t).run(`create ada MINES,NOW,"watch":"live"; join lin; join eve spectator; start ada; wait 1s`)
	for _, step := range []string{"join sam spectator", "drop sam"} {
		tb.watched("ada")
		tb.watched("eve")
		if tb.run(step + "; wait 100ms"); tb.watched("ada") != "roster" || tb.watched("eve") != "roster" {
			t.Errorf("%s did not bring the roster alone", step)
		}
		tb.checkPictures()
	}
}

func TestALateSpectatorIsNotSentProgressOlderThanTheirSnapshot(t *testing.T) {
	tb := newTable(t).run("solo ada MINES; safe ada; join eve spectator; safe ada; join sam spectator; wait 100ms")
	if got := tb.watched("sam"); strings.Contains(got, "progress") {
		t.Errorf("got %s", got)
	}
}
