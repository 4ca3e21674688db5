package server

import "time"

// docs/hosting.md lists these limits for operators.
const (
	maxConnections = 50_000
	// maxBots is how many the server runs at once, in all rooms.
	maxBots = 1000
	// maxChatLength counts characters as people see them.
	maxChatLength = 200
	maxQRBytes    = 300

	// maxBodyBytes holds the largest file that MBF can describe.
	maxBodyBytes = 160 << 10
	// A page of a table or a history has usualPage rows unless it asks for more.
	usualPage, largestPage = 25, 100

	// Each connection has a bucket of tokens, and a request costs one. That is
	// five times what the fastest players click, with room to resend a whole game.
	tokensPerSecond = 100
	tokenBurst      = 1000
	// A new room, and a guess at a room's code or password, cost more.
	createCost    = 20
	wrongCodeCost = 50

	// maxQueuedBytes holds a few snapshots of the largest room. A client that
	// falls further behind is closed, and gets a fresh snapshot when it returns.
	maxQueuedBytes = 4 << 20

	// heartbeat is well under the 30 seconds after which proxies drop a quiet
	// socket. A peer has as long again to answer it, or to take a write.
	heartbeat = 15 * time.Second
	// helloTimeout closes a socket that never says who it is.
	helloTimeout = 4 * heartbeat
)
