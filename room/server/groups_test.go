package server

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

// send gives the zero value for an answer with no body.
func send[T any](s *testSite, c *client.Client, method, path, format string, args ...any) (answer T) {
	s.Helper()
	status, _, body := s.do(method, path, fmt.Appendf(nil, format, args...), bearer(c)...)
	if status/100 != 2 {
		s.Fatalf("%s %s gave %d %s", method, path, status, body)
	} else if status == http.StatusOK {
		answer = decode[T](body)
	}
	return answer
}

func (s *testSite) refusedAs(c *client.Client, method, path, body, reason string) {
	s.Helper()
	if _, _, answer := s.do(method, path, []byte(body), bearer(c)...); !strings.Contains(string(answer), `"reason":"`+reason+`"`) {
		s.Errorf("%s %s gave %s, want %s", method, path, answer, reason)
	}
}

// A circle is a group with its members, of whom the first owns it.
type circle struct {
	*testSite
	protocol.Group
	path    string
	members []*client.Client
}

func (s *testSite) circle(fields string, names ...string) circle {
	c := circle{testSite: s, members: []*client.Client{s.player(names[0])}}
	c.Group = send[protocol.Group](s, c.members[0], http.MethodPost, "/api/groups", `{"name":"Owls","owner":%q%s}`, names[0], fields)
	c.path = "/api/groups/" + c.ID
	for _, name := range names[1:] {
		c.members = append(c.members, c.admit(name))
	}
	return c
}

func (c circle) admit(name string) *client.Client {
	member := c.player("Anyone")
	send[any](c.testSite, member, http.MethodPost, c.path+"/members", `{"invite":%q,"name":%q}`, strings.ToUpper(c.Invite)+".", name)
	return member
}

func linesText(lines []protocol.GroupLine) string {
	var all []string
	for _, l := range lines {
		all = append(all, fmt.Sprintf("%s %d/%d/%d", l.Name, l.Races, l.Wins, l.Points))
	}
	return strings.Join(all, ", ")
}

// expectTable takes each line's races, wins and points. In a cluster, a node may be a moment behind.
func (c circle) expectTable(reader *client.Client, want string) {
	c.Helper()
	got := ""
	for range 250 {
		if got = linesText(fetch[protocol.Group](c.testSite, c.path, bearer(reader)...).Table); got == want {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	c.Fatalf("the table is %q, want %q", got, want)
}

// raceIn has the first racer clear the board and the others give up, in a room where the host is.
func (s *testSite) raceIn(code string, host *client.Client, racers ...*client.Client) *protocol.Ended {
	settings := protocol.Settings{Game: "mines", Puzzle: []byte(`{"noGuess":true}`), CountdownMs: new(int64(0))}
	for _, c := range append([]*client.Client{host}, racers...) {
		must(c.Join(s.ctx, code, ""))
	}
	check(s.TB, host.Configure(s.ctx, settings))
	check(s.TB, host.Start(s.ctx))
	s.deduce(racers[0], must(client.Await[*protocol.Started](s.ctx, racers[0])).Boards[racers[0].Player()])
	for _, c := range racers[1:] {
		check(s.TB, c.Resign(s.ctx))
	}
	for _, c := range racers[1:] {
		s.ended(c)
	}
	return s.ended(racers[0])
}

// dailyTry clears the group's maze or board at once, or gives it up.
func (c circle) dailyTry(member *client.Client, clears bool) (*protocol.Room, *protocol.Ended) {
	code := send[struct{ Room string }](c.testSite, member, http.MethodPost, c.path+"/daily", "").Room
	room := must(member.Join(c.ctx, code, ""))
	if board := must(client.Await[*protocol.Started](c.ctx, member)).Boards[member.Player()]; clears {
		c.deduce(member, board)
	} else {
		check(c.TB, member.Resign(c.ctx))
	}
	return room, c.ended(member)
}

func TestGroupFromItsFirstRaceToItsDeletion(t *testing.T) {
	c := newSite(t).circle("", "Ada", "Lin", "Lin")
	s, ada, lin, twin, eve := c.testSite, c.members[0], c.members[1], c.members[2], c.player("Eve")
	if got := fetch[struct{ Members int }](s, "/api/invitations/"+c.Invite).Members; got != 3 {
		t.Errorf("the invitation counts %d", got)
	}
	for _, path := range []string{"", "/tables", "/events"} {
		s.refusedAs(eve, http.MethodGet, c.path+path, "", "no_group")
	}
	s.refusedAs(eve, http.MethodPost, c.path+"/members", `{"invite":"`+c.ID+`"}`, "no_invitation")
	s.refusedAs(lin, http.MethodPatch, c.path, `{"name":"Mine"}`, "not_owner")
	s.refusedAs(ada, http.MethodDelete, c.path+"/members/"+ada.Player(), "", "last_owner")

	s.raceIn(c.Room, ada, lin, ada)
	c.expectTable(ada, "Lin 1/1/2, Ada 1/0/0")
	watchCode := fetch[struct{ Code string }](s, "/api/rooms/"+c.Room+"/watch").Code
	for _, code := range []string{c.Room, watchCode} {
		if _, err := eve.Join(s.ctx, code, protocol.Spectator); codeOf(err) != protocol.NotAllowed {
			t.Errorf("a stranger who joins %s gets %v", code, err)
		}
	}
	if got := fetch[struct{ Groups []protocol.GroupSummary }](s, "/api/groups", bearer(twin)...).Groups; len(got) != 1 || got[0].Here != 2 {
		t.Errorf("got %+v", got)
	}
	send[any](s, ada, http.MethodPost, c.path+"/calls", "")
	if call := must(client.Await[*protocol.Beckoned](s.ctx, twin)); call.From != "Ada" || call.Room != c.Room {
		t.Errorf("got %+v", call)
	}
	s.raceIn(c.Room, ada, twin, ada, lin)
	send[any](s, ada, http.MethodPatch, c.path+"/members/"+lin.Player(), `{"sameAs":%q}`, twin.Player())
	c.expectTable(twin, "Lin 3/2/5, Ada 2/0/0")
	if got := fetch[protocol.Versus](s, "/api/me/versus/"+lin.Player(), bearer(ada)...); got != (protocol.Versus{Losses: 1}) {
		t.Errorf("got %+v", got)
	}

	renewed := send[protocol.Group](s, ada, http.MethodPatch, c.path, `{"renewInvite":true}`)
	s.expectRefusal("/api/invitations/"+c.Invite, protocol.NotFound)
	send[any](s, ada, http.MethodDelete, c.path+"/members/"+twin.Player(), "")
	s.refusedAs(twin, http.MethodPost, c.path+"/members", `{"invite":"`+renewed.Invite+`"}`, "left_group")
	if _, err := s.dial(client.Options{Token: twin.Token()}).Join(s.ctx, c.Room, ""); codeOf(err) != protocol.NotAllowed {
		t.Errorf("someone who was removed gets %v", err)
	}
	if got := linesText(fetch[protocol.GroupTables](s, c.path+"/tables", bearer(ada)...).AllTime); got != "Ada 2/0/0" {
		t.Errorf("got %s", got)
	}

	plan := fmt.Sprintf(`{"name":"Cup","format":"roundRobin","group":%q,%s}`, c.ID, quickMines)
	event := "/api/events/" + s.post(ada, "/api/events", plan).ID
	s.refusedAs(eve, http.MethodPost, event+"/entrants", `{"name":"Eve"}`, "members_only")
	send[any](s, ada, http.MethodPut, event, "%s", strings.Replace(plan, "Cup", "Vase", 1))
	if got := fetch[protocol.Season](s, c.path+"/events", bearer(ada)...).Events; len(got) != 1 || got[0].Name != "Vase" {
		t.Errorf("got %+v", got)
	}
	c.dailyTry(ada, false)
	send[any](s, ada, http.MethodDelete, c.path, "")
	s.eventually("its event has gone", func() bool {
		status, _, _ := s.get(event)
		return status == http.StatusNotFound
	})
	s.expectAnswered("groups")
}

func TestKeptRoomBringsItsTallyOnlyForThoseWhoJoin(t *testing.T) {
	s := newSite(t)
	ada, lin, eve := s.player("Ada"), s.player("Lin"), s.player("Eve")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "mines"})).Code
	s.raceIn(code, ada, lin, ada, eve)
	c := circle{testSite: s, Group: send[protocol.Group](s, ada, http.MethodPost, "/api/groups", `{"name":"Owls","owner":"Ada","room":%q}`, code)}
	c.path = "/api/groups/" + c.ID
	s.refusedAs(s.player("Sam"), http.MethodPost, c.path+"/members", `{"room":"`+code+`"}`, "no_invitation")
	send[any](s, lin, http.MethodPost, c.path+"/members", `{"room":%q,"name":"Lin"}`, code)
	c.expectTable(ada, "Lin 1/1/3, Ada 1/0/0")
	s.raceIn(code, ada, ada, lin, eve)
	c.expectTable(ada, "Ada 2/1/3, Lin 2/1/3")
	if got := must(lin.Join(s.ctx, c.Room, "")).Settings; !strings.Contains(string(got.Puzzle), `"noGuess":true`) {
		t.Errorf("the group's room opens with %+v", got)
	}
}

// siteAt starts at an instant, and can be stopped and started again at a later one.
func siteAt(t *testing.T, dir, instant string) (s *testSite, jump func(string)) {
	var offset atomic.Int64
	jump = func(instant string) { offset.Store(int64(time.Until(must(time.Parse(time.RFC3339, instant))))) }
	jump(instant)
	return startSite(t, dir, Config{NoHolding: true, WallClock: func() time.Time { return time.Now().Add(time.Duration(offset.Load())) }}), jump
}

func TestGroupsDailyStaysClosedUntilItsOwnDayEndsAndThenCountsInThatMonth(t *testing.T) {
	s, jump := siteAt(t, t.TempDir(), "2031-01-31T20:00:00-08:00")
	c := s.circle(`,"zone":"America/Los_Angeles"`, "Ada", "Lin")
	ada, lin := c.members[0], c.members[1]
	_, first := c.dailyTry(ada, true)
	s.eventually("a second try is refused", func() bool {
		_, _, body := s.do(http.MethodPost, c.path+"/daily", nil, bearer(ada)...)
		return strings.Contains(string(body), `"tried"`)
	})
	secret := func() bool {
		_, _, body := s.get("/api/results/"+first.Result, bearer(ada)...)
		return !strings.Contains(string(body), "layout")
	}
	if first.Solution != nil || first.Challenge != "" || !secret() {
		t.Errorf("the puzzle is given away: %+v", first)
	}
	room, _ := c.dailyTry(lin, false)
	if ghosts := room.Match.Ghosts; len(ghosts) != 1 || ghosts[0].Name != "Ada" || len(ghosts[0].Steps) != 20 {
		t.Errorf("got %+v", ghosts)
	}
	c.expectTable(lin, "Ada 1/1/2, Lin 1/0/0")

	jump("2031-02-01T00:00:05-08:00")
	s.eventually("the puzzle is open", func() bool { return !secret() })
	c.expectTable(lin, "")
	tables, now := fetch[protocol.GroupTables](s, c.path+"/tables", bearer(lin)...), fetch[protocol.Group](s, c.path, bearer(lin)...)
	if got := tables.Champions; len(got) != 1 || got[0].Month != "2031-01" || linesText(got[0].Lines) != "Ada 1/1/2" || len(now.Yesterday.Tries) != 2 {
		t.Errorf("got %+v and %+v", tables, now)
	}
}

func TestRemovingAResultOrErasingAMemberMendsTheGroup(t *testing.T) {
	c := ownSite(t).circle("", "Ada", "Lin")
	s, ada, lin := c.testSite, c.members[0], c.members[1]
	first := s.raceIn(c.Room, ada, ada, lin)
	s.raceIn(c.Room, ada, lin, ada)
	s.raceIn(c.Room, ada, lin, ada)
	operator := s.signIn()
	operator.act(`{"kind":"removeResult","target":%q}`, first.Result)
	c.expectTable(ada, "Lin 2/2/4, Ada 2/0/0")
	if _, _, body := s.get("/api/me/results", bearer(ada)...); !strings.Contains(string(body), `"name":"Owls"`) {
		t.Errorf("the export lacks the group: %.300s", body)
	}
	send[any](s, lin, http.MethodPost, "/api/reports", `{"kind":"group","group":%q}`, c.ID)

	s.erase(ada)
	c.expectTable(lin, "Lin 2/2/4")
	if members := fetch[protocol.Group](s, c.path, bearer(lin)...).Members; len(members) != 1 || !members[0].Owner {
		t.Errorf("got %+v", members)
	}
	for _, found := range must(s.store.Documents(storage.Span{Prefix: "group"})) {
		if strings.Contains(string(found.Value), ada.Player()) {
			t.Errorf("%s still has the player", found.Key)
		}
	}
	operator.act(`{"kind":"removeGroup","target":%q}`, c.ID)
	s.eventually("nothing of the group is left", func() bool {
		return len(must(s.store.Documents(storage.Span{Prefix: "group"}))) == 0
	})
}

func TestWeeklyEventKeepsItsHourAcrossSummerTimeAndRestarts(t *testing.T) {
	dir := t.TempDir()
	s, _ := siteAt(t, dir, "2031-03-20T12:00:00Z")
	c := s.circle(`,"zone":"Europe/Berlin"`, "Ada")
	first := must(time.Parse(time.RFC3339, "2031-03-26T19:00:00+01:00"))
	s.post(c.members[0], "/api/events", fmt.Sprintf(`{"name":"Wednesday","format":"swiss","group":%q,"weekly":true,"startsAt":%d,%s}`, c.ID, first.UnixMilli(), quickMines))
	for _, week := range [][2]string{{"2031-03-26T19:30:00+01:00", "2031-04-02T17:00:00Z"}, {"2031-10-23T12:00:00Z", "2031-10-29T18:00:00Z"}} {
		s.stop()
		s, _ = siteAt(t, dir, week[0])
		s.eventually("the next is planned for "+week[1], func() bool {
			waiting := ""
			for _, e := range fetch[protocol.Season](s, c.path+"/events", bearer(c.members[0])...).Events {
				if e.State == protocol.EventWaiting {
					waiting += time.UnixMilli(e.StartsAt).UTC().Format(time.RFC3339)
				}
			}
			return waiting == week[1]
		})
	}
}

type pass struct{ Player, Token, Name, Pupil string }

func (s *testSite) redeem(code string) (pass, int) {
	status, _, body := s.do(http.MethodPost, "/api/codes", fmt.Appendf(nil, `{"code":%q}`, code))
	return decode[pass](body), status
}

func TestPupilsNamesReachOnlyTheTeacherAndACardCanBeRenewed(t *testing.T) {
	c := newSite(t).circle(`,"class":true`, "Teacher")
	s, teacher := c.testSite, c.members[0]
	names := send[struct{ Names []string }](s, teacher, http.MethodPost, "/api/rosters", `{"text":"Name\nQuill, Ada\n=Quill\nQuill, Ada"}`).Names
	roster := send[protocol.Group](s, teacher, http.MethodPost, c.path+"/pupils", `{"names":["%s"]}`, strings.Join(names, `","`)).Members
	given, _ := s.redeem(strings.ToLower(roster[1].Card))
	second, _ := s.redeem(roster[2].Card)
	pupil, classmate := s.dial(client.Options{Token: given.Token, Name: given.Name}), s.dial(client.Options{Token: second.Token})
	if given.Pupil != "Ada Quill" || roster[3].Name != "Ada Quill (2)" || pupil.Player() != roster[1].Player {
		t.Errorf("got %+v for %+v", given, roster)
	}
	s.refusedAs(pupil, http.MethodPost, "/api/me/codes", "", "pupil")
	s.refusedAs(pupil, http.MethodPost, "/api/groups", `{"name":"Ours"}`, "pupil")
	s.refusedAs(pupil, http.MethodGet, c.path+"/csv", "", "not_owner")

	event := "/api/events/" + s.post(teacher, "/api/events", fmt.Sprintf(`{"name":"Week 1","format":"open","group":%q,%s}`, c.ID, quickMines)).ID
	s.post(teacher, event+"/start", "")
	must(pupil.Join(s.ctx, s.post(pupil, event+"/entrants", `{"name":"Anything"}`).Own.Room, ""))
	s.deduce(pupil, must(client.Await[*protocol.Started](s.ctx, pupil)).Boards[pupil.Player()])
	ended := s.ended(pupil)
	must(pupil.Join(s.ctx, c.Room, ""))
	seen := fmt.Sprint(must(classmate.Join(s.ctx, c.Room, "")).Members)
	s.eventually("the report has the try", func() bool {
		return fetch[protocol.ClassReport](s, c.path+"/report", bearer(teacher)...).Pupils[0].Solved == 1
	})
	for _, path := range []string{c.path, c.path + "/tables", c.path + "/events", c.path + "/report", event, event + "/csv", "/api/results/" + ended.Result, "/api/players/" + pupil.Player()} {
		_, _, body := s.get(path, bearer(classmate)...)
		seen += string(body)
	}
	if strings.Contains(seen, "Ada") || strings.Contains(seen, roster[1].Card) || strings.Contains(seen, c.Invite) {
		t.Errorf("a classmate learns too much: %s", seen)
	}
	if rows := strings.Fields(string(s.expectFile(c.path+"/csv", bearer(teacher)...))); !strings.HasSuffix(strings.Join(rows, " "), "Ada Quill,1,1 '=Quill,,0 Ada Quill (2),,0") {
		t.Errorf("got %q", rows)
	}
	fetch[any](s, c.path+"/borders", bearer(teacher)...)

	card := send[protocol.Group](s, teacher, http.MethodPatch, c.path+"/members/"+pupil.Player(), `{"renewCard":true}`).Members[1].Card
	s.eventually("the old card and its devices are out", func() bool {
		_, status := s.redeem(roster[1].Card)
		asked, _, _ := s.get(c.path, bearer(pupil)...)
		return status == http.StatusNotFound && asked == http.StatusUnauthorized
	})
	if again, _ := s.redeem(card); again.Player != given.Player {
		t.Errorf("the new card gives %+v", again)
	}
	s.expectAnswered("pupils")
}

func TestRenewingTheLinkAlsoShutsTheRoomThatTheGroupCameFrom(t *testing.T) {
	s := newSite(t)
	ada, eve := s.player("Ada"), s.player("Eve")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "mines"})).Code
	must(eve.Join(s.ctx, code, ""))
	path := "/api/groups/" + send[protocol.Group](s, ada, http.MethodPost, "/api/groups", `{"name":"Owls","room":%q}`, code).ID
	send[any](s, ada, http.MethodPatch, path, `{"renewInvite":true}`)
	s.refusedAs(eve, http.MethodPost, path+"/members", `{"room":"`+code+`"}`, "no_invitation")
}

func TestLeavingTakesNoPointsFromOthersAndTheHeirRunsTheEvents(t *testing.T) {
	c := newSite(t).circle("", "Ada", "Lin", "Bo")
	s, ada, lin, bo := c.testSite, c.members[0], c.members[1], c.members[2]
	c.dailyTry(bo, false)
	c.dailyTry(lin, true)
	send[any](s, bo, http.MethodDelete, c.path+"/members/"+bo.Player(), "")
	c.expectTable(lin, "Lin 1/1/2")

	plan := fmt.Sprintf(`{"name":"Cup","format":"roundRobin","group":%q,%s}`, c.ID, quickMines)
	played, waiting := "/api/events/"+s.post(ada, "/api/events", plan).ID, "/api/events/"+s.post(ada, "/api/events", plan).ID
	for _, member := range c.members[:2] {
		s.post(member, played+"/entrants", `{"name":"Anything"}`)
	}
	s.post(ada, played+"/start", "")
	starts := s.answerCalls(c.members[:2])
	s.deduce(lin, starts[1].Boards[lin.Player()])
	check(t, ada.Resign(s.ctx))
	c.expectTable(lin, "Lin 2/2/4, Ada 1/0/0")

	s.erase(ada)
	s.eventually("the heir organises the event", func() bool {
		e := fetch[protocol.Event](s, waiting, bearer(lin)...)
		return e.Name == "Cup" && e.Key != ""
	})
}

func TestEitherTeacherRunsTheClassRoomAndAPupilStaysOnTheRoster(t *testing.T) {
	c := newSite(t).circle(`,"class":true`, "Teacher", "Colleague")
	s, teacher, colleague := c.testSite, c.members[0], c.members[1]
	send[any](s, teacher, http.MethodPatch, c.path+"/members/"+colleague.Player(), `{"owner":true}`)
	given, _ := s.redeem(send[protocol.Group](s, teacher, http.MethodPost, c.path+"/pupils", `{"names":["Ada"]}`).Members[2].Card)
	pupil := s.dial(client.Options{Token: given.Token})
	must(pupil.Join(s.ctx, c.Room, ""))
	must(colleague.Join(s.ctx, c.Room, ""))
	check(t, colleague.Configure(s.ctx, protocol.Settings{Game: "maze"}))
	s.erase(pupil)
	if members := fetch[protocol.Group](s, c.path, bearer(teacher)...).Members; len(members) != 3 {
		t.Errorf("got %+v", members)
	}
}
