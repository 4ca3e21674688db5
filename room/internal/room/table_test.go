package room

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

var games = engine.Games{mines.Game, maze.Game}

// A table does for one room what the hub does, with a clock that tests move and
// guests who know only what they are sent.
type table struct {
	testing.TB
	room   *Room
	now    int64
	wakeAt int64
	closed bool
	seed   engine.Seed
	guests map[string]*guest
	conns  []*guest // by Conn-1
	lastID int64
	setup  Setup
	// seen, if set, goes with every move.
	seen *int
	// ahead has those who ask for faces to be sent ahead.
	ahead map[string]bool
	// spec, if set, is that of the room that create makes.
	spec *Spec
	// reply is the one to the latest request.
	reply   protocol.Message
	saved   []*protocol.Result
	checked int
	reports []*Scoresheet
	// slow holds back jobs and saves until finish is called.
	slow, diskFull bool
	backlog        []func()
	pages          [][]byte
	// inspect, if set, sees every frame as it is sent.
	inspect func(to *guest, frame []byte)
}

type guest struct {
	name     string
	conn     Conn
	wire     []string
	picture  *protocol.Room
	ended    []*protocol.Ended
	unpacker protocol.Unpacker
}

func newTable(t testing.TB) *table {
	return &table{TB: t, now: 1_000_000, seed: engine.Seed{1}, guests: map[string]*guest{}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](raw []byte) (value T) {
	if err := json.Unmarshal(raw, &value); err != nil {
		panic(fmt.Errorf("%s: %w", raw, err))
	}
	return value
}

func encode(value any) json.RawMessage { return must(json.Marshal(value)) }

// connect gives a guest a new connection, without closing any that they have.
func (tb *table) connect(name string) *guest {
	g := &guest{name: name, conn: Conn(len(tb.conns) + 1)}
	tb.guests[name], tb.conns = g, append(tb.conns, g)
	return g
}

func (tb *table) guest(name string) *guest {
	if g := tb.guests[name]; g != nil {
		return g
	}
	return tb.connect(name)
}

func (tb *table) send(name string, body protocol.Request) {
	tb.Helper()
	if create, ok := body.(*protocol.Create); ok {
		var err *protocol.Error
		if tb.room, err = New("CODE", games, *cmp.Or(tb.spec, new(SpecFor(create))), create.Settings, tb.setup); err != nil {
			tb.reply = err
			return
		}
	}
	tb.lastID++
	tb.reply = nil
	tb.apply(Request{Sender: Sender{Conn: tb.guest(name).conn, ID: new(tb.lastID)}, Player: name, Name: strings.TrimRight(name, "0123456789"), Alias: "Otter", Bot: strings.HasPrefix(name, "bot"), Ahead: tb.ahead[name], Body: body, Setup: tb.setup})
	if refusal, _ := tb.reply.(*protocol.Error); refusal != nil && refusal.Code == protocol.Waiting {
		tb.apply(Knock{Player: name, Name: name, Alias: "Otter"})
	}
	if tb.reply == nil && !tb.slow {
		tb.Fatalf("%T from %s got no reply", body, name)
	}
}

// book makes a duel's room or a heat's for ada and lin, or a try's for ada.
func (tb *table) book(kind string, settings protocol.Settings) {
	spec := map[string]Spec{"duel": Duel, "heat": Heat, "try": Try}[kind]
	order := Order{ID: "id", Guests: []protocol.Guest{{Player: "ada", Name: "Ada"}, {Player: "lin", Name: "Lin"}}[:min(spec.Seats, 2)]}
	if spec.Duel {
		order.Until, settings.Series = tb.now+10*second, &protocol.Series{Wins: 2, BreakMs: new(4 * second)}
	} else {
		order.Challenge, order.Seal, settings.Game, settings.Challenge = smallChallenge, "seal", "mines", ""
		settings.Puzzle = must(games.Challenge(smallChallenge, nil)).Variant.Options()
	}
	var refusal *protocol.Error
	if tb.room, refusal = New("CODE", games, spec, settings, Setup{}); refusal != nil {
		tb.Fatal(refusal)
	}
	tb.room.Book(order)
	tb.apply(order)
	tb.write()
}

func (tb *table) drop(name string) {
	tb.apply(Drop{Conn: tb.guest(name).conn})
	delete(tb.guests, name)
}

func (tb *table) erase(name string) {
	tb.lastID++
	tb.apply(Erase{Player: name, Alias: fmt.Sprint("alias", tb.lastID)})
	if delete(tb.guests, name); !tb.closed {
		tb.write()
	}
}

func (tb *table) apply(command Command) {
	tb.Helper()
	batch := tb.room.Apply(tb.now, command)
	if tb.wakeAt, tb.closed = batch.WakeAt, batch.Closed; tb.wakeAt != 0 && tb.wakeAt <= tb.now && !tb.closed {
		tb.Fatalf("the room asks to be woken at %d, and it is %d", tb.wakeAt, tb.now)
	}
	for _, send := range batch.Sends {
		tb.checkPacked(send)
		for _, message := range send.Messages {
			frame := must(protocol.AppendReply(nil, send.Re, nil, message))
			if send.Re != nil && *send.Re == tb.lastID {
				if tb.reply != nil {
					tb.Fatalf("a second reply: %s", frame)
				}
				tb.reply = message
			}
			for _, conn := range cmp.Or(send.Crowd, &Crowd{[]Conn{send.To}}).Conns {
				if tb.conns[conn-1].receive(frame); tb.inspect != nil {
					tb.inspect(tb.conns[conn-1], frame)
				}
			}
		}
	}
	if batch.Sync {
		tb.write()
	}
	for _, job := range batch.Jobs {
		tb.backlog = append(tb.backlog, func() { tb.apply(job(tb.newSeed)) })
	}
	if result := batch.Save; result != nil {
		tb.backlog = append(tb.backlog, func() {
			tb.write()
			tb.saved = append(tb.saved, result)
			tb.apply(Saved{Round: result.Round, Result: fmt.Sprint("result-", len(tb.saved)), OK: !tb.diskFull})
		})
	}
	if batch.Scoresheet {
		tb.backlog = append(tb.backlog, func() {
			if scoresheet := tb.room.Scoresheet(); scoresheet != nil {
				tb.reports = append(tb.reports, scoresheet)
				tb.apply(Receipt{Number: scoresheet.Number, Event: "kept"})
			}
		})
	}
	if !tb.slow {
		tb.finish()
	}
}

// checkPacked holds all that any test has a room send to this: each connection reads the same from the packed form as from JSON.
func (tb *table) checkPacked(send Send) {
	if _, timed := tb.TB.(*testing.B); timed {
		return
	}
	asJSON := func(re *int64, m protocol.Message) []byte { return must(protocol.AppendReply(nil, re, nil, m)) }
	frame := protocol.AppendPacked(nil, send.Re, send.Messages, func(some []protocol.Message) (records []byte) {
		for _, m := range some {
			switch m.(type) {
			case *protocol.Moved, *protocol.Progress:
				tb.Fatalf("%s was not packed", asJSON(nil, m))
			}
			object := asJSON(send.Re, m)
			records = append(binary.AppendUvarint(append(records, 0), uint64(len(object))), object...) // deflating it would only take time
		}
		return records
	})
	for _, conn := range cmp.Or(send.Crowd, &Crowd{[]Conn{send.To}}).Conns {
		for i, got := range must(tb.conns[conn-1].unpacker.Read(frame, true)) {
			switch want := send.Messages[i]; want.(type) {
			case *protocol.Moved, *protocol.Progress:
				if got, want := asJSON(got.Re, got.Message), asJSON(send.Re, want); !bytes.Equal(got, want) {
					tb.Fatalf("%s unpacked %s, not %s", tb.conns[conn-1].name, got, want)
				}
			}
		}
	}
}

func (tb *table) write() {
	page, whole := tb.room.Page(tb.now)
	if page == nil {
		return
	}
	if tb.diskFull {
		tb.room.Rewrite()
		return
	}
	if tb.room.Written(); whole {
		tb.pages = nil
	}
	tb.pages = append(tb.pages, page)
}

// crash loses all that has not been written, and every connection.
func (tb *table) crash(outage int64) {
	tb.Helper()
	restored, err := Restore("CODE", games, tb.pages)
	if err != nil {
		tb.Fatal(err)
	}
	tb.room, tb.now, tb.backlog, tb.guests = restored, tb.now+outage, nil, map[string]*guest{}
	tb.apply(Restarted{})
}

func (tb *table) finish() {
	for len(tb.backlog) > 0 {
		next := tb.backlog[0]
		tb.backlog = tb.backlog[1:]
		next()
	}
}

func (tb *table) newSeed() engine.Seed {
	defer func() { tb.seed = tb.seed.Next() }()
	return tb.seed
}

// wait wakes the room only when it has asked to be.
func (tb *table) wait(ms int64) {
	until := tb.now + ms
	for !tb.closed && tb.wakeAt != 0 && tb.wakeAt <= until {
		tb.now = tb.wakeAt
		tb.apply(Wake{})
	}
	tb.now = until
}

func (tb *table) move(name string, move engine.Move) {
	tb.Helper()
	picture := tb.guest(name).picture
	tb.send(name, &protocol.Move{Round: picture.Round, N: picture.Boards[name].N + 1, Action: move.Action, Cell: move.Cell, Mark: move.Mark, Seen: tb.seen})
}

// choices lists the moves that would open a safe cell, and those that would hit a mine.
func (tb *table) choices(name string) (safe, deadly []engine.Move) {
	ro, view := tb.room.judge.round, tb.guest(name).picture.Boards[name].View
	if ro.Puzzle == nil {
		return []engine.Move{{Action: mines.Reveal}}, nil
	}
	if ro.rules.settings.Game == "maze" {
		solution, view := decode[maze.Solution](ro.Puzzle.Solution()), decode[maze.View](view)
		here := view.Walked[len(view.Walked)-1]
		for cell := range solution.Grid {
			dx, dy := cell%view.Width-here%view.Width, cell/view.Width-here/view.Width
			if step := (engine.Move{Action: maze.Step, Cell: cell}); slices.Index(solution.Path, cell) == len(view.Walked) {
				safe = append(safe, step)
			} else if dx*dx+dy*dy == 1 && !slices.Contains(view.Walked, cell) {
				deadly = append(deadly, step)
			}
		}
		return safe, deadly
	}
	layout := decode[mines.Solution](ro.Puzzle.Solution()).Layout
	for cell, face := range decode[mines.View](view).Faces {
		if reveal := (engine.Move{Action: mines.Reveal, Cell: cell}); face == '#' && layout[cell] == '*' {
			deadly = append(deadly, reveal)
		} else if face == '#' {
			safe = append(safe, reveal)
		}
	}
	return safe, deadly
}

// receive keeps the guest's picture as any client would.
func (g *guest) receive(frame []byte) {
	g.wire = append(g.wire, string(frame))
	switch m := must(protocol.DecodeFrame(frame))[0].Message.(type) {
	case *protocol.Room:
		g.picture = m
	case *protocol.Started:
		g.picture.Started, g.picture.Phase, g.picture.Ended, g.picture.Challenged = *m, protocol.PhasePlaying, nil, false
		for i := range g.picture.Members {
			g.picture.Members[i].Ready = false
		}
	case *protocol.Moved:
		if board, seen := g.picture.Boards[m.Player]; seen {
			if m.Last != nil {
				board.Last = m.Last
			}
			g.picture.Boards[m.Player] = protocol.Board{
				Last: board.Last, Status: m.Status, N: m.N, Progress: m.Progress, FrozenUntil: m.FrozenUntil, Lives: m.Lives, Seen: m.Seen, View: applyChange(g.picture.Game, board.View, m.Change),
			}
		} else {
			panic(fmt.Sprintf("%s was sent a move on a board that they do not have: %s", g.name, frame))
		}
	case *protocol.Progress:
		g.picture.StartsAt, g.picture.EndsAt = m.StartsAt, m.EndsAt
		for i, racer := range m.Racers {
			racer.Name, racer.Seat, racer.Team = g.picture.Racers[i].Name, g.picture.Racers[i].Seat, g.picture.Racers[i].Team
			g.picture.Racers[i] = racer
		}
	case *protocol.Roster:
		g.picture.Roster = *m
	case *protocol.Said:
		g.picture.Chat = inOrder(g.picture.Chat, slices.DeleteFunc(m.Lines, func(line protocol.Line) bool { return slices.Contains(g.picture.Chat, line) }))
	case *protocol.Crowd:
		g.picture.Spectators = m.Spectators
	case *protocol.Ended:
		g.ended = append(g.ended, m)
	}
}

func applyChange(game string, rawView, rawChange json.RawMessage) json.RawMessage {
	switch {
	case rawChange == nil:
		return rawView
	case game == "maze":
		view := decode[maze.View](rawView)
		view.Apply(decode[maze.Change](rawChange))
		return encode(view)
	}
	view := decode[minesView](rawView)
	if view.Apply(decode[mines.Change](rawChange)); view.Ahead != nil {
		known := mines.View{Faces: strings.Repeat("#", len(view.Faces))}
		known.Apply(*view.Ahead)
		known.Apply(decode[struct{ Ahead mines.Change }](rawChange).Ahead)
		view.Ahead = &mines.Change{Cells: []int{}}
		for cell, face := range known.Faces {
			if face != '#' && strings.ContainsAny(view.Faces[cell:cell+1], "#F?") {
				view.Ahead.Cells, view.Ahead.Faces = append(view.Ahead.Cells, cell), view.Ahead.Faces+string(face)
			}
		}
	}
	return encode(view)
}

type minesView struct {
	mines.View
	Ahead *mines.Change `json:"ahead,omitempty"`
}
