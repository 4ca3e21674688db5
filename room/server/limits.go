package server

import (
	"cmp"
	"time"
)

// Limits are those that an operator can set. Zero means the one in [DefaultLimits].
type Limits struct {
	Connections, Rooms int
	// RequestsPerSecond is for one connection, which may send ten seconds' worth at once.
	RequestsPerSecond int
	// The rest are for one address, which may use five minutes' worth at once.
	ConnectionsPerAddress int
	RoomsPerMinute        int
	WrongCodesPerMinute   int
	// LookupsPerMinute covers the JSON routes and QR codes.
	LookupsPerMinute int
}

// DefaultLimits are well above what a class of forty does from behind one
// address, each clicking twenty times a second.
func DefaultLimits() Limits {
	return Limits{
		Connections: 50_000, Rooms: 20_000, RequestsPerSecond: 100,
		ConnectionsPerAddress: 1000, RoomsPerMinute: 60, WrongCodesPerMinute: 40, LookupsPerMinute: 3000,
	}
}

func (l Limits) orDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		cmp.Or(l.Connections, d.Connections), cmp.Or(l.Rooms, d.Rooms), cmp.Or(l.RequestsPerSecond, d.RequestsPerSecond),
		cmp.Or(l.ConnectionsPerAddress, d.ConnectionsPerAddress), cmp.Or(l.RoomsPerMinute, d.RoomsPerMinute),
		cmp.Or(l.WrongCodesPerMinute, d.WrongCodesPerMinute), cmp.Or(l.LookupsPerMinute, d.LookupsPerMinute),
	}
}

// docs/hosting.md lists these limits for operators.
const (
	// maxBots is how many the server runs at once, in all rooms.
	maxBots = 1000
	// maxChatLength counts characters as people see them.
	maxChatLength = 200
	maxQRBytes    = 300

	// maxBodyBytes holds the largest file that MBF can describe.
	maxBodyBytes = 160 << 10
	// A page of a table or a history has usualPage rows unless it asks for more.
	usualPage, largestPage = 25, 100

	// maxQueuedBytes holds a few snapshots of the largest room. A client that
	// falls further behind is closed, and gets a fresh snapshot when it returns.
	maxQueuedBytes = 4 << 20

	// heartbeat is well under the 30 seconds after which proxies drop a quiet
	// socket. A peer has as long again to answer it, or to take a write.
	heartbeat = 15 * time.Second
	// helloTimeout closes a socket that never says who it is.
	helloTimeout = 4 * heartbeat
)
