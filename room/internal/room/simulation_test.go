package room

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

var evenings = flag.Uint64("evenings", 100, "how many seeds TestSimulation runs")

// TestSimulation drives rooms through random evenings. A step is a few things
// that happen between two ticks. The name of a failing evening is its seed.
func TestSimulation(t *testing.T) {
	for seed := range *evenings {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			e := &evening{table: newTable(t), random: rand.New(rand.NewPCG(seed, 0)), durable: map[string]int{}}
			e.seed, e.inspect = engine.Seed{byte(seed), byte(seed >> 8)}, e.checkFrame
			e.send("ada", &protocol.Create{Settings: e.randomSettings(seed%5 == 0), Solo: seed%5 == 0})
			for step := 0; step < 40 && !e.closed; step++ {
				for n := 1 + e.random.IntN(4); n > 0 && !e.closed; n-- {
					e.happen()
					e.checkResults()
				}
				e.wait(e.room.tickAfter(e.now+tickMs) - e.now)
				e.checkPictures()
				e.checkHost()
				if e.random.IntN(3) == 0 {
					e.checkJournal()
				}
			}
		})
	}
}

type evening struct {
	*table
	random *rand.Rand
	// durable is the most that each racer has been told is on disk, by round and name.
	durable map[string]int
	erasing string
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func (e *evening) randomSettings(solo bool) protocol.Settings {
	random := e.random
	settings := decode[protocol.Settings](fmt.Appendf(nil, `{%s,"onMine":%q,"watch":%q,"delayMs":700,"countdownMs":%d,"hints":true}`,
		pick(random, smallBoard, smallBoard, `"game":"maze","puzzle":{"size":4}`, `"challenge":"mines-0481001802ghr89wqr626pjtdn86c1pgma0kbry15ddg"`),
		pick(random, "out", "penalty"), pick(random, "live", "delayed", "progress"), pick(random, 0, 150)))
	if !solo && random.IntN(2) == 0 {
		settings.Series = &protocol.Series{Rounds: 3, Alternate: &protocol.Pick{Game: "maze"}, BreakMs: new(second)}
	}
	return settings
}

func (e *evening) happen() {
	random := e.random
	who := pick(random, "ada", "ada", "lin", "bob", "eve")
	seated := e.room.Seated(e.guest(who).conn)
	switch roll := random.IntN(100); {
	case roll < 2:
		e.crashAndCheck(pick[int64](random, -500, 0, 200, 5000, 100*minute))
	case roll < 3:
		e.erasing = who
		e.erase(who)
		if e.erasing = ""; !e.closed && e.room.Remembers(who) {
			e.Fatalf("%s is still in %s", who, encode(e.room.head()))
		}
		maps.DeleteFunc(e.durable, func(key string, _ int) bool { return strings.HasSuffix(key, who) })
	case roll < 15:
		e.wait(pick[int64](random, 10, 40, 90, 300, 600, 5000, 40, 90, 70_000))
	case !seated || roll < 20:
		e.connect(who)
		e.send(who, &protocol.Join{Role: pick(random, "", "", protocol.Player, protocol.Spectator)})
	case roll < 24:
		e.drop(who)
	case roll < 45 || !e.room.isRacing(who):
		e.send(who, pick[protocol.Request](random, &protocol.Start{}, &protocol.Start{}, &protocol.Start{}, &protocol.Ready{Ready: true},
			&protocol.Configure{Settings: e.randomSettings(false)}, &protocol.Chat{Text: "hi"}, &protocol.AskHint{},
			&protocol.Move{Round: e.room.rounds, N: 1, Action: "chord"},
			pick[protocol.Request](random, &protocol.HandOver{Player: "lin"}, &protocol.Mute{Player: "bob", Muted: true}, &protocol.Access{Locked: new(roll%2 == 0)}),
			pick[protocol.Request](random, &protocol.Resign{}, &protocol.Resign{}, &protocol.Leave{})))
	default:
		safe, deadly := e.choices(who)
		mark := engine.Move{Action: "mark", Cell: random.IntN(25), Mark: pick(random, "flag", "none")}
		e.move(who, pick(random, slices.Concat(safe, safe, safe, safe, deadly[:min(len(deadly), 1)], []engine.Move{mark})...))
	}
}

// crashAndCheck holds a restored room to what its racers had been promised.
func (e *evening) crashAndCheck(outage int64) {
	was, wasRacing := e.room.round, e.room.racing()
	elapsed := int64(0)
	if wasRacing {
		elapsed = was.elapsed(e.now)
	}
	e.crash(outage)
	if !wasRacing {
		return
	}
	is := e.room.round
	if is == nil || is.number != was.number || is.seed != was.seed {
		e.Fatalf("round %d did not come back with its seed", was.number)
	}
	if is.elapsed(e.now) > elapsed || !is.interrupted && is.phase != protocol.PhaseCountdown {
		e.Fatalf("the clock stood at %d and stands at %d; interrupted is %v", elapsed, is.elapsed(e.now), is.interrupted)
	}
	for _, rc := range is.racers {
		if old := was.racer(rc.player); old != nil && (len(rc.log) < e.durable[fmt.Sprint(is.number, rc.player)] || !slices.Equal(rc.log, old.log[:len(rc.log)])) {
			e.Fatalf("%s had made %v and now has %v", rc.player, old.log, rc.log)
		}
	}
}

// checkFrame looks for secrets in what a guest has just been sent.
func (e *evening) checkFrame(to *guest, frame []byte) {
	ro := e.room.round
	if ro == nil || ro.phase == protocol.PhaseEnded {
		return
	}
	if bytes.HasPrefix(frame, []byte(`{"type":"moved","re"`)) {
		e.durable[fmt.Sprint(ro.number, to.name)] = *decode[protocol.Moved](frame).Durable
	}
	if to.picture == nil || to.picture.Round != ro.number || to.picture.Phase == protocol.PhaseEnded {
		return // the end of the round before, sent in the same batch
	}
	for _, secret := range []string{ro.seed.String(), `"solution"`, `"challenge"`} {
		if bytes.Contains(frame, []byte(secret)) {
			e.Fatalf("%s was sent %s early: %s", to.name, secret, frame)
		}
	}
	for player, board := range to.picture.Boards {
		switch rc := ro.racer(player); {
		case player == e.erasing: // until the snapshot in the same batch
		case rc == nil, player != to.name && (e.room.isRacing(to.name) || ro.rules.settings.Watch == protocol.WatchProgress):
			e.Fatalf("%s has the board of %s: %s", to.name, player, frame)
		case board.N == 0, e.room.solo && rc.log[board.N-1].At == 0 && board.Progress == 0: // made on a blank board
		case player != to.name && rc.log[board.N-1].At+ro.rules.delay() > ro.elapsed(e.now):
			e.Fatalf("%s has move %d of %s ahead of the delay", to.name, board.N, player)
		}
	}
}

// checkPictures compares what each guest has pieced together with a fresh snapshot.
func (tb *table) checkPictures() {
	for _, g := range tb.conns {
		m := tb.room.byConn[g.conn]
		if m == nil {
			continue
		}
		want := tb.room.snapshot(m)
		if tb.room.standsUntil != 0 {
			continue // instants are told when the clock runs again
		}
		if got, want := encode(g.picture), encode(want); string(got) != string(want) {
			tb.Fatalf("%s has\n%s\nand should have\n%s", g.name, got, want)
		}
	}
}

func (e *evening) checkHost() {
	if host := e.room.host; host == nil && len(e.room.players) > 0 || host != nil && e.room.byPlayer[host.player] != host {
		e.Fatalf("the host is %+v, among %d players", host, len(e.room.players))
	}
}

// checkJournal fails if anything has changed without the journal's being told.
func (e *evening) checkJournal() {
	e.write()
	restored := must(Restore("CODE", games, e.pages))
	if got, want := encode(restored.head()), encode(e.room.head()); string(got) != string(want) {
		e.Fatalf("the journal has\n%s\nand the room\n%s", got, want)
	}
	if e.room.round == nil {
		return
	}
	for i, want := range e.room.round.racers {
		got := *restored.round.racers[i]
		if string(got.board.View()) != string(want.board.View()) || got.thawsAt != want.thawsAt || got.mines != want.mines || got.steps != want.steps || got.arrival != want.arrival {
			e.Fatalf("the journal has %+v and the room %+v", got, want)
		}
	}
}

// checkResults verifies new results, and plays the latest back to the live boards.
func (tb *table) checkResults() {
	for ; tb.checked < len(tb.saved); tb.checked++ {
		result := tb.saved[tb.checked]
		if err := Verify(games, result); err != nil {
			tb.Fatalf("%s: %v", encode(result), err)
		}
		if tb.room.round == nil || tb.room.round.number != result.Round {
			continue
		}
		recording := must(Rebuild(games, result))
		for _, standing := range result.Standings {
			player := standing.Player
			track := must(recording.Track(standing, result.Moves[player]))
			view := track.View
			for _, frame := range track.Frames {
				view = applyChange(result.Settings.Game, view, frame.Change)
			}
			if live := tb.room.round.racer(player).board.View(); string(view) != string(live) {
				tb.Fatalf("the replay of %s ends at %s, and their board at %s", player, view, live)
			}
		}
	}
}
