package server

import (
	"cmp"
	"reflect"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// Limits are those that an operator can set. Zero means the one in [DefaultLimits].
type Limits struct {
	Connections, Rooms, Bots int
	// RequestsPerSecond is for one connection, which may send ten seconds' worth at
	// once, and RequestsPerAddress is the same for all of an address's together.
	RequestsPerSecond, RequestsPerAddress int
	ConnectionsPerAddress, BotsPerAddress int
	// RoomsPerAddress bounds the open rooms that one address has made.
	RoomsPerAddress int
	// These three are for one address, which may use five minutes' worth at once.
	// Lookups are the JSON routes, QR codes and new sockets.
	RoomsPerMinute, WrongCodesPerMinute, LookupsPerMinute int
	// EventsPerDay is for one address, which may make them all at once.
	EventsPerDay int
	// Work is making puzzles, hints, replays and reviews, in milliseconds a second.
	WorkPerPlayer, WorkPerAddress, WorkInAll int
	// RequestBytes bounds one request, QueueBytes what waits for one connection,
	// and ReplayBytes one result's stored moves.
	RequestBytes, QueueBytes, ReplayBytes int
	// These are how long a peer may take to finish an HTTP request, to say hello,
	// and to show any sign of life, which in a download is to take more of it.
	HandshakeSeconds, HelloSeconds, SilenceSeconds int
}

// DefaultLimits are enough for what a school of 300 does from behind one address.
func DefaultLimits() Limits {
	return Limits{
		Connections: 50_000, Rooms: 20_000, Bots: 1000,
		RequestsPerSecond: 100, RequestsPerAddress: 7500, ConnectionsPerAddress: 1000, BotsPerAddress: 100, RoomsPerAddress: 3000,
		RoomsPerMinute: 600, WrongCodesPerMinute: 40, LookupsPerMinute: 12_000, EventsPerDay: 50,
		WorkPerPlayer: 50, WorkPerAddress: 150, WorkInAll: 500,
		// The queue holds a few snapshots of the largest room.
		RequestBytes: protocol.MaxRequestBytes, QueueBytes: 4 << 20, ReplayBytes: 4 << 20,
		HandshakeSeconds: 15, HelloSeconds: 60, SilenceSeconds: 30,
	}
}

func (l Limits) orDefaults() Limits {
	limits, defaults := reflect.ValueOf(&l).Elem(), reflect.ValueOf(DefaultLimits())
	for i := range limits.NumField() {
		limits.Field(i).SetInt(cmp.Or(limits.Field(i).Int(), defaults.Field(i).Int()))
	}
	return l
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// heartbeat is how often a socket is pinged: at most half of the 30 seconds
// after which proxies drop a quiet one.
func (l Limits) heartbeat() time.Duration { return min(15*time.Second, seconds(l.SilenceSeconds)/2) }

// docs/hosting.md lists these limits for operators.
const (
	// maxChatLength counts characters as people see them.
	maxChatLength = 200
	maxQRBytes    = 300

	// maxBodyBytes holds the largest replay file that is read.
	maxBodyBytes = 1 << 20
	// maxJSONBytes holds the operator's notice and words.
	maxJSONBytes = 64 << 10
	// A page of a table or a history has usualPage rows unless it asks for more.
	usualPage, largestPage = 25, 100
)
