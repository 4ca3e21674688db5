// Floor is the least that a server on this bridge can do for a race, for the
// benchmark to compare with. It answers every frame at once, and every 200 ms
// it sends each spectator of a room one frame. It decodes nothing and keeps no game:
// its frames are filler, as long as Flagrace's.
//
// A socket is /ws for echoes alone, /ws?room=NAME for a racer, or
// /ws?room=NAME&spectator=1.
package main

import (
	"bytes"
	"context"
	"flag"
	"log"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/bridge"
)

const tick = 200 * time.Millisecond

// The usual lengths of Flagrace's packed messages in an Expert race: a reply with the progress that rides on it, and a watched move with its share of that.
const replyBytes, movedBytes = 30, 10

var filler = bytes.Repeat([]byte("x"), 16<<10)

type room struct {
	// moves counts those since the last tick.
	moves atomic.Int64

	mu         sync.Mutex
	spectators []*member
}

// broadcast runs as long as the process, which serves one measurement.
func (r *room) broadcast() {
	for range time.Tick(tick) {
		news := filler[:min(int(r.moves.Swap(0))*movedBytes, len(filler))]
		r.mu.Lock()
		spectators := r.spectators
		r.mu.Unlock()
		for i := 0; i < len(spectators) && len(news) > 0; i++ {
			send(spectators[i], news)
		}
	}
}

// A member is written to as Flagrace's are: one system call a frame, which never blocks.
type member struct {
	*bridge.Socket
	mu sync.Mutex
}

func send(ws *member, frame []byte) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	whole := bridge.NewFrame()
	whole.Write(frame)
	_ = ws.Send(websocket.MessageBinary, whole) // its reader notices a failure
}

// reply differs from a broadcast in its first byte.
var reply = append([]byte("r"), filler[:replyBytes-1]...)

func echo(ws *member, moved func()) {
	defer func() { _ = ws.CloseNow() }()
	for {
		if _, _, err := ws.Read(context.Background()); err != nil {
			return
		}
		moved()
		send(ws, reply)
	}
}

var rooms sync.Map

func serve(ws *member, name string, spectator bool) {
	if name == "" {
		echo(ws, func() {})
		return
	}
	found, known := rooms.LoadOrStore(name, &room{})
	r := found.(*room)
	if !known {
		go r.broadcast()
	}
	if spectator {
		r.mu.Lock()
		r.spectators = append(r.spectators, ws)
		r.mu.Unlock()
	}
	echo(ws, func() { r.moves.Add(1) })
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "`host:port` to listen on")
	flag.Parse()
	app := fiber.New(fiber.Config{Immutable: true, DisableStartupMessage: true})
	app.Server().KeepHijackedConns = true
	app.Get("/healthz", func(c *fiber.Ctx) error { return c.SendStatus(fiber.StatusOK) })
	app.Get("/ws", func(c *fiber.Ctx) error {
		name, spectator := c.Query("room"), c.QueryBool("spectator")
		bridge.Upgrade(c, nil, func(do func()) { go do() }, func(ws *bridge.Socket) { serve(&member{Socket: ws}, name, spectator) })
		return nil
	})
	log.Fatal(app.Listen(*addr))
}
