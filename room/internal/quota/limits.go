package quota

import (
	"cmp"
	"reflect"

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

// OrDefaults returns the limits with the defaults in place of zeros.
func (l Limits) OrDefaults() Limits {
	limits, defaults := reflect.ValueOf(&l).Elem(), reflect.ValueOf(DefaultLimits())
	for i := range limits.NumField() {
		limits.Field(i).SetInt(cmp.Or(limits.Field(i).Int(), defaults.Field(i).Int()))
	}
	return l
}
