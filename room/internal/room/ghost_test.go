package room

import (
	"testing"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// haunted returns a table whose next room has the ghost of ada's run.
func haunted(t *testing.T, run string) (*table, string) {
	recorded := newTable(t).run(run).saved[0]
	standing, _ := recorded.StandingOf("ada")
	tb := newTable(t)
	tb.setup.Ghost = &race.Ghost{Player: "ghost", Standing: standing, Start: recorded.Start, Moves: recorded.Moves["ada"]}
	return tb, `"challenge":"` + recorded.Challenge + `"`
}

func TestGhostRunsAtItsRecordedPaceForOneRound(t *testing.T) {
	tb, challenge := haunted(t, "solo ada MINES; flag ada 255; wait 1m; safe ada; wait 10s; safe ada; wait 10s; mine ada")
	tb.run(`solo lin ` + challenge + `; join eve spectator; wait 9900ms
		expect eve n ghost = 2; expect lin boards = lin; wait 300ms; expect eve n ghost = 3
		wait 10s; expect lin racers = lin:playing ghost:out
		win lin; expect lin standings = 1:lin:finished:20.2s 2:ghost:out:20s
		start lin; expect lin racers = lin:playing`)
	tb.checkResults()
}

func TestNobodyWaitsForAGhostOrIsHurriedByOne(t *testing.T) {
	const run = `create ada MINES,NOW,"onMine":"penalty"; start ada; mine ada; safe ada; wait 30s; win ada`
	tb, challenge := haunted(t, run)
	tb.run(`solo lin ` + challenge + `; wait 1s; mine lin; expect lin standings = 1:ghost:finished:30s 2:lin:out:1s`).checkResults()
	tb, challenge = haunted(t, run)
	tb.run(`create lin NOW,` + challenge + `; start lin; wait 5m; win lin; expect lin standings = 1:ghost:finished:30s 2:lin:finished:5m0s`).checkResults()
}

func TestDailyOpensOnlyOnceItsDayIsOver(t *testing.T) {
	for wait, open := range map[string]string{"59s": "false", "60s": "true"} {
		tb := newTable(t)
		tb.setup.Daily = &protocol.Daily{Date: "1970-01-01", OpensAt: tb.now + minute}
		tb.run(`solo ada CHALLENGE,"watch":"progress","hints":false; join eve spectator; safe ada; hint ada refused not_allowed
			wait ` + wait + `; mine ada; tab ada; tab eve
			expect ada boards = ada; expect ada heard layout = ` + open + `; expect eve heard faces = ` + open + `; start ada; hint ada`)
	}
}

func TestLobbyNamesTheGhostUntilItsOwnerErasesIt(t *testing.T) {
	tb, challenge := haunted(t, "solo ada MINES; safe ada; wait 1m; win ada")
	tb.setup.Ghost.From.Player = "ada"
	tb.run(`create lin NOW,` + challenge + `; expect lin sees "name":"ada" = true; start lin
		erase ada; expect lin sees ada = false; mine lin; expect lin marks = race:erased none`)
}
