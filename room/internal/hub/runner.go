package hub

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// saveTimeout is how long players wait for a stuck disk before they are told
// that their result was not saved.
const saveTimeout = 10 * time.Second

// A runner is one room's lock, timer and connections. It has no goroutine:
// whoever has a command applies it, and nothing done under the lock blocks.
type runner struct {
	hub  *Hub
	code string

	mu sync.Mutex
	// room is nil once it has closed.
	room    *room.Room
	sinks   map[room.Conn]Sink
	timer   *time.Timer
	wakeAt  int64
	listing protocol.Listing
}

// An outcome is what a command leaves for the visitor who sent it.
type outcome struct {
	jobs   []room.Job
	seated bool
	// closed says that the room was gone, so the command got no answer.
	closed bool
}

// run applies a command, which is on behalf of a visitor unless from is nil, and
// does the slow work that follows from it outside the lock.
func (r *runner) run(from *Visitor, command room.Command) outcome {
	result := r.apply(from, command)
	for _, job := range result.jobs {
		result.seated = r.run(from, job(engine.NewSeed)).seated
	}
	return result
}

func (r *runner) apply(from *Visitor, command room.Command) (result outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room == nil {
		return outcome{closed: true}
	}
	defer r.survivePanic()
	if from != nil {
		r.sinks[from.conn] = from.sink
	}
	batch := r.room.Apply(time.Now().UnixMilli(), command)
	r.deliver(batch.Sends)
	for _, evicted := range batch.Evicted {
		if sink := r.sinks[evicted.Conn]; sink != nil {
			sink.Close(evicted.Code, evicted.Reason)
			delete(r.sinks, evicted.Conn)
		}
	}
	if batch.Bot != nil {
		r.hub.startBot(r.code, *batch.Bot)
	}
	r.publish()
	if from != nil {
		if result.seated = r.room.Seated(from.conn); !result.seated {
			delete(r.sinks, from.conn)
		}
	}
	if batch.Save != nil {
		r.hub.saves.Go(func() { r.save(batch.Save) })
	}
	if batch.Closed {
		r.close()
	} else {
		r.wake(batch.WakeAt)
	}
	result.jobs = batch.Jobs
	return result
}

// survivePanic keeps a bug in one room from ending all the others.
func (r *runner) survivePanic() {
	cause := recover()
	if cause == nil {
		return
	}
	r.hub.log.Error("a room failed and was closed", "panic", cause, "stack", string(debug.Stack()))
	const internalError = 1011
	for _, sink := range r.sinks {
		sink.Close(internalError, "the room failed")
	}
	r.close()
}

func (r *runner) deliver(sends []room.Send) {
	// Racers who are done each get their own mix of the same messages.
	encoded := map[protocol.Message][]byte{}
	for _, send := range sends {
		var objects []byte
		for i, message := range send.Messages {
			object := encoded[message]
			if object == nil || send.Re != nil {
				object = Encode(send.Re, message)
			}
			if send.Re == nil {
				encoded[message] = object
			}
			if i > 0 {
				objects = append(objects, ',')
			}
			objects = append(objects, object...)
		}
		for _, conn := range send.To {
			if sink := r.sinks[conn]; sink != nil {
				sink.Send(objects, len(send.Messages))
			}
		}
	}
}

// Encode returns a message as one JSON object.
func Encode(re *int64, message protocol.Message) []byte {
	object, err := protocol.AppendMessage(nil, re, message)
	if err != nil {
		panic(err) // only a game that writes broken JSON gets here
	}
	return object
}

func (r *runner) wake(at int64) {
	if at == r.wakeAt {
		return
	}
	r.wakeAt = at
	switch wait := time.Until(time.UnixMilli(at)); {
	case at == 0:
		r.timer.Stop()
	case r.timer == nil:
		r.timer = time.AfterFunc(wait, r.ring)
	default:
		r.timer.Reset(wait)
	}
}

func (r *runner) ring() {
	// If the wall clock has been set back, the room asks for the same instant
	// again, and the timer must then be set again.
	r.mu.Lock()
	r.wakeAt = -1
	r.mu.Unlock()
	r.run(nil, room.Wake{})
}

func (r *runner) save(result *protocol.Result) {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	result.Result, result.Saved = uuid.Must(uuid.NewV7()).String(), true
	err := r.hub.store.Save(ctx, result)
	if err != nil {
		r.hub.log.Error("a result was not saved", "result", result.Result, "error", err)
	}
	r.run(nil, room.Saved{Round: result.Round, Result: result.Result, OK: err == nil})
}

func (r *runner) refuses(player string, join *protocol.Join) *protocol.Error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room == nil {
		return noSuchRoom(r.code)
	}
	return r.room.Refuses(time.Now().UnixMilli(), player, join)
}

func (r *runner) shut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.close()
}

// close needs the lock to be held.
func (r *runner) close() {
	if r.room == nil {
		return
	}
	if r.timer != nil {
		r.timer.Stop()
	}
	r.room, r.sinks = nil, nil
	r.hub.forget(r)
}
