package hub

import (
	"encoding/json"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

func TestSavedIsTrueToWhatIsStored(t *testing.T) {
	for name, c := range map[string]struct {
		fault   func(*disk) *atomic.Bool
		lasts   time.Duration
		told    string
		results int64
	}{
		"full for a second": {func(d *disk) *atomic.Bool { return &d.full }, time.Second, `"saved":true`, 1},
		"full for a minute": {func(d *disk) *atomic.Bool { return &d.full }, time.Minute, `"saved":false`, 0},
		"stuck in a commit": {func(d *disk) *atomic.Bool { return &d.stuck }, time.Minute, `"saved":false`, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			store := &disk{}
			v, sink := open(t, newHub(t, store), true)
			c.fault(store).Store(true)
			_ = v.Do(Call{Who: ada, Request: &protocol.Resign{}})
			time.Sleep(c.lasts)
			c.fault(store).Store(false)
			if time.Sleep(time.Minute); !sink.has(c.told) || store.results.Load() != c.results {
				t.Errorf("%s: %d results are stored, and the player got %s", name, store.results.Load(), sink.text)
			}
		})
	}
}

// A faultyGame is the maze, with a generator that panics once it is told to.
type faultyGame struct {
	engine.Game
	panics *atomic.Bool
}

type faultyVariant struct {
	engine.Variant
	panics *atomic.Bool
}

func (g faultyGame) Variant(options json.RawMessage) (engine.Variant, error) {
	variant, err := g.Game.Variant(options)
	return faultyVariant{variant, g.panics}, err
}

func (faultyVariant) Newer() engine.Variant { return nil }

func (v faultyVariant) Generate(seed engine.Seed, start int) (engine.Puzzle, error) {
	if v.panics.Load() {
		panic("a fault in the generator")
	}
	return v.Variant.Generate(seed, start)
}

func TestGeneratorThatPanicsOnATimerEndsOnlyItsRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := faultyGame{maze.Game, &atomic.Bool{}}
		config := newConfig(&disk{}, quota.Limits{})
		config.Games = engine.Games{game}
		h := New(config)
		defer h.Close()
		open(t, h, true)
		game.panics.Store(true)
		sink := &recorder{}
		if err := h.OpenEmpty("BBBBBB", Plan{Spec: room.Quick, Settings: protocol.Settings{Game: "maze"}}, "", h.Clock.Millis()+1000); err != nil {
			t.Fatal(err)
		}
		for _, player := range []string{"lin", "eve"} { // a quick race starts by itself
			if err := h.Visit(sink).Do(Call{Who: Identity{Player: player}, Request: &protocol.Join{Code: "BBBBBB"}}); err != nil {
				t.Fatal(err)
			}
		}
		if time.Sleep(time.Minute); !sink.has("closed: the room failed") || h.Rooms() != 1 {
			t.Errorf("%d rooms are open, and the racers got %s", h.Rooms(), sink.text)
		}
	})
}
