// Floor is the least that a server on this bridge can do for a race, for the
// benchmark to compare with. It answers every frame at once, and every 100 ms
// it sends each member of a room one frame. It reads no JSON and keeps no game:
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
	"math/bits"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/bridge"
)

const tick = 100 * time.Millisecond

// The usual lengths of Flagrace's messages in an Expert race.
const (
	replyBytes = 205
	// movedBytes is for each racer who has moved since the last tick, and goes to spectators.
	movedBytes = 185
	// progressBytes is for each racer, and goes to everyone.
	progressBytes = 110
)

// mostRacers is Flagrace's limit, and the bits in a word.
const mostRacers = 64

var filler = bytes.Repeat([]byte("x"), mostRacers*(movedBytes+progressBytes))

type room struct {
	// moved has a bit for each racer who has moved since the last tick.
	moved atomic.Uint64

	mu                 sync.Mutex
	racers, spectators []*member
}

// join returns the member's bit in moved.
func (r *room) join(ws *member, spectator bool) uint64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if spectator || len(r.racers) == mostRacers {
		r.spectators = append(r.spectators, ws)
		return 0
	}
	r.racers = append(r.racers, ws)
	return 1 << (len(r.racers) - 1)
}

// broadcast runs as long as the process, which serves one measurement.
func (r *room) broadcast() {
	for range time.Tick(tick) {
		movers := bits.OnesCount64(r.moved.Swap(0))
		if movers == 0 {
			continue
		}
		r.mu.Lock()
		racers, spectators := r.racers, r.spectators
		r.mu.Unlock()
		progress := len(racers) * progressBytes
		for _, ws := range racers {
			send(ws, filler[:progress])
		}
		for _, ws := range spectators {
			send(ws, filler[:progress+movers*movedBytes])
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
	_ = ws.Send(frame) // its reader notices a failure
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
	bit := r.join(ws, spectator)
	echo(ws, func() { r.moved.Or(bit) })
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
