package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// shown returns the game of one player's that a reader, or with nil a stranger, is shown, or zero.
func (s *testSite) shown(reader, racer *client.Client) protocol.LiveGame {
	var headers []string
	if reader != nil {
		headers = bearer(reader)
	}
	own := fetch[protocol.Live](s, "/api/live?player="+racer.Player(), headers...).Games
	return append(own, protocol.LiveGame{})[0]
}

func (s *testSite) watchAnonymously(viewer *client.Client, game protocol.LiveGame) error {
	return s.enter(viewer, &protocol.Join{Code: game.Watch, Anonymous: true})
}

// enter makes a request that is answered with a room, in a form for which the client has no method.
func (s *testSite) enter(c *client.Client, request protocol.Request) error {
	err := c.Do(s.ctx, request)
	if err != nil && strings.HasSuffix(err.Error(), "with *protocol.Room") {
		return nil
	}
	return err
}

func TestOnlyWhatIsPublicIsLive(t *testing.T) {
	s := ownSite(t)
	hidden := map[string]*client.Client{}
	for name, access := range map[string]protocol.Access{
		"unlisted": {}, "locked": {Listed: new(true), Locked: new(true)}, "password": {Listed: new(true), Password: new("x")},
		"admission": {Listed: new(true), Admit: new(true)}, "classroom": {Classroom: new(true)},
	} {
		hidden[name] = s.player("Secret")
		must(hidden[name].Create(s.ctx, protocol.Settings{Game: "maze"}))
		check(t, hidden[name].Do(s.ctx, &access))
	}
	for _, name := range []string{"solo", "daily"} {
		hidden[name] = s.player("Secret")
		must(hidden[name].Solo(s.ctx, protocol.Settings{Game: "maze", Daily: name == "daily"}))
	}
	check(t, hidden["daily"].Do(s.ctx, &protocol.Access{Audience: protocol.Anyone}))
	_, unlisted := s.event(s.player("Boss"), `{"name":"Secret","format":"swiss",`+quickMines+`}`, 2)
	s.answerCalls(unlisted)
	hidden["unlisted event"] = unlisted[0]
	friends := s.circle("", "Secret")
	hidden["group"] = friends.members[0]
	must(hidden["group"].Join(s.ctx, friends.Room, ""))

	ada, lin := s.player("Ada"), s.player("Lin")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	check(t, ada.Do(s.ctx, &protocol.Access{Listed: new(true)}))
	path, finalists := s.event(lin, `{"name":"Cup","format":"knockout","listed":true,`+quickMines+`}`, 2)
	s.answerCalls(finalists)

	_, _, body := s.get("/api/live", bearer(lin)...)
	got := decode[protocol.Live](body)
	if len(got.Games) != 2 || got.Games[0].Title != "Cup" || got.Games[0].Interest != 5 || got.Games[1].Racers[0].Name != "Ada" || got.Playing != 13 {
		t.Errorf("got %s", body)
	}
	if strings.Contains(string(body), code) || strings.Contains(string(body), "Secret") {
		t.Errorf("it gives too much away: %s", body)
	}
	for name, racer := range hidden {
		if game := s.shown(lin, racer); game.Watch != "" {
			t.Errorf("%s is shown as %+v", name, game)
		}
	}
	if games := fetch[protocol.Live](s, "/api/live?event="+friends.ID).Games; len(games) > 0 {
		t.Errorf("a group's id in place of an event's gives %+v", games)
	}
	if games := fetch[protocol.Live](s, "/api/live?event="+strings.TrimPrefix(path, "/api/events/")).Games; len(games) != 1 {
		t.Errorf("the event has %+v", games)
	}
	if !s.shown(hidden["group"], hidden["group"]).Private {
		t.Error("a member is not shown their group's room")
	}

	earlier := s.player("Earlier")
	check(t, s.watchAnonymously(earlier, got.Games[1]))
	check(t, earlier.Leave(s.ctx))
	check(t, s.watchAnonymously(lin, got.Games[1]))
	check(t, ada.Do(s.ctx, &protocol.Access{Listed: new(false)}))
	check(t, s.watchAnonymously(s.player("Eve"), got.Games[1]))
	if room := must(ada.Join(s.ctx, code, "")); room.Spectators != 1 || len(room.Members) != 2 {
		t.Errorf("once it is unlisted, the room has %d spectators, and its host sees %+v", room.Spectators, room.Members)
	}
	check(t, ada.Do(s.ctx, &protocol.Access{Locked: new(true)}))
	for _, viewer := range []*client.Client{earlier, lin} {
		if err := s.watchAnonymously(s.dial(client.Options{Token: viewer.Token()}), got.Games[1]); codeOf(err) != protocol.Locked {
			t.Errorf("a viewer of a room that has since been locked gets %v", err)
		}
	}
}

func TestSoloPlayerChoosesTheirAudience(t *testing.T) {
	c := newSite(t).circle("", "Ada", "Lin")
	s, ada, lin, eve := c.testSite, c.members[0], c.members[1], c.player("Eve")
	code := must(ada.Solo(s.ctx, protocol.Settings{Game: "maze"})).Code
	check(t, ada.Do(s.ctx, &protocol.Access{Audience: protocol.Anyone}))
	game := s.shown(nil, ada)
	check(t, s.watchAnonymously(eve, game))
	if room := must(ada.Join(s.ctx, code, "")); room.Spectators != 1 || len(room.Members) != 1 || codeOf(eve.Do(s.ctx, &protocol.Chat{Text: "Hi"})) != protocol.NotAllowed {
		t.Errorf("got %+v", room)
	}
	for _, step := range []struct {
		audience protocol.Audience
		want     string
	}{{protocol.OwnGroups, "[false false true true]"}, {protocol.Nobody, "[false false false false]"}} {
		check(t, ada.Do(s.ctx, &protocol.Access{Audience: step.audience}))
		var got []bool
		for _, viewer := range []*client.Client{eve, lin} {
			got = append(got, s.shown(viewer, ada).Watch != "", s.watchAnonymously(s.dial(client.Options{Token: viewer.Token()}), game) == nil)
		}
		if fmt.Sprint(got) != step.want {
			t.Errorf("with %s, whether a stranger and a friend see it and can join is %v", step.audience, got)
		}
	}
}

func TestCheersAreCountedAndReachARacerOnlyAtTheEnd(t *testing.T) {
	s := newSite(t)
	ada, fan := s.player("Ada"), s.player("Fan")
	must(ada.Create(s.ctx, protocol.Settings{Game: "maze", CountdownMs: new(int64(0))}))
	check(t, ada.Do(s.ctx, &protocol.Access{Listed: new(true)}))
	check(t, s.watchAnonymously(fan, s.shown(nil, ada)))
	check(t, ada.Start(s.ctx))
	must(client.Await[*protocol.Started](s.ctx, fan))
	var codes []protocol.Code
	for _, reaction := range []string{"👏", "👏", "left", "🔥"} {
		codes = append(codes, codeOf(fan.Do(s.ctx, &protocol.Cheer{Reaction: reaction})))
	}
	if codes = append(codes, codeOf(ada.Do(s.ctx, &protocol.Cheer{Reaction: "👏"}))); !slices.Equal(codes, []protocol.Code{"", "", protocol.BadMessage, "", protocol.NotAllowed}) {
		t.Errorf("got %q", codes)
	}
	for must(client.Await[*protocol.Cheered](s.ctx, fan)).Cheers["🔥"] == 0 {
		t.Log("the last cheer is in the next tick")
	}
	check(t, ada.Resign(s.ctx))
	for {
		switch message := must(ada.Next(s.ctx)).(type) {
		case *protocol.Cheered:
			t.Fatal("the racer is sent the cheers")
		case *protocol.Room:
			if len(message.Members) != 1 || message.Phase != protocol.PhaseEnded && message.Cheers != nil && message.Racers[0].Status == protocol.Playing {
				t.Fatalf("got %+v", message)
			} else if message.Phase == protocol.PhaseEnded {
				if message.Cheers["👏"] != 2 || !message.Public {
					t.Errorf("got %+v", message)
				}
				return
			}
		}
	}
}

func TestHighlightsAreTheClosestListedRacesAndThereAreAlwaysBots(t *testing.T) {
	s := ownSite(t)
	for _, game := range []string{"mines", "maze"} {
		race := fetch[protocol.Replay](s, "/api/live/bots/"+game)
		if first := race.Result.Standings[0]; len(race.Tracks) != 4 || !first.Bot || race.Tracks[first.Player].Frames[len(race.Tracks[first.Player].Frames)-1].At != first.TimeMs {
			t.Errorf("got %+v", race.Result)
		}
	}
	if got := fetch[protocol.Highlights](s, "/api/live/highlights"); len(got.Closest)+len(got.Best) > 0 {
		t.Errorf("a new server has %+v", got)
	}
	ada, lin := s.player("Ada"), s.player("Lin")
	model := fetch[protocol.Result](s, "/api/results/"+s.raceIn(must(ada.Create(s.ctx, protocol.Settings{Game: "mines"})).Code, ada, ada, lin).Result)
	save := func(secondMs int64, edit func(*protocol.Result)) string {
		result := model
		result.Result, result.Listed, result.Standings = newResultID(), true, slices.Clone(model.Standings)
		result.Standings[0].TimeMs, result.Standings[1].TimeMs, result.Standings[1].Status = 20_000, secondMs, protocol.Finished
		edit(&result)
		check(t, s.store.Save(s.ctx, &result))
		return result.Result
	}
	wide, near := save(30_000, func(*protocol.Result) {}), save(20_500, func(*protocol.Result) {})
	save(20_001, func(r *protocol.Result) { r.Listed = false })
	save(20_001, func(r *protocol.Result) { r.Readers = []string{ada.Player()} })
	save(20_001, func(r *protocol.Result) { r.Daily = new(protocol.DailyOn(aboutNoon())) })
	if got := fetch[protocol.Highlights](s, "/api/live/highlights").Closest; !slices.Equal(got, []string{near, wide}) {
		t.Errorf("got %q", got)
	}
	if status, _, _ := s.get("/api/live?limit=25"); status != http.StatusBadRequest || len(fetch[protocol.Live](s, "/api/live?limit=0").Games) > 0 {
		t.Errorf("got %d", status)
	}
	s.expectAnswered("live")
}
