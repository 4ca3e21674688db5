package room

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

func TestRacersGetTheSameOpenedBoardUnderThePublishedHash(t *testing.T) {
	tb := newTable(t).run("create ada MINES; join lin; start ada")
	published := tb.guests["lin"].picture.Commitment
	tb.run("wait 3s")
	ada, lin := tb.guests["ada"].picture.Boards["ada"], tb.guests["lin"].picture.Boards["lin"]
	if string(ada.View) != string(lin.View) || ada.Progress == 0 {
		t.Errorf("got %s and %s", ada.View, lin.View)
	}
	tb.run("resign ada; resign lin")
	if seed := must(engine.ParseSeed(tb.guests["lin"].ended[0].Seed)); seed.Commitment() != published {
		t.Errorf("the seed %s does not have the hash %s", seed, published)
	}
}

func TestOpeningNeverClearsARacedBoard(t *testing.T) {
	tb := newTable(t).run(`create ada "game":"mines","puzzle":{"width":5,"height":5,"mines":1},NOW`)
	for range 30 {
		tb.run("start ada; expect ada racers = ada:playing; resign ada")
	}
}

func TestDrawingAgainIsBounded(t *testing.T) {
	tb := newTable(t).run(`create ada "game":"mines","puzzle":{"width":100,"height":100,"mines":1}`)
	draws := 0
	job := tb.room.Apply(tb.now, Request{Sender: Sender{Conn: 1, ID: new(tb.lastID)}, Player: "ada", Name: "ada", Body: &protocol.Start{}}).Jobs[0]
	tb.reply = nil
	tb.apply(job(func() engine.Seed { draws++; return engine.Seed{} })) // this seed's opening clears the board
	tb.run(`expect reply code = "bad_settings"; expect ada phase = lobby; configure ada MINES; start ada`)
	if draws != maxDraws {
		t.Errorf("%d seeds were drawn, want %d", draws, maxDraws)
	}
}

func TestChallengeThatItsOpeningClearsIsPlayedAsItIs(t *testing.T) {
	variant := must(games[0].Variant([]byte(`{"width":5,"height":5,"mines":16}`)))
	newTable(t).run(fmt.Sprintf(`solo ada "challenge":%q; expect ada standings = 1:ada:finished:0s`, must(variant.Generate(engine.Seed{}, 12)).Challenge()))
}

func TestReplacedTabIsToldAndItsClosingChangesNothing(t *testing.T) {
	tb := newTable(t).run("create ada MINES,NOW; start ada; tab ada")
	if !strings.Contains(strings.Join(tb.conns[0].wire, ""), `"code":"replaced"`) {
		t.Errorf("the first tab heard only %v", tb.conns[0].wire)
	}
	tb.apply(Drop{Conn: 1})
	tb.run("wait 3m; safe ada; expect ada members = ada")
}

func TestFullRoomRefusesAndALargeCrowdIsOnlyCounted(t *testing.T) {
	tb := newTable(t).run("create ada MINES,NOW")
	quietly := func(name string, role protocol.Role) { // building five thousand pictures would be slow
		tb.room.Apply(tb.now, Request{Sender: Sender{Conn: tb.connect(name).conn}, Player: name, Name: name, Body: &protocol.Join{Role: role}})
	}
	for i := range maxPlayers - 1 {
		quietly(fmt.Sprint("player", i), protocol.Player)
	}
	for i := range maxSpectators {
		quietly(fmt.Sprint("spectator", i), protocol.Spectator)
	}
	tb.run("join lin refused room_full; join lin spectator refused room_full; tab ada; expect ada spectators = 5000")
	if listed := len(tb.guests["ada"].picture.Members); listed != maxPlayers+listedSpectators {
		t.Errorf("%d members are listed", listed)
	}
	tb.room.Apply(tb.now+minute, Wake{})
	tb.room.Apply(tb.now+minute, Drop{Conn: tb.guests["spectator4000"].conn})
	sends := tb.room.Apply(tb.now+2*minute, Wake{}).Sends
	if len(sends) != 1 || len(sends[0].Crowd.Conns) != maxPlayers+maxSpectators-1 || string(encode(sends[0].Messages)) != `[{"spectators":4999}]` {
		t.Errorf("got %d sends, the first with %s", len(sends), encode(sends[0].Messages))
	}
}

func TestLargeRoomSendsItsRosterWithoutItsBoards(t *testing.T) {
	tb := newTable(t).run("create ada MINES,NOW")
	for i := range 25 {
		tb.run(fmt.Sprint("join player", i))
	}
	tb.run(`start ada; wait 15m`)
	tb.guests["ada"].wire = nil
	tb.run(`ready player7 "ready":true; wait 100ms; expect ada heard "ready":true = true; expect ada heard faces = false`).checkPictures()
}

func TestMoveLogIsBounded(t *testing.T) {
	tb := newTable(t).run("solo ada MAZE")
	for n := range maxMoves {
		tb.room.Apply(tb.now, Request{Sender: Sender{Conn: 1}, Player: "ada", Name: "ada", Body: &protocol.Move{Round: 1, N: n + 1, Action: "step", Mark: strings.Repeat("x", 99)}})
	}
	tb.run("tab ada; safe ada refused too_many_moves; resign ada")
	if moves := tb.saved[0].Moves["ada"]; len(moves) != maxMoves || moves[0].Mark != "" {
		t.Errorf("%d moves were stored, the first as %+v", len(moves), moves[0])
	}
}

func TestInvisibleCharactersDoNotMakeANameDifferent(t *testing.T) {
	newTable(t).run("create Sam MAZE; join sam\u200b; join SAM\ufe0f; expect SAM\ufe0f names = Sam sam\u200b (2) SAM\ufe0f (3)")
}

func TestJoinThatWasOvertakenDoesNotTakeTheSeat(t *testing.T) {
	tb := newTable(t).run("create ada MAZE")
	join := func(conn Conn, askedAt int64) bool {
		tb.room.Apply(tb.now, Request{Sender: Sender{Conn: conn}, Player: "ada", Name: "ada", Body: &protocol.Join{}, AskedAt: askedAt})
		return tb.room.Seated(conn)
	}
	if !join(101, 20) || join(102, 10) || !tb.room.Seated(101) || !join(103, 30) {
		t.Error("the seat did not follow the latest join")
	}
}

func TestEveryRequestIsTakenByTheRoomOrBeforeIt(t *testing.T) {
	before := []string{"hello", "ping", "quick", "create", "follow"}
	types := regexp.MustCompile(`requestType\(\) string +\{ return "(\w+)"`).FindAllSubmatch(must(os.ReadFile("../../../protocol/request.go")), -1)
	for _, name := range types {
		if slices.Contains(before, string(name[1])) {
			continue
		}
		_, request, err := protocol.DecodeRequest(fmt.Appendf(nil,
			`{"type":%q,"code":"","settings":{},"ready":true,"loading":true,"muted":true,"name":"","text":"","player":"","strength":"","round":1,"n":1,"action":"","cell":0,"admitted":true,"paused":true,"team":0}`, name[1]))
		if string(name[1]) == "chat" { // its team is of another type
			request, err = &protocol.Chat{}, nil
		}
		if err != nil {
			t.Fatal(err)
		}
		tb := newTable(t).run("create ada MAZE")
		if tb.send("ada", request); tb.reply == errUnknownRequest {
			t.Errorf("no case takes %s", name[1])
		}
	}
	if len(types) < 20 {
		t.Errorf("only %d types were found", len(types))
	}
}

func TestBusyRacersProgressRidesOnTheirAnswer(t *testing.T) {
	tb := newTable(t).run("create ada MINES,NOW; join lin; start ada; wait 1100ms; flag ada 255; safe lin; wait 100ms")
	const progress = `"type":"progress"`
	if strings.Contains(tb.heard("ada"), progress) {
		t.Fatal("it was sent apart")
	}
	tb.run("flag ada 254; expect ada heard " + progress + " = true; safe lin; wait 400ms").checkPictures()
}
