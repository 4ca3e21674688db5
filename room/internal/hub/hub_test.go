package hub

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

func TestCodeSurvivesTyping(t *testing.T) {
	for _, typed := range []string{
		"BCDFGH", "bcdfgh", " bcd fgh\n", "BCD-FGH", "b c d f g h.", "ＢＣＤＦＧＨ", "\ufeff“bcd\u00a0fgh”\u200b",
		"http://localhost:8080/r/BCDFGH", "https://example.com/r/games/r/bcdfgh/?from=/r/x#top", "example.com/r/bcd%20fgh",
		"example.com/w/bcdfgh", "example.com/r/x/tv/BCDFGH",
		"Join me: <https://example.com/r/BCDFGH> now", "(https://example.com/r/BCDFGH).",
	} {
		if got := ParseCode(typed); got != "BCDFGH" {
			t.Errorf("%q was read as %q", typed, got)
		}
	}
	if code := NewCode(CodeLength); len(code) != CodeLength || ParseCode(code) != code || strings.Trim(code, codeLetters) != "" {
		t.Errorf("got the code %q", code)
	}
}

type recorder struct {
	mu   sync.Mutex
	text string
}

func (r *recorder) Send(objects []byte, _ int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.text += string(objects)
}

func (r *recorder) Close(_ int, reason string) { r.Send([]byte("closed: "+reason), 1) }

func (r *recorder) has(text string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Contains(r.text, text)
}

func (r *recorder) Flush() {}

// A disk takes everything, unless it is stuck or full.
type disk struct {
	Store
	stuck, full atomic.Bool
	// results counts those that were stored, less those that were removed.
	results atomic.Int64
	// asked is called when a code is looked up, if it is set.
	asked func()
}

func (*disk) Shared() bool { return false }

func (d *disk) Taken(string) (bool, error) {
	if d.asked != nil {
		d.asked()
	}
	return false, nil
}

func (d *disk) RemoveResult(context.Context, uuid.UUID) error {
	d.results.Add(-1)
	return nil
}

func (d *disk) Journal(ctx context.Context, entries []storage.Entry) []error {
	if d.full.Load() {
		return slices.Repeat([]error{syscall.ENOSPC}, len(entries))
	}
	// A commit that is stuck still ends in the end.
	if slices.ContainsFunc(entries, func(entry storage.Entry) bool { return entry.Result != nil }) {
		d.results.Add(1)
	}
	if d.stuck.Load() {
		<-ctx.Done()
	}
	return slices.Repeat([]error{ctx.Err()}, len(entries))
}

func newConfig(store Store, limits quota.Limits) Config {
	log, now := slog.New(slog.DiscardHandler), clock.New(nil)
	return Config{Games: engine.Games{maze.Game}, Store: store, Log: log, Clock: now, Quota: quota.New(limits, false), Supervisor: supervise.New(log, now), Organiser: nobody{}, Moderator: nobody{}}
}

// nobody organises and moderates nothing.
type nobody struct {
	Organiser
	Moderator
}

func (nobody) Reserved(string) bool        { return false }
func (nobody) Holds(*protocol.Result) bool { return false }

func newHub(t *testing.T, store Store) *Hub {
	h := New(newConfig(store, quota.Limits{WorkPerPlayer: 1000}))
	t.Cleanup(h.Close)
	return h
}

var ada = Identity{Player: "ada"}

func open(t *testing.T, h *Hub, solo bool) (*Visitor, *recorder) {
	t.Helper()
	sink := &recorder{}
	v := h.Visit(sink)
	if err := v.Do(Call{Who: ada, Request: &protocol.Create{Settings: protocol.Settings{Game: "maze"}, Solo: solo}}); err != nil {
		t.Fatal(err)
	}
	return v, sink
}

// A bubble fails if a goroutine outlives it.
func TestRoomsThatNobodyEntersGoAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub(t, &disk{})
		for i := range 100 {
			v, _ := open(t, h, i%2 == 0)
			v.Close()
		}
		time.Sleep(13 * time.Minute)
		if h.Rooms() != 50 {
			t.Errorf("%d rooms are open, want the 50 solo ones", h.Rooms())
		}
		time.Sleep(time.Hour)
		if h.Rooms() != 0 {
			t.Errorf("%d rooms are still open", h.Rooms())
		}
	})
}

func TestStuckDiskDoesNotHoldUpTheRoomForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &disk{}
		h := newHub(t, store)
		v, sink := open(t, h, true)
		store.stuck.Store(true)
		_ = v.Do(Call{Who: ada, Request: &protocol.Resign{}})
		time.Sleep(saveTimeout - syncPatience - time.Second)
		if sink.has(`"ended"`) {
			t.Error("the result was announced before the disk had answered")
		}
		time.Sleep(2 * time.Second)
		if !sink.has(`"saved":false`) || h.Health() != (Health{Unsaved: 1, Failing: true}) {
			t.Errorf("got %s, and %+v", sink.text, h.Health())
		}
		began := time.Now()
		if _ = v.Do(Call{Who: ada, Request: &protocol.Start{}}); !sink.has(`"round":2`) || time.Since(began) > 0 {
			t.Errorf("the next round took %v: %s", time.Since(began), sink.text)
		}
		store.stuck.Store(false)
		time.Sleep(time.Minute)
		_ = v.Do(Call{Who: ada, Request: &protocol.Resign{}})
		if synctest.Wait(); !sink.has(`"saved":true`) || h.Health().Failing {
			t.Errorf("with the disk back, got %s", sink.text)
		}
	})
}

func TestNothingOfARoundIsSentBeforeItsSeedIsWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &disk{}
		v, sink := open(t, newHub(t, store), true)
		time.Sleep(time.Second)
		store.stuck.Store(true)
		go func() { _ = v.Do(Call{Who: ada, Request: &protocol.Start{}}) }()
		if time.Sleep(syncPatience - time.Millisecond); sink.has(`"round":2`) {
			t.Errorf("got %s", sink.text)
		}
		store.stuck.Store(false)
		time.Sleep(time.Minute)
	})
}

func TestNothingIsLeftOfTenThousandRooms(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub(t, &disk{})
		var rooms []weak.Pointer[runner]
		for i := range 10_000 {
			v, _ := open(t, h, false)
			rooms = append(rooms, weak.Make(v.in))
			_ = v.Do(Call{Who: ada, Request: &protocol.Access{Listed: new(true)}})
			if i%2 == 0 {
				_ = v.Do(Call{Who: ada, Request: &protocol.Leave{}})
			}
			v.Close()
		}
		time.Sleep(time.Hour)
		runtime.GC()
		if i := slices.IndexFunc(rooms, func(r weak.Pointer[runner]) bool { return r.Value() != nil }); i >= 0 || len(h.Listings()) > 0 {
			t.Errorf("room %d is still in memory, and %d are listed", i, len(h.Listings()))
		}
	})
}

func TestRoomsOpenedAtOnceStayWithinTheLimit(t *testing.T) {
	var asking, opening sync.WaitGroup
	asking.Add(5)
	h := New(newConfig(&disk{asked: func() {
		asking.Done()
		asking.Wait()
	}}, quota.Limits{Rooms: 2}))
	defer h.Close()
	defer h.Abandon()
	for range 5 {
		opening.Go(func() { _, _ = h.open(Plan{Spec: room.Party, Settings: protocol.Settings{Game: "maze"}}, "") })
	}
	if opening.Wait(); h.Rooms() != 2 {
		t.Errorf("%d rooms were opened", h.Rooms())
	}
}

func TestOneAddressCannotFillTheServerWithRooms(t *testing.T) {
	h := New(newConfig(&disk{}, quota.Limits{RoomsPerAddress: 1}))
	defer h.Close()
	create := func(v *Visitor, address string) *protocol.Error {
		return v.Do(Call{Who: Identity{Player: "ada", Address: address}, Request: &protocol.Create{Settings: protocol.Settings{Game: "maze"}}})
	}
	first, second := h.Visit(&recorder{}), h.Visit(&recorder{})
	if one, two, other := create(first, "home"), create(second, "home"), create(h.Visit(&recorder{}), "school"); one != nil || two == nil || other != nil {
		t.Fatalf("got %v, %v and %v", one, two, other)
	}
	if first.Leave(); create(second, "home") != nil {
		t.Error("a room that has closed still counts")
	}
}

func TestBookedRoomWaitsForItsGuestsAndIsNobodyElses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHub(t, &disk{})
		book := func(code, id string) (room.Attendance, *protocol.Error) {
			order := room.Order{ID: id, Guests: []protocol.Guest{{Player: ada.Player, Name: "Ada"}}}
			return h.Book(Booking{Code: code, Spec: room.Heat, Settings: protocol.Settings{Game: "maze"}, Order: order})
		}
		for _, code := range []string{"BBBBBB", "BBBBBB", "CCCCCC"} {
			if _, err := book(code, code); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := book("BBBBBB", "another"); err == nil {
			t.Error("another event's order was taken")
		}
		time.Sleep(time.Minute)
		err := h.Visit(&recorder{}).Do(Call{Who: ada, Request: &protocol.Join{Code: "BBBBBB"}})
		if attendance, _ := book("BBBBBB", "BBBBBB"); err != nil || len(attendance.Present) != 1 {
			t.Errorf("got %v and %+v", err, attendance)
		}
		if time.Sleep(2 * time.Minute); !h.Has("BBBBBB") || h.Has("CCCCCC") {
			t.Error("only the room that nobody came to should have closed")
		}
		if _, err := book("CCCCCC", "CCCCCC"); err != nil {
			t.Errorf("it could not be booked again: %v", err)
		}
	})
}

func TestWatcherOfAWaitingRoomWhoAsksForADuelNeverLearnsItsCode(t *testing.T) {
	h, sink := newHub(t, &disk{}), &recorder{}
	waiter, watcher, duel := h.Visit(&recorder{}), h.Visit(sink), &protocol.Quick{Game: "maze", Rated: true}
	do := func(v *Visitor, who Identity, request protocol.Request) {
		if err := v.Do(Call{Who: who, Request: request}); err != nil {
			t.Fatal(err)
		}
	}
	do(waiter, ada, duel)
	code := waiter.in.code
	do(watcher, Identity{Player: "eve", WatchCode: "MASK"}, &protocol.Join{Code: code, Role: protocol.Spectator})
	do(watcher, Identity{Player: "eve"}, duel)
	if !sink.has("MASK") || sink.has(code) || watcher.in == waiter.in {
		t.Errorf("she was sent %s", sink.text)
	}
}

func TestChatForAWatchCodeHasNothingShapedLikeACode(t *testing.T) {
	for text, want := range map[string]string{
		"BVBHTQ": "••••••", "join bvb htq!": "join ••••••!", "BVB-HTQ": "••••••", "_bvbhtq_": "••••••", "B V B H T Q": "••••••", "bv bh tq": "••••••",
		"codeBVBHTQs": "code••••••s", "r%2FBVBHTQ": "r%2••••••", "first thrill, catchphrase": "first thrill, catchphrase",
	} {
		if got := blanked([]protocol.Line{{Text: text}})[0].Text; got != want {
			t.Errorf("%q came as %q", text, got)
		}
	}
}
