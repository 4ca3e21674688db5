package main

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// A stockSize says how much a server has for its routes and commands to work on.
type stockSize struct {
	name string
	race template
	// results is how many Expert wins one player has, and how many more the others have between them.
	results, entrants int
}

var stockSizes = []stockSize{
	{"small", shortLoss, 20, 4},
	{"medium", template{name: "an Expert race of 64", options: expertWin.options, racers: 64}, 1000, 64},
	{"large", largeRace, 15_000, mostEntrants - 1},
}

// A stock is a server with no rate limits, and the names of what it holds. Its boards are drawn anew for each run.
type stock struct {
	*process
	name string
	// values has pairs of a name in braces and what that stands for.
	values []string
}

func (s *stock) set(name, value string)  { s.values = append(s.values, "{"+name+"}", value) }
func (s *stock) fill(text string) string { return strings.NewReplacer(s.values...).Replace(text) }

// answerTo makes a request, and returns its answer.
func answerTo(ctx context.Context, v *visitor, method, path string, body any) []byte {
	var answer bytes.Buffer
	v.request(ctx, method, path, body, &answer)
	return answer.Bytes()
}

// field returns a string of a JSON object.
func field(object []byte, name string) (value string) {
	var fields map[string]json.RawMessage
	check(json.Unmarshal(object, &fields))
	check(json.Unmarshal(fields[name], &value))
	return value
}

func (b *bench) stockUp(ctx context.Context, size stockSize) *stock {
	s := &stock{process: b.startNode(ctx, ""), name: size.name}
	owner := visit(ctx, ownAddresses(s.process)(0))
	player := field(answerTo(ctx, owner, http.MethodGet, "/api/me", nil), "player")
	s.stop()
	b.stockResults(ctx, s, size, player)
	s.process = b.startNode(ctx, s.data, "--rate-limits=false")
	owner.caller = caller{http.DefaultClient, s.address, owner.token}
	s.set("player", player)
	s.set("token", owner.token)
	s.set("game", "mines")
	s.set("code", "BCDFGH")
	s.set("data", s.data)
	s.set("address", strings.TrimPrefix(s.address, "http://"))
	s.set("scratch", b.newDirectory())
	s.set("resultJSON", string(answerTo(ctx, owner, http.MethodGet, "/api/results/"+size.race.play(ctx, s.address), nil)))
	s.set("file", string(answerTo(ctx, owner, http.MethodGet, s.fill("/api/results/{result}/file/{racer}"), nil)))
	s.set("position", openingPosition(answerTo(ctx, owner, http.MethodGet, s.fill("/api/results/{result}/replay?mostBoards=0"), nil)))
	s.stockEvents(ctx, owner, b.sized(size.entrants))
	s.stockGroups(ctx, owner, b.sized(size.entrants))
	link := func() string {
		_, key, _ := strings.Cut(output(ctx, "", filepath.Join(b.scratch, "flagrace"), "admin", "--data", s.data), "#")
		return key
	}
	s.set("adminToken", field(answerTo(ctx, owner, http.MethodPost, "/api/admin/sign-in", map[string]string{"key": link()}), "token"))
	s.set("link", link())
	awaitQuiet(ctx, s.process)
	return s
}

// awaitQuiet lets a server work out the figures of the stored results, which must not count as a route's work.
func awaitQuiet(ctx context.Context, p *process) {
	for busy := true; busy; {
		busy = p.cpuIn(ctx, time.Second, nil) > 5*time.Millisecond
	}
}

// stockResults gives a player a few wins in a rare category, and then many in another.
func (b *bench) stockResults(ctx context.Context, s *stock, size stockSize, player string) {
	race, win := b.result(ctx, size.race), b.result(ctx, expertWin)
	made := b.fill(ctx, filling{result: race, count: 1, dir: s.data})
	rare, held := *win, *win
	rare.Category += "-noguess"
	held.Standings = []protocol.Standing{win.Standings[0]}
	held.Standings[0].Ranked, held.Standings[0].Unranked = false, "held"
	b.fill(ctx, filling{result: &rare, count: 3, player: player, dir: s.data})
	b.fill(ctx, filling{result: win, count: b.sized(size.results), player: player, dir: s.data})
	b.fill(ctx, filling{result: win, count: b.sized(size.results), dir: s.data})
	s.set("held", b.fill(ctx, filling{result: &held, count: 1, dir: s.data}).result)
	s.set("result", made.result)
	s.set("racer", made.racer)
	s.set("challenge", race.Challenge)
	s.set("options", string(race.Settings.Puzzle))
	s.set("category", win.Category)
	s.set("rare", rare.Category)
}

// stockEvents makes a Swiss that has not started, and a classroom's mazes that nobody has played.
func (s *stock) stockEvents(ctx context.Context, owner *visitor, entrants int) {
	plan := eventPlan(protocol.FormatSwiss, 3)
	swiss := answerTo(ctx, owner, http.MethodPost, "/api/events", plan)
	class := protocol.EventPlan{Name: "Class", Format: protocol.FormatOpen, Settings: protocol.Settings{Game: "maze"}, Rounds: 1, Classroom: true}
	s.set("plan", string(must(json.Marshal(plan))))
	s.set("event", field(swiss, "id"))
	s.set("key", field(swiss, "key"))
	s.set("class", field(answerTo(ctx, owner, http.MethodPost, "/api/events", class), "id"))
	visitors := visitAll(ctx, entrants+1, ownAddresses(s.process))
	s.set("otherToken", visitors[entrants].token)
	inParallel(ctx, entrants, fewAtOnce, func(ctx context.Context, i int) { visitors[i].enter(ctx, s.fill("{event}")) })
}

// openingPosition returns a board of a replay before its first move, as "flagrace solve" takes it.
func openingPosition(raw []byte) string {
	var replay protocol.Replay
	var view mines.View
	check(json.Unmarshal(raw, &replay))
	check(json.Unmarshal(replay.Tracks[replay.Result.Standings[0].Player].View, &view))
	return string(must(json.Marshal(view.Position())))
}
