// Package feed tells the sockets that follow an event of its changes. What many of them see alike is worked out and
// encoded once, and is sent as its difference from what they had.
package feed

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// Config is what a feed is made from.
type Config struct {
	Events interface {
		// Read returns an event as it stands. Its errors are refusals.
		Read(id string) (e *event.Event, version int, err error)
	}
	// Screen takes what the operator has blocked out of a view.
	Screen func(view *protocol.Event, organisers []string)
	// Key returns the key by which a player becomes one of an event's organisers.
	Key        func(id string) string
	Clock      *clock.Clock
	Supervisor *supervise.Supervisor
}

// A Feed is safe for concurrent use.
type Feed struct {
	Config
	mu       sync.Mutex
	channels map[string]*channel
}

// New returns a feed that nobody follows.
func New(config Config) *Feed { return &Feed{Config: config, channels: map[string]*channel{}} }

// A channel is one event's followers.
type channel struct {
	id string
	// These are guarded by the feed's lock. users counts the followers, with those who are on their way in.
	users     int
	timer     *time.Timer
	restUntil time.Time

	// mu is held while messages are queued, which fixes their order.
	mu        sync.Mutex
	followers map[*follower]bool
	// edition is what the followers were last told of, or nil.
	edition *edition
}

type follower struct {
	sink hub.Sink
	// player is "" for someone who follows anonymously.
	player string
	asked  protocol.Follow
	// These are what they were last sent.
	audience audience
	entry    protocol.Entry
}

// Follow queues an event as it stands for a sink, which the caller must flush, and sends its changes until stop is called.
func (f *Feed) Follow(sink hub.Sink, player string, asked protocol.Follow) (stop func(), err error) {
	if asked.Anonymous {
		player = ""
	}
	c, joiner := f.enter(asked.Event), &follower{sink: sink, player: player, asked: asked}
	joined := false
	defer func() {
		if !joined {
			f.leave(c, joiner)
		}
	}()
	if err := f.add(c, joiner); err != nil {
		return nil, err
	}
	joined = true
	return sync.OnceFunc(func() { f.leave(c, joiner) }), nil
}

func (f *Feed) enter(id string) *channel {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.channels[id] == nil {
		f.channels[id] = &channel{id: id, followers: map[*follower]bool{}}
	}
	f.channels[id].users++
	return f.channels[id]
}

// add gives a newcomer the edition that the others have. If the event has changed since, they all hear of that together.
func (f *Feed) add(c *channel, joiner *follower) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.edition == nil {
		e, _, err := f.Events.Read(c.id)
		if err != nil {
			return err
		}
		c.edition = f.newEdition(e, nil)
	}
	c.edition.send(joiner, true)
	c.followers[joiner] = true
	return nil
}

func (f *Feed) leave(c *channel, leaver *follower) {
	c.mu.Lock()
	delete(c.followers, leaver)
	c.mu.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
	if c.users--; c.users == 0 {
		if delete(f.channels, c.id); c.timer != nil {
			c.timer.Stop()
		}
	}
}

// Changed has an event's followers told soon, or with "" those of every event. It does not block.
func (f *Feed) Changed(id string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	channels := []*channel{f.channels[id]}
	if id == "" {
		channels = slices.Collect(maps.Values(f.channels))
	}
	for _, c := range channels {
		if c != nil && c.timer == nil {
			c.timer = f.Supervisor.After(time.Until(c.restUntil), supervise.Work{Kind: supervise.Service, ID: "feed"}, func() { f.push(c) })
		}
	}
}

// restFor is the least time between two pushes. A large event's are dearer, and come about three times a second.
func restFor(e *event.Event) time.Duration {
	return 50*time.Millisecond + time.Duration(len(e.Entrants))*time.Millisecond/2
}

func (f *Feed) push(c *channel) {
	var told []hub.Sink
	defer func() { hub.Flush(told) }()
	c.mu.Lock()
	defer c.mu.Unlock()
	f.mu.Lock()
	c.timer = nil // before the event is read, so that no later change is missed
	f.mu.Unlock()
	e, _, err := f.Events.Read(c.id)
	if err == nil && !f.Supervisor.Do(supervise.Work{Kind: supervise.Event, ID: c.id}, func() { told = f.publish(c, e) }) {
		err = protocol.Errorf(protocol.Internal, "this event cannot be shown: the server's operator can see why")
	}
	if err != nil {
		told = c.end(err)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	c.restUntil = time.Now().Add(restFor(e))
}

// publish needs the channel's lock, and returns the sinks that have been sent something.
func (f *Feed) publish(c *channel, e *event.Event) (told []hub.Sink) {
	c.edition = f.newEdition(e, c.edition)
	defer func() { c.edition.last = nil }() // or the editions would form a chain that could never be collected
	for follower := range c.followers {
		if c.edition.send(follower, false) {
			told = append(told, follower.sink)
		}
	}
	return told
}

// end tells the followers why they will hear no more. It needs the channel's lock.
func (c *channel) end(err error) (told []hub.Sink) {
	news := &protocol.EventNews{}
	news.Head.ID = c.id
	news.Error, _ = errors.AsType[*protocol.Error](err)
	encoded := hub.Encode(news)
	for follower := range c.followers {
		follower.sink.Send(encoded, 1)
		told = append(told, follower.sink)
	}
	clear(c.followers)
	c.edition = nil
	return told
}
