package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// A fact is one thing that a frame says about a puzzle, or about where someone is playing on it.
type fact struct {
	kind  string
	cell  int
	value string
}

// facts has those that some frames have held.
type facts map[fact]bool

// gather adds the facts of a decoded frame, however deep they lie and whichever message carries them. Those of the player's
// own board and their teammates' pointers go to own. Faces ahead are left out there, since the common board may not have them.
func (f facts) gather(value any, player string, own facts) {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			f.gather(item, player, own)
		}
	}
	object, _ := value.(map[string]any)
	for key, inner := range object {
		switch {
		case key == player, object["player"] == player && key == "change":
			board, _ := inner.(map[string]any)
			view, _ := board["view"].(map[string]any)
			delete(board, "ahead")
			delete(view, "ahead")
			own.gather(board, player, own)
		case key == "pointers":
			own.note(key, object)
		default:
			f.note(key, object)
			f.gather(inner, player, own)
		}
	}
}

// note adds the facts in one field of an object.
func (f facts) note(key string, object map[string]any) {
	list, _ := object[key].([]any)
	number := func(value any) int { return int(value.(float64)) }
	switch key {
	case "faces":
		for cell, face := range object[key].(string) {
			if cells, isChange := object["cells"].([]any); isChange {
				cell = number(cells[cell])
			}
			if face == 'F' {
				f[fact{"flag", cell, ""}], f[fact{"touched", cell, ""}] = true, true
			} else if face != '#' {
				f[fact{"uncovered", cell, string(face)}], f[fact{"touched", cell, ""}] = true, true
			}
		}
	case "walked":
		for _, cell := range list {
			f[fact{"uncovered", number(cell), ""}], f[fact{"touched", number(cell), ""}] = true, true
		}
	case "last":
		for _, cell := range list {
			if number(cell) >= 0 {
				f[fact{"touched", number(cell), ""}] = true
			}
		}
	case "misses", "pointers":
		for _, item := range list {
			f[fact{kind: key, value: fmt.Sprint(item)}] = true
		}
	case "places":
		places, _ := object[key].(map[string]any)
		for cell, code := range places {
			f[fact{kind: key, value: fmt.Sprint(cell, " is ", code)}] = true
		}
	}
}

// A tap is a socket that keeps the facts of every frame that it reads.
type tap struct {
	*watchedRace
	conn         *websocket.Conn
	name, player string
	// own has the facts of its own board, and watched all the others.
	own, watched facts
	// watching says that whatever is new to it counts as watched, since it has no side that races.
	// One who has resigned still has their team's board and pointers for as long as the team plays on.
	watching bool
	// room is its latest snapshot, and moves counts those that it has made.
	room  *protocol.Room
	moves int
}

func (p *tap) read() []protocol.Received {
	_, frame, err := p.conn.Read(p.ctx)
	if err != nil {
		p.t.Fatalf("%s waited in vain: %v\n%s", p.name, err, debug.Stack())
	}
	var decoded any
	must(0, json.Unmarshal(frame, &decoded))
	own := p.own
	if p.watching {
		own = facts{}
	}
	p.watched.gather(decoded, p.player, own)
	for f := range own {
		if !p.own[f] {
			p.watched[f] = true
		}
	}
	for _, secret := range []string{p.solution.Seed, p.solution.Challenge, `"solution"`} {
		if bytes.Contains(frame, []byte(secret)) {
			p.watched[fact{kind: "secret", value: secret}] = true
		}
	}
	received := must(protocol.DecodeFrame(frame))
	for _, r := range received {
		switch message := r.Message.(type) {
		case *protocol.Room:
			p.room = message
		case *protocol.Started:
			p.room.Phase = protocol.PhasePlaying
		}
	}
	return received
}

func (p *tap) ask(request protocol.Request) protocol.Message {
	must(0, p.conn.Write(p.ctx, websocket.MessageText, must(protocol.EncodeRequest(1, request))))
	for {
		for _, r := range p.read() {
			if refusal, refused := r.Message.(*protocol.Error); refused {
				p.t.Fatalf("%s asked for %+v, and got %v", p.name, request, refusal)
			} else if r.Re != nil {
				return r.Message
			}
		}
	}
}

// A watchedRace is one seeded round in a room of a cluster's first node, with all who watch it on the other nodes.
type watchedRace struct {
	t        *testing.T
	ctx      context.Context
	random   *rand.Rand
	nodes    []*node
	solution struct {
		Width                   int
		Layout, Seed, Challenge string
		Path                    []int
	}
	code, watchCode, screenKey string
	// everyone begins with the racers. Each of the sides lists those who share a board.
	everyone []*tap
	sides    [][]*tap
	racers   int
}

const roomPassword = "fish"

// connect says hello as the page does.
func (w *watchedRace) connect(name string, n *node) *tap {
	conn, _, err := websocket.Dial(w.ctx, n.address+"/ws", nil) //nolint:bodyclose // Dial closes it
	must(0, err)
	w.t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	p := &tap{watchedRace: w, conn: conn, name: name, player: "not yet known", own: facts{}, watched: facts{}}
	p.player = p.ask(&protocol.Hello{Name: name, Language: "en", Ahead: true}).(*protocol.Welcome).Player
	p.watching, w.everyone = len(w.everyone) >= w.racers, append(w.everyone, p)
	return p
}

// arrive has someone join on another node than the room's, and reads every socket up to the tick that tells of
// them. So each has then read all that was sent to it up to one and the same instant.
func (w *watchedRace) arrive(kind string) {
	join := map[string]protocol.Join{
		"player":    {Code: w.code, Role: protocol.Player, Password: roomPassword},
		"spectator": {Code: w.code, Role: protocol.Spectator, Password: roomPassword},
		"overlay":   {Code: w.watchCode, Role: protocol.Spectator, Password: w.screenKey},
	}[kind]
	newcomer := w.connect(fmt.Sprint(kind, " ", len(w.everyone)), w.nodes[1+w.random.IntN(len(w.nodes)-1)])
	newcomer.ask(&join)
	w.everyone[0].ask(&protocol.Ready{Ready: true}) // which sends everyone a snapshot, where a spectator alone brings only a roster
	for _, p := range w.everyone {
		for !slices.ContainsFunc(p.room.Members, func(m protocol.Member) bool { return m.Player == newcomer.player }) {
			p.read()
		}
	}
}

// start opens the room with the default way of watching, and starts a race of four sides or three teams.
func (w *watchedRace) start(game engine.Game, options string, teams bool) {
	puzzle := must(must(game.Variant([]byte(options))).Generate(engine.Seed{byte(w.random.Uint32())}, engine.AnyStart))
	must(0, json.Unmarshal(puzzle.Solution(), &w.solution))
	settings := protocol.Settings{Challenge: puzzle.Challenge(), CountdownMs: new(int64(0)), OnMine: protocol.OnMineOut}
	w.racers = 4
	if teams {
		settings.Play, settings.Teams, w.racers = protocol.PlayTeams, 3, 6
	}
	if w.random.IntN(3) == 0 {
		settings.OnMine = protocol.OnMinePenalty
	}
	host := w.connect("host", w.nodes[0])
	w.code = host.ask(&protocol.Create{Settings: settings}).(*protocol.Room).Code
	w.watchCode = fetch[struct{ Code string }](w.nodes[0], "/api/rooms/"+w.code+"/watch").Code
	host.ask(&protocol.Access{Password: new(roomPassword)})
	w.screenKey = host.ask(&protocol.AskKeys{}).(*protocol.Keys).Screen
	for range w.racers - 1 {
		w.arrive("player")
	}
	w.arrive("spectator")
	w.arrive("overlay")
	host.ask(&protocol.Start{})
	for host.room.Phase != protocol.PhasePlaying {
		host.read()
	}
	w.arrive("player")
	sides := map[int][]*tap{}
	for i, racer := range host.room.Racers {
		if teams {
			i = racer.Team
		}
		sides[i] = append(sides[i], w.everyone[slices.IndexFunc(w.everyone, func(p *tap) bool { return p.player == racer.Player })])
	}
	for _, i := range slices.Sorted(maps.Keys(sides)) {
		w.sides = append(w.sides, sides[i])
	}
}

// choices returns the safe cells that a racer could play next, and the mines.
func (p *tap) choices() (safe, mined []int) {
	s, fresh := p.solution, func(cell int) bool { return !p.own[fact{"touched", cell, ""}] }
	for cell, under := range s.Layout {
		if fresh(cell) && under == '*' {
			mined = append(mined, cell)
		} else if fresh(cell) {
			safe = append(safe, cell)
		}
	}
	if next := slices.IndexFunc(s.Path, fresh); next > 0 {
		safe = s.Path[next : next+1]
		for cell := range s.Width * s.Width {
			x, y := cell%s.Width-s.Path[next-1]%s.Width, cell/s.Width-s.Path[next-1]/s.Width
			if x*x+y*y == 1 && fresh(cell) && cell != safe[0] {
				mined = append(mined, cell)
			}
		}
	}
	return safe, mined
}

// play makes a move on one of the first few of some cells, so that rivals' boards overlap and yet differ.
// It reports whether the racer can go on.
func (p *tap) play(cells []int, mark string) bool {
	if len(cells) == 0 {
		return true
	}
	move := &protocol.Move{Round: 1, N: p.moves + 1, Action: mines.Reveal, Cell: cells[p.random.IntN(min(len(cells), 4))], Mark: mark}
	if p.solution.Path != nil {
		move.Action = maze.Step
	} else if mark != "" {
		move.Action = mines.Mark
	}
	moved := p.ask(move).(*protocol.Moved)
	p.moves = moved.N
	return moved.Status == protocol.Playing && moved.FrozenUntil <= time.Now().UnixMilli()
}

// takeTurn has a racer point, flag and advance, and then perhaps stop.
func (p *tap) takeTurn(mayStop bool) {
	safe, mined := p.choices()
	if p.room.Play == protocol.PlayTeams {
		p.ask(&protocol.Point{Cell: safe[0]})
	}
	if p.solution.Path == nil && !p.play(mined, "flag") {
		return
	}
	for range p.random.IntN(3) {
		if safe, _ = p.choices(); !p.play(safe, "") {
			return
		}
	}
	switch _, mined = p.choices(); {
	case mayStop && p.random.IntN(4) == 0:
		p.play(mined, "")
	case mayStop && p.random.IntN(6) == 0:
		p.ask(&protocol.Resign{})
	}
}

// racing returns those of some racers whom the host's latest snapshot has as still racing.
func (w *watchedRace) racing(racers []*tap) []*tap {
	return slices.DeleteFunc(slices.Clone(racers), func(p *tap) bool {
		return !slices.ContainsFunc(w.everyone[0].room.Racers, func(r protocol.Racer) bool { return r.Player == p.player && r.Status == protocol.Playing })
	})
}

// check holds all that each watcher has ever been sent to what each racer has. Then it waits until the watchers have
// what every racer has uncovered, so that a server which shows them nothing cannot pass.
func (w *watchedRace) check(racing []*tap) {
	for _, p := range w.everyone {
		if slices.Contains(racing, p) {
			continue
		}
		p.checkAgainst(racing)
		for f := range racing[0].own {
			common := f.kind == "uncovered" && !slices.ContainsFunc(racing, func(racer *tap) bool { return !racer.own[f] })
			for common && !p.watched[f] {
				p.read()
				p.checkAgainst(racing)
			}
		}
	}
	for _, side := range w.sides {
		for _, p := range side {
			p.watching = len(w.racing(side)) == 0
		}
	}
}

func (p *tap) checkAgainst(racing []*tap) {
	for _, racer := range racing {
		for f := range p.watched {
			if !racer.own[f] {
				p.t.Fatalf("%s has been sent %+v, and %s, who is racing, has not", p.name, f, racer.name)
			}
		}
	}
}

// run plays turns, after each of which someone new comes to watch. The second side, which is not the host's, finishes in the third turn.
func (w *watchedRace) run() {
	for turn := range 9 {
		for i, side := range w.sides {
			racing := w.racing(side)
			if len(racing) == 0 {
				continue
			}
			p := racing[w.random.IntN(len(racing))]
			if i != 1 || turn != 2 {
				p.takeTurn(turn > 2)
				continue
			}
			for safe, _ := p.choices(); p.play(safe, ""); {
				safe, _ = p.choices()
			}
		}
		w.arrive([]string{"spectator", "player", "overlay"}[turn%3])
		racing := w.racing(w.everyone)
		if turn == 2 && (len(racing) == 0 || len(w.racing(w.sides[1])) > 0) {
			w.t.Fatalf("one side should have finished while others race: %+v", w.everyone[0].room.Racers)
		} else if len(racing) == 0 {
			return
		}
		w.check(racing)
	}
}

func TestWatchersOnOtherNodesAreSentNothingThatARacerLacks(t *testing.T) {
	t.Parallel()
	// A tap answers pings only while it is being read, which on a busy machine may be seldom.
	nodes, seeds := startCluster(t, startNATS(t).url(), "--silence-seconds=600").nodes, uint64(4)
	if *long {
		seeds = 12
	}
	var races sync.WaitGroup // they mostly wait for ticks, so they all run at once
	for seed := range seeds {
		game, options, teams := mines.Game, `{"level":"intermediate"}`, seed%4 >= 2
		if seed%2 == 1 {
			game, options = maze.Game, `{"size":7}`
		}
		races.Go(func() {
			t.Run(fmt.Sprint(game.Name(), " with seed ", seed), func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
				defer cancel()
				w := &watchedRace{t: t, ctx: ctx, random: rand.New(rand.NewPCG(seed, 0)), nodes: nodes}
				w.start(game, options, teams)
				w.run()
			})
		})
	}
	races.Wait()
}
