package cluster

import (
	"encoding/binary"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// A record is one piece of news on a link, about one connection or one group of them:
//
//	record = kind, conn, number, length of the body, body
//
// All but the body are varints.
type record struct {
	kind         kind
	conn, number uint64
	body         []byte
}

type kind uint64

// From the node that has the socket to the one that has the room.
const (
	// kindWho has a caller as JSON, and comes before the requests that it is for.
	kindWho kind = 1 + iota
	// kindRequest has the request, encoded as a client would. Its number is 0 if the request has no id.
	kindRequest
	// kindGone ends a connection. Its number is 1 if the seat is given up too.
	kindGone
)

// And back.
const (
	// kindSend has the count and the bytes of a [hub.Sink]'s Send, for a connection or a group.
	kindSend kind = 16 + iota
	// kindDone ends a request, with any refusal as JSON. Its number is 1 if the connection has a seat.
	kindDone
	// kindClose has a WebSocket close code and reason.
	kindClose
	// kindGroup gives a group's connections as varints. With none, the group is over.
	kindGroup
)

// A caller is the part of a [hub.Call] that seldom changes from one to the next.
type caller struct {
	Who     hub.Identity
	Remarks *protocol.Remarks `json:",omitempty"`
}

func (r record) appendTo(stream []byte) []byte {
	for _, number := range [...]uint64{uint64(r.kind), r.conn, r.number, uint64(len(r.body))} {
		stream = binary.AppendUvarint(stream, number)
	}
	return append(stream, r.body...)
}

// cutRecord reports false if the stream does not yet hold a whole record.
func cutRecord(stream []byte) (r record, rest []byte, ok bool) {
	var head [4]uint64
	rest = stream
	for i := range head {
		var size int
		if head[i], size = binary.Uvarint(rest); size <= 0 {
			return record{}, stream, false
		}
		rest = rest[size:]
	}
	if head[3] > uint64(len(rest)) {
		return record{}, stream, false
	}
	return record{kind(head[0]), head[1], head[2], rest[:head[3]]}, rest[head[3]:], true
}

func flag(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
