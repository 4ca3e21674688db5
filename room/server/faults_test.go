package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/room/operator"
	"github.com/flagrace/flagrace/storage"
)

func (o signedIn) faults() []supervise.Fault {
	return fetch[overview](o.testSite, "/api/admin", o.header...).Nodes[0].Faults
}

func (o signedIn) awaitFault(work supervise.Work) (fault supervise.Fault) {
	o.eventually(fmt.Sprint(work, " is shown to the operator"), func() bool {
		faults := o.faults()
		i := slices.IndexFunc(faults, func(f supervise.Fault) bool { return f.Work == work })
		if i >= 0 {
			fault = faults[i]
		}
		return i >= 0
	})
	return fault
}

// playsOn holds the server to running a solo game from its start to its stored result.
func (s *testSite) playsOn() {
	c := s.player("Bystander")
	must(c.Solo(s.ctx, protocol.Settings{Game: "maze"}))
	check(s.TB, c.Resign(s.ctx))
	if !s.ended(c).Saved {
		s.Error("a bystander's result was not saved")
	}
}

func TestPanicInEachKindOfWorkCostsThatWorkAlone(t *testing.T) {
	var target atomic.Pointer[supervise.Work]
	s := startSite(t, t.TempDir(), Config{inject: func(work supervise.Work) {
		if armed := target.Load(); armed != nil && *armed == work && target.CompareAndSwap(armed, nil) {
			panic("injected")
		}
	}})
	admin, ada, witness := s.signIn(), s.player("Ada"), s.player("Witness")
	witnessed := must(witness.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	path, entrants := s.event(ada, `{"name":"Homework","format":"open",`+quickMines+`}`, 1)
	id, erased := strings.TrimPrefix(path, "/api/events/"), "erase/"+entrants[0].Player()
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	for _, c := range []struct {
		work    supervise.Work
		provoke func()
		after   func()
	}{
		{supervise.Work{Kind: supervise.Bot}, func() { _ = ada.Do(s.ctx, &protocol.AddBot{Strength: protocol.Easy}) }, nil},
		{supervise.Work{Kind: supervise.Room, ID: code}, func() { _ = ada.Start(s.ctx) }, func() {
			if _, err := s.player("Lin").Join(s.ctx, code, ""); codeOf(err) != protocol.Internal {
				t.Errorf("joining it gave %v", err)
			}
			admin.act(`{"kind":"closeRoom","target":%q}`, code)
			s.eventually("its journal is deleted", func() bool { return must(s.store.Rooms())[code] == nil })
		}},
		{supervise.Work{Kind: supervise.Job, ID: erased}, func() { s.do(http.MethodDelete, "/api/me/results", nil, bearer(entrants[0])...) }, func() {
			admin.act(`{"kind":"retry","target":"job/%s"}`, erased)
			s.eventually("the erasure is finished", func() bool { return fetch[protocol.Event](s, path).Standings[0].Name == "" })
		}},
		{supervise.Work{Kind: supervise.Event, ID: id}, func() { s.do(http.MethodPost, path+"/acts", []byte(`{"kind":"close"}`), bearer(ada)...) }, func() {
			if status, _, body := s.do(http.MethodPost, path+"/acts", []byte(`{"kind":"end"}`), bearer(ada)...); status != 503 || !strings.Contains(string(body), "set_aside") {
				t.Errorf("steering it gave %s", body)
			}
			admin.act(`{"kind":"retry","target":"event/%s"}`, id)
			s.post(ada, path+"/acts", `{"kind":"end"}`)
		}},
		{supervise.Work{Kind: supervise.Queue}, func() { _, _ = s.player("Sam").Quick(s.ctx, "maze") }, func() { must(s.player("Sam").Quick(s.ctx, "maze")) }},
		{supervise.Work{Kind: supervise.Connection}, func() { s.raw().write(`{"type":"hello"}`) }, nil},
		{supervise.Work{Kind: supervise.Request}, func() { s.get("/api/rooms") }, nil},
		{supervise.Work{Kind: supervise.Service, ID: "journal"}, s.playsOn, nil},
		{supervise.Work{Kind: supervise.Service, ID: "figures"}, s.playsOn, nil},
	} {
		target.Store(&c.work)
		c.provoke()
		setAside := slices.Contains([]supervise.Kind{supervise.Room, supervise.Event, supervise.Job}, c.work.Kind)
		if fault := admin.awaitFault(c.work); fault.Cause != "injected" || fault.SetAside != setAside {
			t.Errorf("got %+v", fault)
		}
		_, _, metrics := s.get("/metrics", "Authorization", "Bearer secret")
		if bytes.Contains(metrics, fmt.Appendf(nil, "flagrace_faults_total{kind=%q} 0", c.work.Kind)) || bytes.Contains(metrics, []byte("flagrace_set_aside 1")) != setAside {
			t.Errorf("%v is not counted", c.work)
		}
		if s.playsOn(); c.after != nil {
			c.after()
		}
		must(witness.Join(s.ctx, witnessed, ""))
	}
}

func TestServiceThatPanicsIsStartedAgain(t *testing.T) {
	var failed sync.Map
	services := []string{"listener", "events", "upkeep", "settings", "journal", "stalls"}
	s := startSite(t, t.TempDir(), Config{inject: func(work supervise.Work) {
		if _, again := failed.LoadOrStore(work, true); !again && work.Kind == supervise.Service && slices.Contains(services, work.ID) {
			panic("injected")
		}
	}})
	admin := s.signIn()
	for _, name := range services {
		admin.awaitFault(supervise.Work{Kind: supervise.Service, ID: name})
	}
	s.playsOn()
	_, entrants := s.event(s.player("Boss"), `{"name":"Cup","format":"swiss",`+quickMines+`}`, 2)
	s.answerCalls(entrants)
}

type brokenGame struct{ engine.Game }

func (brokenGame) Variant(json.RawMessage) (engine.Variant, error) { panic("a bug") }

func TestRoomThatCannotBeRestoredWaitsForTheReleaseThatMendsIt(t *testing.T) {
	s := ownSite(t)
	ada := s.player("Ada")
	code := must(ada.Solo(s.ctx, protocol.Settings{Game: "maze"})).Code
	s.stop()
	s = startSite(t, s.dir, Config{Games: engine.Games{brokenGame{maze.Game}}})
	if fault := s.signIn().awaitFault(supervise.Work{Kind: supervise.Room, ID: code}); !fault.SetAside {
		t.Errorf("got %+v", fault)
	}
	s.stop()
	s = startSite(t, s.dir, Config{})
	if room := must(s.dial(client.Options{Token: ada.Token()}).Join(s.ctx, code, "")); room.Phase != protocol.PhasePlaying {
		t.Errorf("got %+v", room)
	}
}

func TestNoStoredRecordStopsAStartAndEachCanBeRemovedWhileStopped(t *testing.T) {
	s := ownSite(t)
	boss, ids := s.player("Boss"), []string{}
	for range 4 {
		path, _ := s.event(boss, `{"name":"Cup","format":"swiss","listed":true,`+quickMines+`}`, 2)
		ids = append(ids, strings.TrimPrefix(path, "/api/events/"))
	}
	s.stop()
	stopped := func(use func(store *storage.Store, operate func(act string) error)) {
		store := must(storage.Open(s.dir, slog.New(slog.DiscardHandler)))
		defer func() { check(t, store.Close()) }()
		use(store, func(act string) error {
			return operator.Do(t.Context(), store, games, decode[operator.Order]([]byte(act)), io.Discard)
		})
	}
	stopped(func(store *storage.Store, operate func(string) error) {
		check(t, operate(`{"kind":"check"}`))
		spoil := func(key, old, with string) storage.Document {
			return storage.Document{Key: key, Value: bytes.Replace(must(store.Documents(storage.Span{Prefix: key}))[0].Value, []byte(old), []byte(with), 1)}
		}
		check(t, store.Update(t.Context(), storage.Update{Queue: []storage.FollowUp{{Kind: storage.AfterErase, ID: "x"}}, Written: []storage.Document{
			spoil("event/"+ids[0]+"/head", "{", "["), spoil("event/"+ids[1]+"/head", `"swiss"`, `"league"`), spoil("event/"+ids[2]+"/heat/00000", `"players":[0,`, `"players":[7,`),
			{Key: "site", Value: []byte("[")}, {Key: "due/x", Value: []byte("[")},
		}}))
		check(t, store.Journal(t.Context(), []storage.Entry{{Room: "BBBBBB", Whole: true, Page: []byte("nonsense")}})[0])
		said := fmt.Sprint(operate(`{"kind":"check"}`))
		for _, remedy := range []string{"--event " + ids[0], "--event " + ids[1], "--event " + ids[2], "--room BBBBBB"} {
			if !strings.Contains(said, remedy) || strings.Contains(said, ids[3]) {
				t.Errorf("check does not say %s: %s", remedy, said)
			}
		}
	})

	s = startSite(t, s.dir, Config{})
	s.eventually("four are set aside", func() bool { return fetch[struct{ SetAside int }](s, "/healthz").SetAside == 4 })
	s.playsOn()
	if s.post(s.dial(client.Options{Token: boss.Token()}), "/api/events/"+ids[3]+"/acts", `{"kind":"pause"}`); len(fetch[map[string][]any](s, "/api/events")["listed"]) != 3 {
		t.Error("the list does not have those whose heads can be read")
	}
	s.stop()

	stopped(func(store *storage.Store, operate func(string) error) {
		for _, id := range ids[:3] {
			check(t, operate(`{"kind":"removeEvent","target":"`+id+`"}`))
			for _, left := range must(store.Documents(storage.Span{})) {
				if strings.Contains(left.Key+string(left.Value), id) && !strings.HasPrefix(left.Key, "admin/") {
					t.Errorf("%s is left", left.Key)
				}
			}
		}
		check(t, operate(`{"kind":"closeRoom","target":"bbb bbb"}`))
		check(t, operate(`{"kind":"blockName","target":"Club"}`)) // which writes the settings anew
		check(t, operate(`{"kind":"removeJob","target":"removeEvent/`+ids[0]+`"}`))
		if check(t, operate(`{"kind":"check"}`)); operate(`{"kind":"closeRoom","target":"CCCCCC"}`) == nil {
			t.Error("a room that does not exist was removed")
		}
	})
}

func unzip(path string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
}

// The sample is the file that the release of format 3 left when it crashed at the deadline of its "overdue" event.
func TestEventsOfFormat3GoOnAndTheOneThatCrashedItIsOver(t *testing.T) {
	sample := decode[struct {
		At        int64
		Organiser string
		Racers    []string
		Events    map[string]protocol.Event
	}](unzip("../../storage/testdata/format3.events.json.gz"))
	dir, offset := t.TempDir(), time.Until(time.UnixMilli(sample.At))
	check(t, os.WriteFile(filepath.Join(dir, "flagrace.db"), unzip("../../storage/testdata/format3.events.db.gz"), 0o600))
	s := startSite(t, dir, Config{WallClock: func() time.Time { return time.Now().Add(offset) }})
	now := func(name string) protocol.Event {
		e := fetch[protocol.Event](s, "/api/events/"+sample.Events[name].ID, "Authorization", "Bearer "+sample.Organiser)
		for i := range e.Standings {
			e.Standings[i].Number, e.Standings[i].Marks = 0, ""
		}
		for i := range e.Pairings {
			e.Pairings[i].Sealed, e.Pairings[i].May = false, nil
		}
		e.May = nil
		return e
	}
	s.eventually("the overdue one is over", func() bool { return now("overdue").State == protocol.EventOver })
	for name, got := range map[string]any{"racing": now("racing"), "paused": now("paused")} {
		if want := sample.Events[name]; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if got, want := now("overdue").Standings, sample.Events["overdue"].Standings; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, token := range sample.Racers {
		c := s.dial(client.Options{Token: token})
		must(c.Join(s.ctx, sample.Events["racing"].Pairings[1].Room, ""))
		check(t, c.Resign(s.ctx))
	}
	s.eventually("the Swiss has its second round", func() bool { return now("racing").Round == 2 })
}

func TestTryWhoseRoomHasFailedGetsAnother(t *testing.T) {
	t.Parallel()
	var target atomic.Pointer[supervise.Work]
	s := startSite(t, t.TempDir(), Config{inject: func(work supervise.Work) {
		if wanted := target.Load(); wanted != nil && *wanted == work && target.CompareAndSwap(wanted, nil) {
			panic("injected")
		}
	}})
	path, entrants := s.event(s.player("Ada"), `{"name":"Homework","format":"open",`+quickMines+`}`, 1)
	code := fetch[protocol.Event](s, path, bearer(entrants[0])...).Own.Room
	join := func() protocol.Message {
		socket := s.raw()
		socket.ask(`{"type":"hello","id":1,"token":"` + entrants[0].Token() + `"}`)
		return socket.ask(`{"type":"join","id":2,"code":"` + code + `"}`)
	}
	join()
	failed := supervise.Work{Kind: supervise.Room, ID: code}
	target.Store(&failed)
	s.signIn().awaitFault(failed)
	s.eventually("the pupil has a room again", func() bool {
		time.Sleep(time.Second)
		refusal, refused := join().(*protocol.Error)
		if refused && refusal.Code != protocol.Unavailable {
			t.Fatalf("meanwhile they get %v", refusal)
		}
		return !refused
	})
}

func TestDamagedSettingsLiftNoBanAndAreMendedBySaving(t *testing.T) {
	dir := t.TempDir()
	s := startSite(t, dir, Config{})
	eve := s.player("Eve")
	path := "/api/events/" + s.post(s.player("Boss"), "/api/events", `{"name":"Cup","format":"open",`+quickMines+`}`).ID
	s.post(eve, path+"/entrants", `{"name":"Eve"}`)
	check(t, s.store.Update(s.ctx, storage.Update{Ban: []storage.Ban{{Player: uuid.MustParse(eve.Player())}}, Written: []storage.Document{{Key: "site", Value: []byte("[]")}}}))
	s.stop()
	s = startSite(t, dir, Config{})
	admin := s.signIn()
	if admin.awaitFault(supervise.Work{Kind: supervise.Service, ID: "settings"}); fetch[protocol.Event](s, path).Standings[0].Name == "Eve" {
		t.Error("the banned name is shown")
	}
	if got := admin.act(`{"kind":"site","site":{"name":"Club"}}`).Settings.Name; got != "Club" {
		t.Errorf("the site is called %q", got)
	}
}

func TestReportsAreNoWayToGuessRoomCodes(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{})
	eve := s.player("Eve")
	for range 100 {
		if status, _, _ := s.do(http.MethodPost, "/api/reports", []byte(`{"kind":"name","room":"BCDFGH","player":"`+eve.Player()+`"}`), bearer(eve)...); status == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("a hundred guesses were answered")
}
