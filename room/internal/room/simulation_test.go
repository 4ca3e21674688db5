package room

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

var evenings = flag.Uint64("evenings", 100, "how many seeds TestSimulation runs")

// TestSimulation drives rooms through random evenings. A step is a few things
// that happen between two ticks. The name of a failing evening is its seed.
func TestSimulation(t *testing.T) {
	for seed := range *evenings {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			e := &evening{table: newTable(t), random: rand.New(rand.NewPCG(seed, 0)), durable: map[string]int{}, watched: map[int]facts{}, known: map[[2]int]facts{}}
			e.seed, e.inspect = engine.Seed{byte(seed), byte(seed >> 8)}, e.checkFrame
			e.ahead = map[string]bool{"ada": true, "lin": seed%2 == 0}
			e.open()
			for step := 0; step < 40 && !e.closed; step++ {
				for n := 1 + e.random.IntN(4); n > 0 && !e.closed; n-- {
					e.happen()
					e.checkResults()
				}
				e.wait(e.room.stepAfter(e.now+TickMs, RaceTickMs) - e.now)
				for !e.closed && min(e.room.progressAt, e.room.relayAt, e.room.watchAt, e.room.snapshotsAt, e.room.rosterAt) != never { // a ghost has moved or a deadline passed on the tick, or progress waits for a move
					e.wait(RaceTickMs)
				}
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
	// watched has all that has been sent on the common board of each round.
	watched map[int]facts
	// known has all that each racer's board has shown, by round and index.
	known map[[2]int]facts
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func (e *evening) randomSettings(solo bool) protocol.Settings {
	random := e.random
	settings := decode[protocol.Settings](fmt.Appendf(nil, `{%s,"onMine":%q,"watch":%q,"delayMs":700,"countdownMs":%d,"hints":true}`,
		pick(random, smallBoard, smallBoard, `"game":"maze","puzzle":{"size":4}`, `"challenge":"`+smallChallenge+`"`),
		pick(random, "out", "penalty"), pick(random, "fair", "fair", "live", "delayed", "progress"), pick(random, 0, 150)))
	if !solo && e.setup.Ghost == nil {
		settings.Play, settings.Lives = pick(random, "", protocol.PlayCoop, protocol.PlayTeams), 2
	}
	if !solo && random.IntN(2) == 0 {
		settings.Series = &protocol.Series{Rounds: 3, Alternate: &protocol.Pick{Game: "maze"}, BreakMs: new(second)}
	}
	return settings
}

// open makes a room of any kind.
func (e *evening) open() {
	kind := pick(e.random, "party", "party", "party", "party", "solo", "quick", "daily", "ghost", "solo ghost", "duel", "heat", "try")
	solo := strings.HasPrefix(kind, "solo") || kind == "daily"
	settings := e.randomSettings(solo || kind == "quick")
	switch kind {
	case "quick":
		e.spec = &Quick
	case "daily":
		settings.Game, settings.Challenge, settings.Watch = "", smallChallenge, protocol.WatchProgress
		e.setup.Daily = &protocol.Daily{Date: "1970-01-01", OpensAt: e.now + pick(e.random, second, 1000*minute)}
	case "ghost", "solo ghost":
		recorded := newTable(e).run(`solo sam CHALLENGE; wait 300ms; safe sam; wait 2s; ` + pick(e.random, "win", "mine", "resign") + " sam").saved[0]
		settings.Game, settings.Challenge, settings.Play = "", smallChallenge, ""
		e.setup.Ghost = &race.Ghost{Player: "ghost", Standing: recorded.Standings[0], Start: recorded.Start, Moves: recorded.Moves["sam"]}
	case "duel", "heat", "try":
		settings.Play, settings.Series, settings.Watch = "", nil, pick(e.random, protocol.WatchProgress, protocol.WatchFair)
		e.book(kind, settings)
		return
	}
	if settings.Challenge != "" {
		settings.Puzzle = nil
	}
	e.send("ada", &protocol.Create{Settings: settings, Solo: solo})
	e.setup = Setup{Bot: "bot1"}
}

const smallChallenge = "mines-0481001802ghr89wqr626pjtdn86c1pgma0kbry15ddg"

func (e *evening) happen() {
	random := e.random
	who := pick(random, "ada", "ada", "lin", "bob", "eve")
	if e.room.seating.byPlayer["bot1"] != nil && random.IntN(4) == 0 {
		who = "bot1"
	}
	seated := e.room.Seated(e.guest(who).conn)
	switch roll := random.IntN(100); {
	case roll < 2:
		e.crashAndCheck(pick[int64](random, -500, 0, 200, 5000, 100*minute))
	case roll < 3 && who != "bot1":
		e.erasing = who
		e.erase(who)
		if e.erasing = ""; !e.closed && e.room.Remembers(who) {
			e.Fatalf("%s is still in %s", who, encode(e.room.head()))
		}
		maps.DeleteFunc(e.durable, func(key string, _ int) bool { return strings.HasSuffix(key, who) })
	case roll < 6 && e.room.spec.Start == ByOrder:
		order := *e.room.plan.order
		order.GoAt, order.Seal = cmp.Or(order.GoAt, e.now+150), pick(random, "", order.Seal)
		e.apply(order)
	case roll < 15:
		e.wait(pick[int64](random, 10, 40, 90, 300, 600, 5000, 40, 90, 70_000))
	case roll < 17 && seated && e.setup.Bot != "" && e.room.seating.byPlayer["bot1"] == nil && !e.room.Remembers("bot1"):
		e.send(who, &protocol.AddBot{Strength: protocol.Easy})
	case !seated || roll < 20:
		e.connect(who)
		e.send(who, &protocol.Join{Role: pick(random, "", "", protocol.Player, protocol.Spectator)})
	case roll < 24:
		e.drop(who)
	case roll < 45 || !e.room.judge.round.isRacing(who):
		e.send(who, pick[protocol.Request](random, &protocol.Start{}, &protocol.Start{}, &protocol.Start{}, &protocol.Ready{Ready: true},
			&protocol.Configure{Settings: e.randomSettings(false)}, &protocol.Chat{Text: "hi"}, &protocol.AskHint{},
			&protocol.Move{Round: e.room.plan.rounds, N: 1, Action: "chord"},
			pick[protocol.Request](random, &protocol.HandOver{Player: "lin"}, &protocol.Mute{Player: "bob", Muted: true}, &protocol.Access{Locked: new(roll%2 == 0)},
				&protocol.Access{Admit: new(roll%2 == 0)}, &protocol.Admit{Player: "eve", Admitted: true}, &protocol.Access{Classroom: new(roll%2 == 0)},
				&protocol.Access{ChatOff: new(false)}, &protocol.Pause{Paused: roll%2 == 0}, &protocol.EndRound{}, &protocol.Remove{Player: "bob"},
				&protocol.RenameMember{Player: "lin", Name: "Sam"}, &protocol.Shuffle{}, &protocol.Assign{Player: "lin", Team: 1}),
			pick[protocol.Request](random, &protocol.Chat{Text: "psst", Team: true}, &protocol.Point{Cell: 3}),
			pick[protocol.Request](random, &protocol.Resign{}, &protocol.Resign{}, &protocol.Leave{})))
	default:
		safe, deadly := e.choices(who)
		e.seen = pick(random, nil, nil, new(0))
		mark := engine.Move{Action: "mark", Cell: random.IntN(25), Mark: pick(random, "flag", "none")}
		e.move(who, pick(random, slices.Concat(safe, safe, safe, safe, deadly[:min(len(deadly), 1)], []engine.Move{mark})...))
	}
}

// crashAndCheck holds a restored room to what its racers had been promised.
func (e *evening) crashAndCheck(outage int64) {
	was, wasRacing := e.room.judge.round, e.room.judge.racing()
	elapsed := int64(0)
	if wasRacing {
		elapsed = was.Elapsed(e.now)
	}
	if wasRacing {
		for _, rc := range was.Racers {
			e.learn(rc, was)
		}
	}
	e.crash(outage)
	if !wasRacing {
		return
	}
	is := e.room.judge.round
	if is == nil || is.number != was.number || is.Seed != was.Seed {
		e.Fatalf("round %d did not come back with its seed", was.number)
	}
	if is.Elapsed(e.now) > elapsed || !is.Interrupted && is.phase != protocol.PhaseCountdown && was.Puzzle != nil {
		e.Fatalf("the clock stood at %d and stands at %d; interrupted is %v", elapsed, is.Elapsed(e.now), is.Interrupted)
	}
	for _, rc := range is.Racers {
		if rc.Live() {
			e.checkKnown(rc, is, "in the race after a crash")
		}
	}
	before, after := was.Moves(), is.Moves()
	for _, rc := range is.Racers {
		if old := was.racer(rc.Player); old != nil && rc.Player != "ghost" && (rc.N() < e.durable[fmt.Sprint(is.number, rc.Player)] || !slices.Equal(after[rc.Player], before[rc.Player][:rc.N()])) {
			e.Fatalf("%s had made %v and now has %v", rc.Player, before[rc.Player], after[rc.Player])
		}
	}
}

// checkFrame looks for secrets in what a guest has just been sent.
func (e *evening) checkFrame(to *guest, frame []byte) {
	ro := e.room.judge.round
	if ro == nil || ro.phase == protocol.PhaseEnded {
		return
	}
	if bytes.HasPrefix(frame, []byte(`{"type":"moved","re"`)) {
		e.durable[fmt.Sprint(ro.number, to.name)] = *decode[protocol.Moved](frame).Durable
	}
	if to.picture == nil || to.picture.Round != ro.number || to.picture.Phase == protocol.PhaseEnded {
		return // the end of the round before, sent in the same batch
	}
	for _, secret := range []string{ro.Seed.String(), `"solution"`, `"challenge"`} {
		if bytes.Contains(frame, []byte(secret)) {
			e.Fatalf("%s was sent %s early: %s", to.name, secret, frame)
		}
	}
	for player, board := range to.picture.Boards {
		switch rc := ro.racer(player); {
		case bytes.Contains(board.View, []byte(`"ahead"`)) && (player != to.name || !e.ahead[to.name]):
			e.Fatalf("%s has faces ahead on the board of %s: %s", to.name, player, frame)
		case player == protocol.Common:
			e.checkCommon(to, board, frame)
		case ro.Fair() && player != to.name && player != e.erasing:
			e.Fatalf("%s has the board of %s, though watching is fair: %s", to.name, player, frame)
		case player == e.erasing: // until the snapshot in the same batch
		case rc != nil && player != to.name && rc.Team != 0 && ro.racer(to.name) != nil && rc.Side == ro.racer(to.name).Side:
			e.Fatalf("%s has their own board twice: %s", to.name, frame)
		case rc == nil, player != to.name && (e.room.judge.round.isRacing(to.name) || ro.rules.settings.Watch == protocol.WatchProgress):
			e.Fatalf("%s has the board of %s: %s", to.name, player, frame)
		case rc.Team != 0 && player != to.name && board.N > ro.movesUntil(rc.Side, ro.Elapsed(e.now)-ro.Delay()):
			e.Fatalf("%s has move %d of team %d ahead of the delay", to.name, board.N, rc.Team)
		case board.N == 0, rc.Team != 0, ro.Solo && rc.Move(board.N-1).At == 0 && board.Progress == 0: // made on a blank board
		case player != to.name && rc.Move(board.N-1).At+ro.Delay() > ro.Elapsed(e.now):
			e.Fatalf("%s has move %d of %s ahead of the delay", to.name, board.N, player)
		}
	}
}

func (ro *round) movesUntil(side *race.Side, at int64) (count int) {
	for _, rc := range side.Racers {
		for i := 0; i < rc.N() && rc.Move(i).At <= at; i++ {
			count++
		}
	}
	return count
}

// checkPictures compares what each guest has pieced together with a fresh snapshot.
func (tb *table) checkPictures() {
	for _, g := range tb.conns {
		m := tb.room.seating.byConn[g.conn]
		if m == nil {
			continue
		}
		want := tb.room.feed.snapshot(m)
		if tb.room.standsUntil != 0 {
			continue // instants are told when the clock runs again
		}
		if got, want := encode(g.picture), encode(want); string(got) != string(want) {
			same := 0
			for got[same] == want[same] {
				same++
			}
			from := max(same-150, 0)
			tb.Fatalf("%s has\n…%.400s\nand should have\n…%.400s", g.name, got[from:], want[from:])
		}
	}
}

func (e *evening) checkHost() {
	if d := e.room.plan.duel; d.Begun && d.Outcome == nil && e.room.absentGuest() != "" && e.room.judge.phase() != protocol.PhasePlaying {
		e.Fatalf("the duel goes on without %s", e.room.absentGuest())
	}
	if host := e.room.seating.host; host == nil && len(e.room.seating.players) > 0 || host != nil && e.room.seating.byPlayer[host.player] != host {
		e.Fatalf("the host is %+v, among %d players", host, len(e.room.seating.players))
	}
}

// checkJournal fails if anything has changed without the journal's being told.
func (e *evening) checkJournal() {
	e.write()
	restored := must(Restore("CODE", games, e.pages))
	if got, want := encode(restored.head()), encode(e.room.head()); string(got) != string(want) {
		e.Fatalf("the journal has\n%s\nand the room\n%s", got, want)
	}
	if e.room.judge.round == nil {
		return
	}
	if got, want := whole(restored.judge.round), whole(e.room.judge.round); got != want {
		e.Fatalf("the journal has\n%s\nand the room\n%s", got, want)
	}
}

// whole is all that can be read of a round's race.
func whole(ro *round) string {
	all := []any{ro.Standings(), ro.Moves()}
	for _, rc := range ro.Racers {
		all = append(all, ro.Board(rc), rc.Side.Arrival())
	}
	return string(encode(all))
}

// checkResults verifies new results, and plays the latest back to the live boards.
func (tb *table) checkResults() {
	for ; tb.checked < len(tb.saved); tb.checked++ {
		result := tb.saved[tb.checked]
		if err := race.Verify(games, result); err != nil {
			tb.Fatalf("%s: %v", encode(result), err)
		}
		if tb.room.judge.round == nil || tb.room.judge.round.number != result.Round {
			continue
		}
		recording := must(race.Rebuild(games, result))
		for _, side := range race.Sides(result.Standings) {
			player := side[0].Player
			track := must(recording.Track(race.Lineup{Standings: side, Moves: result.Moves}))
			view := track.View
			for _, frame := range track.Frames {
				view = applyChange(result.Settings.Game, view, frame.Change)
			}
			if rc := tb.room.judge.round.racer(player); rc == nil {
				continue // they have erased their data
			} else if live := tb.room.judge.round.Board(rc).View; string(view) != string(live) {
				tb.Fatalf("the replay of %s ends at %s, and their board at %s", player, view, live)
			}
		}
	}
}
