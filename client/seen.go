package client

import "github.com/flagrace/flagrace/protocol"

// noteSeen keeps count of the moves on a shared board that the caller has been handed.
// Its own moves say so, and the server then ignores one that has crossed a teammate's.
func (c *Client) noteSeen(message protocol.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if room, ok := message.(*protocol.Room); ok {
		message = &room.Started
	}
	switch m := message.(type) {
	case *protocol.Started:
		if c.seat.seen = nil; len(m.Racers) > 0 && m.Racers[0].Team != 0 {
			c.seat.seen = new(m.Boards[c.player].Seen)
		}
	case *protocol.Moved:
		if m.Player == c.player && m.Seen > 0 && (c.seat.seen == nil || m.Seen > *c.seat.seen) {
			c.seat.seen = new(m.Seen)
		}
	}
}
