package simulation

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/moderation"
)

var evenings = flag.Uint64("evenings", 120, "how many seeds TestSimulation runs")

// An evening is one event, from its making until it has ended by itself. Its people do things at random and then all go home.
type evening struct {
	*world
	random    *rand.Rand
	id, boss  string
	players   []string
	visitors  map[string]*hub.Visitor
	followers []follower
	// met notes what the evening has come to, so that the test can tell whether its seeds reach everything.
	met func(what ...any)
}

type follower struct {
	*screen
	player string
	asked  protocol.Follow
	stop   func()
}

var formats = []protocol.EventFormat{protocol.FormatSwiss, protocol.FormatKnockout, protocol.FormatOpen, protocol.FormatSeries}

func TestSimulation(t *testing.T) {
	var met sync.Map
	t.Run("seed", func(t *testing.T) {
		for seed := range *evenings {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				synctest.Test(t, func(t *testing.T) {
					e := &evening{world: newWorld(t), random: rand.New(rand.NewPCG(seed, 0)), visitors: map[string]*hub.Visitor{}}
					e.met = func(what ...any) { met.Store(strings.TrimSpace(fmt.Sprintln(what...)), true) }
					e.run(formats[seed%4], seed/4)
				})
			})
		}
	})
	for _, want := range []string{
		"swiss ends paused", "swiss ends waiting for entrants", "swiss ends by its rounds", "knockout ends paused", "knockout ends by its rounds",
		"open ends with tries unplayed", "series ends idle", "swiss has absent", "swiss has finished", "knockout has absent", "knockout has finished", "open has finished",
		"entrant is withdrawn", "entrant is disqualified", "entrant is absent", "entrant is erased", "midnight", "duel is rated", "quick race",
	} {
		if _, found := met.Load(want); !found && *evenings >= 120 && !t.Failed() && flag.Lookup("test.run").Value.String() == "" {
			t.Errorf("no seed has come to %q", want)
		}
	}
}

func (e *evening) run(format protocol.EventFormat, variant uint64) {
	e.skip(24*time.Hour - time.Duration(e.random.IntN(180))*time.Second) // a bubble begins at midnight
	began := e.clock.Now()
	e.boss = uuid.NewString()
	for range 3 + e.random.IntN(6) {
		e.players = append(e.players, uuid.NewString())
	}
	e.open(format)
	for range 20 + e.random.IntN(60) {
		e.happen(e.players[e.random.IntN(len(e.players))])
		e.check()
	}
	if e.clock.Now().YearDay() != began.YearDay() {
		e.met("midnight")
	}
	if variant%3 == 0 {
		e.act(protocol.EventAct{Kind: "pause"})
	} else {
		e.act(protocol.EventAct{Kind: "resume"})
	}
	e.goHome()
	e.runOut()
}

func (e *evening) open(format protocol.EventFormat) {
	if format == protocol.FormatSeries {
		e.playSeries()
		return
	}
	plan := protocol.EventPlan{Format: format, Classroom: e.random.IntN(2) == 0, BreakMs: new(e.random.Int64N(3) * 20_000)}
	switch format {
	case protocol.FormatKnockout:
		plan.HeatSize, plan.BreakMs = 2+e.random.IntN(2), new(1+e.random.Int64N(3)*200_000)
	case protocol.FormatOpen:
		plan.Rounds, plan.Deadline = 1+e.random.IntN(4), e.clock.Millis()+[]int64{120_000, 3 * 24 * 3_600_000}[e.random.IntN(2)]
	default:
		plan.Rounds = 2 + e.random.IntN(5)
	}
	e.id = e.create(plan, e.boss)
	for _, player := range e.players[1:] {
		must(0, e.enter(e.id, player))
	}
	e.follow(e.boss)
	e.act(protocol.EventAct{Kind: "start"})
}

// playSeries has two play one round of a series of three wins, which is then kept.
func (e *evening) playSeries() {
	settings := protocol.Settings{Game: "maze", CountdownMs: new(int64(0)), Series: &protocol.Series{Wins: 3, BreakMs: new(int64(600_000))}}
	host, guest := e.players[0], e.players[1]
	e.insist(host, &protocol.Create{Settings: settings})
	e.insist(guest, &protocol.Join{Code: e.hub.Census()[0].Code})
	e.insist(host, &protocol.Start{})
	e.insist(host, &protocol.Resign{})
	e.insist(guest, &protocol.Resign{})
	time.Sleep(time.Second)
	e.id = must(e.director.Linked(host, 1))[0].ID
}

func (e *evening) ask(player string, request protocol.Request) *protocol.Error {
	if e.visitors[player] == nil {
		e.visitors[player] = e.hub.Visit(deaf{})
	}
	return e.visitors[player].Do(hub.Call{Who: hub.Identity{Player: player, Name: "Name", AskedAt: e.clock.Millis()}, Request: request})
}

func (e *evening) insist(player string, request protocol.Request) {
	if refusal := e.ask(player, request); refusal != nil {
		e.Fatal(refusal)
	}
}

// event is nil once it has been deleted.
func (e *evening) event() *event.Event {
	found, _, _ := e.director.Read(e.id)
	return found
}

func (e *evening) act(act protocol.EventAct) {
	before := e.event()
	if _, err := e.director.Do(e.ctx, e.id, e.boss, act); err != nil && before != nil && len(e.event().Acts) != len(before.Acts) {
		e.Errorf("%+v was refused with %v, and is listed", act, err)
	}
}

func (e *evening) happen(who string) {
	switch roll := e.random.IntN(40); {
	case roll < 9:
		e.everyone(who, e.come)
	case roll < 18:
		e.everyone(who, e.play)
	case roll < 24:
		time.Sleep([]time.Duration{time.Second, 4 * time.Second, 4 * time.Second, 65 * time.Second}[e.random.IntN(4)])
	case roll < 26:
		_ = e.enter(e.id, who)
	case roll == 26:
		_, _ = e.director.Change(e.ctx, e.id, func(ev *event.Event, _ int64) error {
			_ = ev.Withdraw(who)
			return nil
		})
	case roll == 27:
		e.hub.Erase(who)
		must(0, e.store.Erase(e.ctx, uuid.MustParse(who)))
	case roll == 28:
		_ = e.upkeep.Desk.Do(e.ctx, "test", moderation.Act{Kind: []string{"ban", "blankName"}[e.random.IntN(2)], Target: who, Hours: 1}) // they may have no results
	case roll == 29:
		e.restart()
	case roll == 30:
		e.offset.Add(-int64([]time.Duration{2 * time.Second, time.Hour}[e.random.IntN(2)]))
	case roll == 31:
		e.meet(who)
	case roll < 35:
		e.follow([]string{who, who, "", e.boss}[e.random.IntN(4)])
	default:
		kinds := strings.Fields("pause resume resume next next correct replay disqualify reinstate deadline close open rollCall")
		e.act(protocol.EventAct{
			Kind: kinds[e.random.IntN(len(kinds))], Player: who, Pairing: 1 + e.random.IntN(8), Ranks: []map[string]int{nil, {who: 1}}[e.random.IntN(2)],
			Deadline: e.clock.Millis() + []int64{5000, 3_600_000}[e.random.IntN(2)],
		})
	}
}

// everyone has all the players do something, at times but for one.
func (e *evening) everyone(but string, do func(player string)) {
	if e.random.IntN(3) > 0 {
		but = ""
	}
	for _, player := range e.players {
		if player != but {
			do(player)
		}
	}
	time.Sleep(3500 * time.Millisecond)
}

func (e *evening) own(player string) *protocol.Pairing {
	if ev := e.event(); ev != nil {
		return ev.View(event.Viewer{Player: player}, e.clock.Millis()).Own
	}
	return nil
}

func (e *evening) come(player string) {
	if own := e.own(player); own != nil && e.ask(player, &protocol.Join{Code: own.Room}) != nil {
		_, _ = e.director.Summon(e.ctx, own.Room)
		_ = e.ask(player, &protocol.Join{Code: own.Room})
	}
}

// play walks a player's maze to its end, or gives it up.
func (e *evening) play(player string) {
	own := e.own(player)
	if own == nil || e.random.IntN(4) == 0 {
		_ = e.ask(player, &protocol.Resign{})
		return
	}
	order, _ := e.event().OrderFor(own.Room)
	var solution maze.Solution
	if puzzle, err := games.Puzzle(order.Challenge); err == nil {
		must(0, json.Unmarshal(puzzle.Solution(), &solution))
		time.Sleep(time.Duration(e.random.IntN(3)) * time.Millisecond)
		for n, cell := range solution.Path[1:] {
			_ = e.ask(player, &protocol.Move{Round: 1, N: n + 1, Action: "step", Cell: cell})
		}
	}
}

// meet has a player and a stranger find each other in the queue. In a duel the stranger then leaves, or stays away until their seat lapses.
func (e *evening) meet(player string) {
	pool, both := match.Pool{Game: "maze", Rated: e.random.IntN(3) > 0}, []string{player, uuid.NewString()}
	codes := make([]string, 2)
	var seeking sync.WaitGroup
	for i, seeker := range both {
		ticket := match.Ticket{ID: uuid.NewString(), Pool: pool, Guest: protocol.Guest{Player: seeker, Name: "Name", Rating: &protocol.Rating{Game: "maze", Rating: 1500, Deviation: 350}}}
		seeking.Go(func() { codes[i] = e.queue.Seek(e.ctx, ticket).Code })
	}
	if seeking.Wait(); codes[0] == "" || codes[1] == "" || pool.Rated && codes[0] != codes[1] {
		e.Fatalf("the queue gave %q", codes)
	}
	for i, seeker := range both {
		if refusal := e.ask(seeker, &protocol.Join{Code: codes[i]}); refusal != nil {
			e.Fatal(refusal)
		}
	}
	before := must(e.upkeep.Ratings.Of(player, "maze", e.clock.Now())).Duels
	time.Sleep(4 * time.Second)
	for _, seeker := range both {
		_ = e.ask(seeker, &protocol.Move{Round: 1, N: 1, Action: "step"}) // a quick race has yet to start
	}
	e.visitors[both[1]].Close()
	delete(e.visitors, both[1])
	if !pool.Rated {
		e.met("quick race")
		return
	}
	if time.Sleep(32 * time.Second); must(e.upkeep.Ratings.Of(player, "maze", e.clock.Now())).Duels != before+1 {
		e.Error("a duel that one has left was not rated")
	}
	e.met("duel is rated")
}

func (e *evening) follow(player string) {
	f := follower{screen: &screen{}, player: player, asked: protocol.Follow{Event: e.id, Round: e.random.IntN(3), Entrant: e.players[e.random.IntN(len(e.players))]}}
	var err error
	if f.stop, err = e.feed.Follow(f.screen, player, f.asked); err == nil {
		e.followers = append(e.followers, f)
	}
}

func (e *evening) goHome() {
	for _, player := range slices.Sorted(maps.Keys(e.visitors)) {
		e.visitors[player].Close()
	}
	clear(e.visitors)
}

func (e *evening) restart() {
	for _, f := range e.followers {
		f.stop()
	}
	e.stop()
	e.followers, e.visitors = nil, map[string]*hub.Visitor{}
	e.offset.Add(int64(max(e.clock.Ahead(), 0))) // so that the next process does not start in the past
	time.Sleep(time.Duration(e.random.IntN(3)) * 40 * time.Second)
	e.start()
}

// runOut lets every wait run out, skipping to just before those that are long, until the event is over and its rooms have closed.
func (e *evening) runOut() {
	var last *event.Event
	for turn := 0; e.event() != nil && e.event().State == protocol.EventRunning; turn++ {
		if last = e.event(); turn > 400 {
			e.Fatalf("it does not end: %+v", last.Head)
		}
		wait := time.Duration(last.DueAt()-e.clock.Millis()) * time.Millisecond
		if wait > time.Minute {
			e.skip(wait - 5*time.Second)
		}
		time.Sleep(20 * time.Second)
		e.check()
	}
	if last != nil && e.event() != nil {
		e.noteEnding(last, e.event())
	}
	left := slices.Concat(e.keys("due/"), e.keys("room/"), must(e.store.Seals("")), must(e.store.FollowUps()))
	if len(left) > 0 && (e.event() == nil || e.event().State == protocol.EventOver) {
		e.Errorf("%v is left", left)
	}
}

func (e *evening) noteEnding(last, over *event.Event) {
	switch {
	case last.Paused:
		e.met(over.Format, "ends paused")
	case last.Unpaired:
		e.met(over.Format, "ends waiting for entrants")
	case over.Format == protocol.FormatSeries:
		e.met("series ends idle")
	case over.InRounds():
		e.met(over.Format, "ends by its rounds")
	case slices.ContainsFunc(over.Heats, (*event.Heat).Called):
		e.met("open ends with tries unplayed")
	}
	for _, h := range over.Heats {
		for _, place := range h.Places {
			e.met(over.Format, "has", place.Status)
		}
	}
	for _, en := range over.Entrants {
		if e.met("entrant is", en.Status); en.Name == "" {
			e.met("entrant is erased")
		}
	}
}

// check waits for a quiet moment, and holds the file and the followers to the event that is in memory.
func (e *evening) check() {
	var ev *event.Event
	for settled := false; !settled; {
		synctest.Wait()
		ev = e.event()
		time.Sleep(300 * time.Millisecond)
		synctest.Wait()
		settled = e.event() == ev
	}
	stored, _, _ := director.New(e.director.Config).Read(e.id)
	if ev == nil || stored == nil {
		if left := e.keys("event/" + e.id); ev != stored || len(left) > 0 {
			e.Fatalf("the event is gone, and there is still %v", left)
		}
		return
	}
	e.expectAlike("the file", []any{stored.Head, stored.Entrants, stored.Heats}, []any{ev.Head, ev.Entrants, ev.Heats})
	e.checkRows(ev)
	for _, f := range e.followers {
		got, want := f.event(), ev.View(event.Viewer{Player: f.player}, e.clock.Millis())
		e.checkListing(ev, f, got.Pairings, want.Pairings)
		// A follower is sent some of the pairings.
		want.Pairings = slices.DeleteFunc(want.Pairings, func(p protocol.Pairing) bool {
			return !slices.ContainsFunc(got.Pairings, func(sent protocol.Pairing) bool { return sent.Number == p.Number })
		})
		if ev.State == protocol.EventRunning && ev.Deadline != 0 && e.clock.Millis() >= ev.Deadline { // nothing is sent until it is over
			want.May = got.May
		}
		e.expectAlike("a follower", got, want)
	}
}

// checkListing holds a follower to having all the pairings that they asked for.
func (e *evening) checkListing(ev *event.Event, f follower, got, all []protocol.Pairing) {
	wanted := slices.DeleteFunc(slices.Clone(all), func(p protocol.Pairing) bool {
		switch ev.Format {
		case protocol.FormatSwiss:
			return p.Round != cmp.Or(min(f.asked.Round, ev.Round), ev.Round)
		case protocol.FormatOpen:
			return p.Places == nil || p.Players[0] != f.asked.Entrant
		}
		return false
	})
	if len(got) < len(wanted) || len(got) > len(wanted) && ev.Format != protocol.FormatOpen {
		e.Fatalf("a follower who asked for %+v has %d pairings of %d", f.asked, len(got), len(wanted))
	}
}

// checkRows works out from the whole event the rows that lead to it, which a change works out from what it has touched.
func (e *evening) checkRows(ev *event.Event) {
	var want []string
	if due := ev.DueAt(); due != event.Never {
		want = append(want, "due/"+document.Instant(due)+"/"+e.id)
	}
	e.expectAlike("the seals", must(e.store.Seals(e.id)), slices.Sorted(slices.Values(ev.Seals())))
	linked := slices.Clone(ev.Organisers)
	for _, en := range ev.Entrants {
		if en.Name != "" {
			linked = append(linked, en.Player)
		}
	}
	for _, h := range ev.Heats {
		if h.Called() && ev.State == protocol.EventRunning {
			want = append(want, "room/"+h.Room)
		} else if h.Result != "" {
			linked = append(linked, h.Result)
		}
	}
	for _, id := range linked {
		want = append(want, "of/"+id+"/event/"+e.id)
	}
	got := slices.DeleteFunc(e.keys(""), func(key string) bool {
		kind, _, _ := strings.Cut(key, "/")
		return kind != "room" && (kind == "event" || !strings.Contains(key, e.id) || kind == "admin")
	})
	e.expectAlike("the rows", got, slices.Compact(slices.Sorted(slices.Values(want))))
}

func (e *evening) expectAlike(what string, got, want any) {
	text := func(value any) string { return strings.ReplaceAll(string(must(json.Marshal(value))), "null", "[]") }
	if e.Helper(); text(got) != text(want) {
		e.Fatalf("%s has\n%s\nand should have\n%s", what, text(got), text(want))
	}
}
