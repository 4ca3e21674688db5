package hub

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
)

func TestCodeSurvivesTyping(t *testing.T) {
	for _, typed := range []string{
		"BCDFGH", "bcdfgh", " bcd fgh\n", "BCD-FGH", "b c d f g h.", "ＢＣＤＦＧＨ", "\ufeff“bcd\u00a0fgh”\u200b",
		"http://localhost:8080/r/BCDFGH", "https://example.com/r/games/r/bcdfgh/?from=/r/x#top", "example.com/r/bcd%20fgh",
		"example.com/w/bcdfgh", "example.com/r/x/tv/BCDFGH",
		"Join me: <https://example.com/r/BCDFGH> now", "(https://example.com/r/BCDFGH).",
	} {
		if got := parseCode(typed); got != "BCDFGH" {
			t.Errorf("%q was read as %q", typed, got)
		}
	}
	if code := newCode(); len(code) != codeLength || parseCode(code) != code || strings.Trim(code, codeLetters) != "" {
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

type stuckDisk struct{ Store }

func (stuckDisk) Save(ctx context.Context, _ *protocol.Result) error {
	<-ctx.Done()
	return ctx.Err()
}

func open(t *testing.T, h *Hub, game string, solo bool) (*Visitor, *recorder) {
	t.Helper()
	sink := &recorder{}
	v := h.Visit(sink)
	v.Player = "ada"
	if err := v.Do(nil, &protocol.Create{Settings: protocol.Settings{Game: game}, Solo: solo}); err != nil {
		t.Fatal(err)
	}
	return v, sink
}

// A bubble fails if a goroutine outlives it.
func TestRoomsThatNobodyEntersGoAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := New(engine.Games{maze.Game}, stuckDisk{}, slog.New(slog.DiscardHandler), 100, nil)
		for i := range 100 {
			v, _ := open(t, h, "maze", i%2 == 0)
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
		h := New(engine.Games{maze.Game}, stuckDisk{}, slog.New(slog.DiscardHandler), 100, nil)
		defer h.Close()
		v, sink := open(t, h, "maze", true)
		_ = v.Do(nil, &protocol.Resign{})
		time.Sleep(saveTimeout - time.Second)
		if sink.has(`"ended"`) {
			t.Error("the result was announced before the disk had answered")
		}
		time.Sleep(2 * time.Second)
		if !sink.has(`"saved":false`) {
			t.Errorf("got %s", sink.text)
		}
	})
}

func TestNothingIsLeftOfTenThousandRooms(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := New(engine.Games{maze.Game}, stuckDisk{}, slog.New(slog.DiscardHandler), 10_000, nil)
		var rooms []weak.Pointer[runner]
		for i := range 10_000 {
			v, _ := open(t, h, "maze", false)
			rooms = append(rooms, weak.Make(v.in))
			_ = v.Do(nil, &protocol.Access{Listed: new(true)})
			if i%2 == 0 {
				_ = v.Do(nil, &protocol.Leave{})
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
