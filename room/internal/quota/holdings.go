package quota

import (
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// A Holding is something of which only so many may exist at once, in all and for one address.
type Holding int

// The holdings.
const (
	Rooms Holding = iota
	Bots
	// LargeUploads are requests with a large body, from when they are read until their answer has been sent.
	LargeUploads
	sockets
	holdingCount
)

// A large upload's answer can take several megabytes until a slow reader has it.
const mostLargeUploads, largeUploadsPerAddress = 12, 4

// Hold takes one, or returns why it cannot. The caller gives it back by calling release, once.
func (l *Limiter) Hold(address string, h Holding) (release func(), refusal *protocol.Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(address, time.Now())
	if refusal := l.refusesOneMore(u, h); refusal != nil {
		return nil, refusal
	}
	return l.hold(u, h), nil
}

// HoldAnyway takes one whatever the limits say, for a room or a bot that existed before a restart.
func (l *Limiter) HoldAnyway(h Holding) (release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.hold(nil, h)
}

// Held returns how many there are in all.
func (l *Limiter) Held(h Holding) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.whole.held[h]
}

// hold needs the lock.
func (l *Limiter) hold(u *usage, h Holding) (release func()) {
	add := func(n int) {
		if l.whole.held[h] += n; u != nil {
			u.held[h] += n
			u.users += n
		}
	}
	add(1)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		add(-1)
	}
}

// ErrAddressFull refuses a socket to an address that has all that it may.
var ErrAddressFull = protocol.Errorf(protocol.ServerFull, "too many connections from your address")

func (l *Limiter) refusesOneMore(u *usage, h Holding) *protocol.Error {
	full := func(format string, args ...any) *protocol.Error {
		return protocol.Errorf(protocol.ServerFull, format, args...)
	}
	all, own, most := l.whole.held[h], -1, l.limits
	if u != nil {
		own = u.held[h]
	}
	switch {
	case h == Rooms && all >= most.Rooms:
		return full("this server already has %d rooms: try again in a few minutes", most.Rooms)
	case h == Rooms && own >= most.RoomsPerAddress:
		return full("your address already has %d rooms open: try again in a few minutes", most.RoomsPerAddress)
	case h == Bots && all >= most.Bots:
		return full("this server already runs %d bots", most.Bots)
	case h == Bots && own >= most.BotsPerAddress:
		return full("this server already runs %d bots for your address", most.BotsPerAddress)
	case h == LargeUploads && (all >= mostLargeUploads || own >= largeUploadsPerAddress):
		return tooSoon(patience, "too many large files are being read just now: wait a few seconds")
	case h == sockets && own >= most.ConnectionsPerAddress:
		return ErrAddressFull
	case h == sockets && all >= most.Connections:
		return full("the server has all the connections that it takes")
	}
	return nil
}
