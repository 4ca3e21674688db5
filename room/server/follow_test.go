package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// awaitEvent takes a socket's messages until the event that it follows is as wanted.
func (s *testSite) awaitEvent(c *client.Client, followed *protocol.Followed, wanted func(protocol.Event) bool) protocol.Event {
	for {
		if followed.Take(must(c.Next(s.ctx))) && wanted(followed.Event()) {
			return followed.Event()
		}
	}
}

func TestFollowerIsToldOfEachChangeAndOfNoOtherPupilsName(t *testing.T) {
	s := newSite(t)
	teacher, pupil, stranger := s.player("Teacher"), s.player("Pupil"), s.raw()
	id := s.post(teacher, "/api/events", `{"name":"Cup","format":"swiss","classroom":true,`+quickMines+`}`).ID
	var teachers, pupils protocol.Followed
	stranger.ask(`{"id":1,"type":"hello"}`)
	if refusal, _ := stranger.ask(`{"id":1,"type":"follow","event":"nonesuch"}`).(*protocol.Error); refusal == nil || refusal.Code != protocol.NotFound {
		t.Errorf("following no event gave %v", refusal)
	}
	check(t, teacher.Do(s.ctx, &protocol.Follow{Event: strings.ToUpper(id) + "."}))
	check(t, pupil.Do(s.ctx, &protocol.Follow{Event: id}))
	s.post(s.player("Other"), "/api/events/"+id+"/entrants", `{"name":"Secret"}`)
	if status, _, _ := s.do(http.MethodPost, "/api/events/"+id+"/entrants", []byte(`{"name":"Maya"}`), append(bearer(pupil), "Prefer", "return=minimal")...); status != http.StatusNoContent {
		t.Errorf("asking for no answer gave %d", status)
	}
	if e := s.awaitEvent(teacher, &teachers, func(e protocol.Event) bool { return slices.Contains(e.May, "start") }); e.Standings[0].Name != "Secret" || e.Key == "" {
		t.Errorf("the teacher has %+v", e)
	}
	s.post(teacher, "/api/events/"+id+"/start", "")
	e := s.awaitEvent(pupil, &pupils, func(e protocol.Event) bool { return e.Own != nil })
	if strings.Contains(fmt.Sprint(e), "Secret") || e.Standings[1].Name != "Maya" || e.Pairings[0].Room != e.Own.Room || e.Key != "" {
		t.Errorf("the pupil has %+v", e)
	}
	s.do(http.MethodDelete, "/api/events/"+id, nil, bearer(teacher)...)
	for news := (&protocol.EventNews{}); news.Error == nil; {
		news = must(client.Await[*protocol.EventNews](s.ctx, pupil))
	}
}

func TestHomeworkPassesItsDeadlineWithAbsenteesWhileItIsFollowed(t *testing.T) {
	s := newSite(t)
	teacher := s.player("Teacher")
	now := s.raw().ask(`{"id":1,"type":"ping"}`).(*protocol.Pong).Now
	path, pupils := s.event(teacher, fmt.Sprintf(`{"name":"Homework","format":"open","rounds":2,"classroom":true,"deadline":%d,%s}`, now+5000, quickMines), 3)
	check(t, teacher.Do(s.ctx, &protocol.Follow{Event: strings.TrimPrefix(path, "/api/events/")}))
	for _, pupil := range pupils[:2] {
		must(pupil.Join(s.ctx, fetch[protocol.Event](s, path, bearer(pupil)...).Own.Room, ""))
	}
	s.deduce(pupils[0], must(client.Await[*protocol.Started](s.ctx, pupils[0])).Boards[pupils[0].Player()])
	over := s.awaitEvent(teacher, &protocol.Followed{}, func(e protocol.Event) bool { return e.State == protocol.EventOver })
	if marks := []string{over.Standings[0].Marks, over.Standings[1].Marks, over.Standings[2].Marks}; !slices.Equal(marks, []string{"1-", "0-", "--"}) {
		t.Errorf("got %v", marks)
	}
}

// playOpen does what a page does: it enters, and follows the event for each next puzzle.
func (s *testSite) playOpen(c *client.Client, id string, puzzles int) error {
	request := must(http.NewRequestWithContext(s.ctx, http.MethodPost, s.url+"/api/events/"+id+"/entrants", strings.NewReader(`{"name":"Member"}`)))
	request.Header.Set("Authorization", "Bearer "+c.Token())
	response, err := plainHTTP.Do(request)
	if err != nil {
		return err
	} else if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
		return fmt.Errorf("entering gave %s", response.Status)
	}
	for round := 1; round <= puzzles && err == nil; round++ {
		if err = c.Do(s.ctx, &protocol.Follow{Event: id, Brief: round > 1}); err != nil {
			return err
		}
		own := s.awaitEvent(c, &protocol.Followed{}, func(e protocol.Event) bool { return e.Own != nil && e.Own.Round == round }).Own
		if _, err = c.Join(s.ctx, own.Room, ""); err == nil {
			must(client.Await[*protocol.Started](s.ctx, c))
			err = c.Resign(s.ctx)
		}
	}
	return err
}

func TestClubBehindOneAddressPlaysAnOpenEventWithNoRefusal(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: usualLimits()})
	path, _ := s.event(s.player("Boss"), `{"name":"Weekly","format":"open","rounds":2,`+quickMines+`}`, 0)
	var members sync.WaitGroup
	for range 300 {
		c := s.player("Member")
		members.Go(func() {
			if err := s.playOpen(c, strings.TrimPrefix(path, "/api/events/"), 2); err != nil {
				t.Error(err)
			}
		})
	}
	members.Wait()
}
