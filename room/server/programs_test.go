package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

func TestReplyNamesWhatWasIgnoredAndFitsTheSchema(t *testing.T) {
	s := newSite(t)
	_, _, described := s.get("/api/socket.schema.json")
	compiler := jsonschema.NewCompiler()
	check(t, compiler.AddResource("socket.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(described)))))
	schema := must(compiler.Compile("socket.json#/$defs/message"))
	if schema.Validate(map[string]any{"type": "pong"}) == nil {
		t.Error("a pong needs no time")
	}
	r := s.raw()
	for _, step := range [][2]string{
		{`{"type":"hello","nick":"Ada"}`, `{"type":"welcome","ignored":["nick"],`},
		{`{"type":"create","id":1,"solo":true,"settings":{"game":"mines","level":"expert","puzzle":{"no_guess":true,"NOGUESS":true}}}`, `"re":1,"ignored":["settings.level","settings.puzzle.no_guess"],`},
		{`{"type":"move","id":2,"round":1,"n":1,"action":"reveal","cell":0}`, `"re":2,"player"`},
		{`{"type":"create","id":12,"settings":{"game":"maze","series":{"wins":2}}}`, `"re":12,"code"`},
		{`{"type":"create","id":13,"settings":{"challenge":"mines-082ga00300bywse4zqpww3d4ehhvna305b89myky82mg","puzzle":{"show_names":true}}}`, `"re":13,"ignored":["settings.puzzle.show_names"],`},
		{`{"type":"configure","id":14,"settings":{"challenge":"mines-082ga00300bywse4zqpww3d4ehhvna305b89myky82mg","date":"2027-01-31","puzzle":{"level":"expert","grade":""}}}`, `"re":14,"ignored":["settings.date","settings.puzzle.level"]`},
		{`{"type":"create","id":15,"solo":true,"settings":{"game":"maze","daily":true,"hints":true,"puzzle":{"size":4}}}`, `"re":15,"ignored":["settings.hints","settings.puzzle"],`},
		{`{"type":"create","id":16,"solo":true,"settings":{"game":"maze","timeLimitMs":5000,"hints":true}}`, `"re":16,"ignored":["settings.timeLimitMs"],`},
		{`{"type":"rename","id":17,"name":"María del Carmen Fernández"}`, `{"type":"ok","re":17,"cut":{"name":"María del Carmen Fernánd"}}`},
		{`{"type":"leave","id":3,"now":true}`, `{"type":"ok","re":3,"ignored":["now"]}`},
		{`{"type":"rename","id":18,"name":"María del Carmen Fernánd"}`, `{"type":"ok","re":18}`},
		{`{"type":"hello","name":"María del Carmen Fernández","nick":""}`, `{"type":"welcome","ignored":["nick"],"cut":{"name":"María del Carmen Fernánd"},`},
	} {
		r.write(step[0])
		for found := false; !found; {
			_, frame, err := r.Read(s.ctx)
			check(t, err)
			found = strings.Contains(string(frame), step[1])
			messages := must(jsonschema.UnmarshalJSON(bytes.NewReader(frame)))
			if _, many := messages.([]any); !many {
				messages = []any{messages}
			}
			for _, message := range messages.([]any) {
				check(t, schema.Validate(message))
			}
		}
	}
	listed := fetch[map[string][]struct{ Categories, Options map[string]any }](s, "/api/games")["games"]
	if len(listed[0].Categories) != 15 || listed[1].Categories["americas-5"] == nil || !strings.Contains(fmt.Sprint(listed[0].Options), "noGuess") {
		t.Errorf("got %v", listed)
	}
	if _, _, body := s.get("/api/openapi.yaml"); !bytes.HasPrefix(body, []byte("openapi: 3")) {
		t.Errorf("got %.50s", body)
	}
	s.expectAnswered("catalogue")
}

func TestBotsPlayAloneAndEachOtherOnTablesOfTheirOwn(t *testing.T) {
	s := newSite(t)
	one, two, ada := s.dial(client.Options{Name: "One", Bot: true}), s.dial(client.Options{Name: "Two", Bot: true}), s.player("Ada")
	if first, person, second := must(one.Quick(s.ctx, "maze")), must(ada.Quick(s.ctx, "maze")), must(two.Quick(s.ctx, "maze")); first.Code != second.Code || person.Code == first.Code {
		t.Errorf("got %+v, %+v and %+v", first, person, second)
	}
	if _, _, listed := s.get("/api/rooms"); bytes.Contains(listed, []byte(`"One"`)) || !bytes.Contains(listed, []byte(`"Ada"`)) {
		t.Errorf("the rooms that are listed are %s", listed)
	}
	if racers := must(client.Await[*protocol.Started](s.ctx, one)).Racers; len(racers) != 2 {
		t.Errorf("the bots' race has %+v", racers)
	}
	if _, err := one.Solo(s.ctx, protocol.Settings{Game: "mines", Daily: true}); codeOf(err) != protocol.NotAllowed {
		t.Errorf("the daily puzzle gave %v", err)
	}
	room := must(one.Solo(s.ctx, protocol.Settings{Game: "mines", Puzzle: []byte(`{"level":"intermediate","noGuess":true}`)}))
	board := room.Boards[one.Player()]
	view := decode[mines.View](board.View)
	view.Apply(decode[mines.Change](must(one.Move(s.ctx, "reveal", 0)).Change))
	s.deduce(one, protocol.Board{View: must(json.Marshal(view))})
	if s.ended(one); fmt.Sprint(s.leaders(""), s.leaders("?bots=true&by=speed")) != "[] [One]" {
		t.Errorf("got %v and %v", s.leaders(""), s.leaders("?bots=true"))
	}
	if s.erase(one); s.leaders("?bots=true") != nil {
		t.Error("a bot cannot erase its runs")
	}
}

func TestBotsRaceInTheEventsThatTheyEnter(t *testing.T) {
	s := newSite(t)
	boss, bots := s.player("Boss"), []*client.Client{s.dial(client.Options{Bot: true}), s.dial(client.Options{Bot: true})}
	path := "/api/events/" + s.post(boss, "/api/events", `{"name":"Cup","format":"swiss",`+quickMines+`}`).ID
	for _, bot := range bots {
		s.post(bot, path+"/entrants", `{"name":"Program"}`)
	}
	s.post(boss, path+"/start", "")
	for _, started := range s.answerCalls(bots) {
		if len(started.Racers) != 2 {
			t.Errorf("the heat has %+v", started.Racers)
		}
	}
}
