package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/protocol"
)

// visitTimeout ends a scenario whose visitors wait for something that never comes.
const visitTimeout = 10 * time.Minute

// fewAtOnce is how many visitors connect, or enter an event, at any moment.
const fewAtOnce = 16

// A visitor is one player with a socket, who does what the page would. One goroutine at a time may use it.
type visitor struct {
	caller
	socket *load.Socket
	// inbox is filled by a goroutine of its own, so that pings are answered and arrivals are timed whatever the visitor is doing.
	// It is closed once failure says why the socket has ended.
	inbox   chan arrival
	failure error
	// watching has it decode a followed event's news, which costs more than the server spends on sending it.
	watching atomic.Bool
	received atomic.Int64
	// refusals counts the requests that it was told to make again later.
	refusals int

	// The rest is what the messages that have been taken from the inbox say. heardAt is when the last of them came.
	heardAt  time.Time
	reply    protocol.Message
	calls    []protocol.Call
	room     protocol.Room
	endedAt  time.Time
	own      *protocol.Pairing
	followed protocol.Followed
}

type arrival struct {
	protocol.Received
	at time.Time
}

// visit connects as a new player, whose socket lasts until it is closed or ctx is done.
func visit(ctx context.Context, from caller) *visitor {
	socket := must(load.Dial(ctx, from.http, from.address+"/ws", nil, func(*load.Socket) error { return nil }))
	context.AfterFunc(ctx, socket.Close)
	v := &visitor{caller: from, socket: socket, inbox: make(chan arrival, 256)}
	go func() {
		v.failure = attempt(func() { v.listen(ctx) })
		close(v.inbox)
	}()
	v.ask(ctx, &protocol.Hello{Name: "Load", Ahead: true})
	return v
}

// visitAll connects that many visitors, a few at a time.
func visitAll(ctx context.Context, count int, from func(i int) caller) []*visitor {
	visitors := make([]*visitor, count)
	inParallel(ctx, count, fewAtOnce, func(_ context.Context, i int) {
		visitors[i] = visit(ctx, from(i)) // the task's own context ends too soon for a socket
	})
	return visitors
}

// listen fills the inbox until the socket fails or ctx is done.
func (v *visitor) listen(ctx context.Context) {
	for {
		frame := must(v.socket.Receive())
		at, skipped := time.Now(), "event"
		if v.received.Add(int64(len(frame))); v.watching.Load() {
			skipped = ""
		}
		for _, message := range must(decodeExcept(frame, skipped)) {
			select {
			case v.inbox <- arrival{message, at}:
			case <-ctx.Done():
				check(ctx.Err())
			}
		}
	}
}

// until takes messages until a condition holds. what names it for an error.
func (v *visitor) until(ctx context.Context, what string, holds func() bool) {
	for !holds() {
		select {
		case next, open := <-v.inbox:
			if !open {
				failf("waiting for %s: %w", what, v.failure)
			}
			v.take(next)
		case <-ctx.Done():
			failf("waiting for %s: %w", what, ctx.Err())
		}
	}
}

func (v *visitor) take(next arrival) {
	if v.heardAt = next.at; next.Re != nil {
		v.reply = next.Message
	}
	v.followed.Take(next.Message)
	switch message := next.Message.(type) {
	case *protocol.Welcome:
		v.token = message.Token
	case *protocol.Called:
		v.calls = message.Calls
	case *protocol.Entry:
		v.own = message.Own
	case *protocol.Room:
		v.room = *message
	case *protocol.Started:
		v.room.Phase, v.room.Started = protocol.PhasePlaying, *message
	case *protocol.Ended:
		v.room.Phase, v.endedAt = protocol.PhaseEnded, next.at
	}
}

// ask waits for a request's reply, and asks again for as long as a limit refuses it.
func (v *visitor) ask(ctx context.Context, request protocol.Request) {
	for {
		v.reply = nil
		check(v.socket.Tell(request))
		v.until(ctx, "a reply", func() bool { return v.reply != nil })
		refusal, refused := v.reply.(*protocol.Error)
		if !refused {
			return
		} else if refusal.Code != protocol.RateLimited && refusal.Code != protocol.ServerFull {
			failf("%T was refused: %w", request, refusal)
		}
		v.refusals++
		step(refusal.Error(), func() { sleep(ctx, time.Second) })
	}
}

// request is [visitor.ask] over HTTP. A body that is not nil is sent as JSON.
func (v *visitor) request(ctx context.Context, method, path string, body any, to io.Writer) {
	var raw []byte
	if body != nil {
		raw = must(json.Marshal(body))
	}
	for {
		wait := v.try(ctx, method, path, raw, to)
		if wait == 0 {
			return
		}
		v.refusals++
		sleep(ctx, wait)
	}
}

// decodeExcept is [protocol.DecodeFrame], but spends no time on the messages of one type.
// It relies on the server putting the type first, and on no inner object doing so.
func decodeExcept(frame []byte, skipped string) (all []protocol.Received, err error) {
	const opening = `{"type":"`
	for message := range bytes.SplitSeq(frame, []byte(opening)) {
		if kind, _, ok := bytes.Cut(message, []byte(`"`)); ok && string(kind) != skipped {
			one, unreadable := protocol.DecodeFrame(append([]byte(opening), bytes.TrimRight(message, ",]")...))
			all, err = append(all, one...), cmp.Or(err, unreadable)
		}
	}
	return all, err
}
