package quota

import (
	"cmp"
	"reflect"

	"github.com/flagrace/flagrace/protocol"
)

// Limits are those that an operator can set, each by a flag that its tags describe. Zero means the one in [DefaultLimits].
//
// A socket or an address may use ten seconds' worth of a limit for a second at once, five minutes' worth of one for a minute,
// and all of one for a day. Work is making puzzles, hints, replays and reviews.
type Limits struct {
	Connections           int `name:"max-connections" least:"1" help:"Sockets in all"`
	Rooms                 int `name:"max-rooms" least:"1" help:"Open rooms in all"`
	Bots                  int `name:"max-bots" least:"1" help:"Bots that the server runs at once"`
	RequestsPerSecond     int `least:"1" help:"Requests on one socket"`
	RequestsPerAddress    int `least:"1" help:"Requests a second on all sockets from one address"`
	ConnectionsPerAddress int `least:"1" help:"Sockets from one address"`
	BotsPerAddress        int `least:"1" help:"Bots that the server runs for one address"`
	RoomsPerAddress       int `least:"1" help:"Open rooms that one address has made"`
	RoomsPerMinute        int `least:"1" help:"New rooms from one address"`
	WrongCodesPerMinute   int `least:"1" help:"Wrong codes or passwords from one address"`
	LookupsPerMinute      int `least:"1" help:"Requests for JSON, QR codes or sockets from one address"`
	EventsPerDay          int `least:"1" help:"New events from one address"`
	WorkPerPlayer         int `least:"1" help:"Milliseconds a second spent on one player's boards and hints"`
	WorkPerAddress        int `least:"1" help:"Milliseconds a second spent on one address's boards and hints, and as much on its reviews"`
	WorkInAll             int `least:"1" help:"Milliseconds a second of such work, past which heavy users are cut back"`
	RequestBytes          int `name:"max-request-bytes" least:"1024" help:"Bytes in one request on a socket"`
	QueueBytes            int `name:"max-queue-bytes" least:"1024" help:"Bytes waiting to be sent on one socket"`
	ReplayBytes           int `name:"max-replay-bytes" least:"1" help:"Bytes of stored moves in one result"`
	HandshakeSeconds      int `least:"1" help:"Time to finish an HTTP request"`
	HelloSeconds          int `least:"1" help:"Time for a new socket to say hello"`
	SilenceSeconds        int `least:"2" help:"Time before a socket that answers no ping is closed"`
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
