package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
)

// overlong has a space as its first character too many, where a cut would leave no trace.
func overlong(most int) string { return strings.Repeat("語", most) + " more" }

func TestTextThatIsTooLongIsRefusedWithItsLimit(t *testing.T) {
	s := newSite(t)
	r := s.raw()
	r.ask(`{"type":"hello","id":1}`)
	r.ask(`{"type":"create","id":1,"settings":{"game":"mines"}}`)
	for request, most := range map[string]int{`{"type":"chat","id":2,"text":%q}`: 200, `{"type":"access","id":2,"password":%q}`: 100} {
		if got, refused := r.ask(fmt.Sprintf(request, overlong(most))).(*protocol.Error); !refused || got.Reason != "too_long" || got.Most != most {
			t.Errorf("%s gave %v", request, got)
		}
		if got, refused := r.ask(fmt.Sprintf(request, strings.Repeat("語", most))).(*protocol.Error); refused {
			t.Errorf("%s at its limit gave %v", request, got)
		}
	}
	boss := s.player("Boss")
	const plan = `{"name":%q,"about":%q,"classroom":%v,"format":"open",` + quickMines + `}`
	s.refused(boss, "/api/events", fmt.Sprintf(plan, overlong(60), "", false), `"too_long","most":60`)
	s.refused(boss, "/api/events", fmt.Sprintf(plan, "Cup", overlong(300), false), `"too_long","most":300`)
	for classroom, most := range map[bool]int{false: 24, true: 60} {
		path := "/api/events/" + s.post(boss, "/api/events", fmt.Sprintf(plan, "Cup", "", classroom)).ID
		s.refused(boss, path+"/entrants", fmt.Sprintf(`{"name":%q}`, overlong(most)), fmt.Sprint(`"too_long","most":`, most))
		s.refused(boss, path+"/acts", fmt.Sprintf(`{"kind":"rename","name":%q}`, overlong(most)), fmt.Sprint(`"too_long","most":`, most))
	}
}

func TestNumberedNameThatHasGrownTooLongStillChecksIn(t *testing.T) {
	s := newSite(t)
	ada, lin, name := s.player("Ada"), s.player("Lin"), strings.Repeat("a", clean.MaxName)
	path := "/api/events/" + s.post(ada, "/api/events", `{"name":"Cup","format":"swiss",`+quickMines+`}`).ID + "/entrants"
	s.post(ada, path, `{"name":"`+name+`"}`)
	for _, given := range []string{name, name + " (2)", ""} {
		if got := s.post(lin, path, `{"name":"`+given+`"}`).Standings[1].Name; got != name+" (2)" {
			t.Errorf("%q gave %q", given, got)
		}
	}
}

func TestPupilsKeepTheirFullNamesWhichTheyAndTheOrganiserCanCorrect(t *testing.T) {
	s := newSite(t)
	const maria = "María del Carmen Fernández "
	boss, one, two := s.player("Boss"), s.player("One"), s.player("Two")
	path := "/api/events/" + s.post(boss, "/api/events", `{"name":"Homework","format":"open","classroom":true,`+quickMines+`}`).ID
	s.post(one, path+"/entrants", `{"name":"`+maria+`García"}`)
	s.post(two, path+"/entrants", `{"name":"`+maria+`Lpez"}`)
	s.post(boss, path+"/start", "")
	expect := func(want ...string) {
		t.Helper()
		var got []string
		for _, line := range fetch[protocol.Event](s, path, bearer(boss)...).Standings {
			got = append(got, line.Name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	correct := func(c *client.Client, name, answer string) {
		t.Helper()
		if _, _, body := s.do(http.MethodPatch, path+"/entrants", fmt.Appendf(nil, `{"name":%q}`, name), bearer(c)...); !strings.Contains(string(body), answer) {
			t.Errorf("%q gave %s, want %s", name, body, answer)
		}
	}
	rename := func(player, name string) string {
		return fmt.Sprintf(`{"kind":"rename","player":%q,"name":%q}`, player, name)
	}
	expect(maria+"García", maria+"Lpez")
	correct(two, maria+"López", "López")
	correct(two, " ", "cannot be empty")
	correct(boss, "Boss", "have not entered")
	s.refused(two, path+"/acts", rename(one.Player(), "Nobody"), "not_organiser")
	s.post(boss, path+"/acts", rename(one.Player(), "Carmen"))
	correct(one, "Queen", "name_given")
	expect("Carmen", maria+"López")
	if _, _, seen := s.get(path, bearer(two)...); strings.Contains(string(seen), `"Carmen"`) {
		t.Errorf("another pupil sees the new name in %s", seen)
	}

	s.post(boss, path+"/acts", `{"kind":"end"}`)
	correct(two, "Late", "event_over")
	s.post(boss, path+"/acts", rename(two.Player(), "López"))
	s.do(http.MethodDelete, "/api/me/results", nil, bearer(one)...)
	expect("", "López")
	for _, line := range fetch[protocol.Event](s, path, bearer(boss)...).Standings {
		if line.Name == "" {
			s.refused(boss, path+"/acts", rename(line.Player, "Carmen"), "erased")
		}
	}
}
