package hub

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A runner is one room's lock, timer and connections. It has no goroutine:
// whoever has a command applies it, and nothing done under the lock blocks.
type runner struct {
	hub  *Hub
	code string
	// formerCode is the code during a restored room's first command, for a result that format 2 may have stored already.
	formerCode string
	// release gives the room's place in the quota back.
	release func()

	// recording is held while a scoresheet is being stored, and is taken before mu.
	recording sync.Mutex

	mu sync.Mutex
	// booked says that the room has had an order here, so that its code may be asked for again.
	booked bool
	// contested says that another node may be making a room for the same booking. The first to reach
	// the journal keeps its room, and nobody is let in before that is known.
	contested bool
	// room is nil once it has stopped running here, and gone then says why.
	room    *room.Room
	gone    *protocol.Error
	seats   map[room.Conn]*Visitor
	crowd   crowd
	timer   *time.Timer
	wakeAt  int64
	listing protocol.Listing
	// stamp is the room's as of its entry among the live games.
	stamp room.Stamp
	// meeting says who may meet in a quick race that can take another stranger, and is otherwise empty.
	meeting string
	// payer is who last asked for slow work, and so pays for rounds that start by themselves.
	payer quota.Job
	// stalled is how much of the hub's stalls the room has been told of.
	stalled int64
	paging
	// playing lasts from the room's first bot until the room stops.
	playing  context.Context
	stopBots context.CancelFunc
}

// An outcome is what a command leaves to be done outside the lock.
type outcome struct {
	// unflushed are the sinks, but for the sender's, that have been sent something.
	unflushed []Sink
	// sync is the write that the sender and the jobs wait for, or nil.
	sync   *write
	jobs   []room.Job
	payer  quota.Job
	seated bool
	// gone says that the room was not there to answer.
	gone *protocol.Error
}

// run applies a command, which is on behalf of a visitor unless from is nil.
func (r *runner) run(from *Visitor, command room.Command) outcome {
	return r.finish(from, r.apply(from, command))
}

func (r *runner) apply(from *Visitor, command room.Command) (result outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room == nil {
		return outcome{gone: r.gone}
	}
	if r.guard(func() { result = r.carryOut(from, command) }); r.gone == errSetAside {
		return outcome{gone: r.gone}
	}
	return result
}

// inlineFlushes is how many other sockets a sender writes to before reading their next request.
const inlineFlushes = 16

// finish writes to the sockets, waits for the disk and does the slow work.
func (r *runner) finish(from *Visitor, result outcome) outcome {
	if from != nil {
		from.sink.Flush()
	}
	if from != nil && len(result.unflushed) > inlineFlushes {
		FlushInBackground(r.hub.Supervisor, result.unflushed)
	} else {
		Flush(result.unflushed)
	}
	if result.sync != nil {
		result.gone = r.await(from, result.sync)
	}
	for _, job := range result.jobs {
		answer := r.do(job, result.payer)
		if answer == nil {
			return outcome{gone: errSetAside}
		}
		next := r.run(from, answer)
		result.seated, result.gone = next.seated, next.gone
	}
	return result
}

// do runs a job. One that panics ends its room and returns nil.
func (r *runner) do(job room.Job, payer quota.Job) (answer room.Command) {
	r.guardUnlocked(func() { r.hub.Quota.Run(r.hub.life, payer, func() { answer = job(engine.NewSeed) }) })
	return answer
}

func (r *runner) carryOut(from *Visitor, command room.Command) (result outcome) {
	now := r.hub.Clock.Millis()
	r.noteStalls(now)
	batch := r.room.Apply(now, command)
	if batch.Sync && !batch.Closed {
		if result.sync = r.soon(); from != nil {
			from.gateClosed = true
			r.disperse()
		}
	}
	if from != nil {
		if result.seated = r.room.Seated(from.conn); result.seated {
			r.seats[from.conn] = from
		}
	}
	result.unflushed = r.deliver(from, batch.Sends)
	for _, evicted := range batch.Evicted {
		if v := r.seats[evicted.Conn]; v != nil {
			v.release()
			v.sink.Close(evicted.Code, evicted.Reason)
			delete(r.seats, evicted.Conn)
		}
	}
	for _, seat := range batch.Bots {
		r.startBot(from, seat)
	}
	r.publish()
	if from != nil {
		if !result.seated {
			delete(r.seats, from.conn)
		}
		if len(batch.Jobs) > 0 {
			r.payer = from.payer()
		}
	}
	if batch.Save != nil {
		r.save(batch.Save)
	}
	if batch.Scoresheet {
		r.sendScoresheet()
	}
	if batch.Closed {
		r.close()
	} else {
		r.watch()
		r.wake(batch.WakeAt, command)
	}
	result.jobs, result.payer = batch.Jobs, r.payer
	return result
}

// wake sets the timer after a command. The clock may be a little behind a timer that has
// run. The room then asks for the same instant again, and the timer must be set again.
func (r *runner) wake(at int64, after room.Command) {
	if _, rang := after.(room.Wake); at == r.wakeAt && !rang {
		return
	}
	r.wakeAt = at
	switch wait := time.UnixMilli(at).Sub(r.hub.Clock.Now()); {
	case at == 0:
		r.timer.Stop()
	case r.timer == nil:
		r.timer = r.hub.Supervisor.After(wait, roomsService, func() { r.run(nil, room.Wake{}) })
	default:
		r.timer.Reset(wait)
	}
}

func (r *runner) refuses(who Identity, join *protocol.Join) (refusal *protocol.Error) {
	gone := r.look(func() {
		switch {
		case r.contested:
			refusal = ErrCutOff
		case who.Guessing && !r.room.Knows(who.Player):
			refusal = quota.ErrGuessing
		case r.room.IsShutTo(who.Group, who.Player, join):
			refusal = room.ErrMembersOnly
		case who.WatchCode != "" && r.room.Hides(strings.Fields(who.Groups)):
			refusal = room.ErrNotShown
		case who.WatchCode != "" && r.room.Plays(who.Player):
			refusal = &protocol.Error{Code: protocol.NotAllowed, Reason: "seated", Message: "you have a player's seat in this room: watch it as someone else"}
		default:
			if refusal = r.room.Refuses(r.hub.Clock.Millis(), who.Player, join); refusal != nil && refusal.Code == protocol.Waiting {
				refusal.Name = r.room.NameFor(who.Name, who.Alias)
			}
		}
	})
	return cmp.Or(gone, refusal)
}

func (r *runner) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hangUp(CloseMoved, Moving)
	r.stop(ErrCutOff)
}

// The rest of this file needs the lock to be held.

func (r *runner) hangUp(code int, reason string) {
	for _, v := range r.seats {
		v.sink.Close(code, reason)
	}
}

// close ends the room for good.
func (r *runner) close() {
	if r.room != nil {
		r.stop(NoSuchRoom(r.code))
		r.erase()
	}
}

// stop ends the room in this process, and leaves its journal.
func (r *runner) stop(why *protocol.Error) {
	if r.room == nil {
		return
	}
	if r.timer != nil {
		r.timer.Stop()
	}
	if r.stopBots != nil {
		r.stopBots()
	}
	r.disperse()
	r.room, r.seats, r.gone = nil, nil, why
	r.hub.forget(r)
}
