package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// The first byte of a Colyseus frame.
const (
	joinRoom  = 10
	roomError = 11
	leaveRoom = 12
	roomData  = 13
)

// peerTarget drives the room in peer/ as Colyseus's own client would.
type peerTarget struct{}

func (peerTarget) Enter(ctx context.Context, entry load.Entry) (*load.Seat, error) {
	seat, err := reserveSeat(ctx, entry)
	if err != nil {
		return nil, err
	}
	d := &peerDialect{puzzle: entry.Puzzle}
	url := fmt.Sprintf("%s/%s/%s?sessionId=%s", entry.Address, seat.ProcessID, seat.RoomID, seat.SessionID)
	d.socket, err = load.Dial(ctx, entry.HTTP, url, nil, func(s *load.Socket) error {
		frame, err := s.Receive()
		if err != nil {
			return err
		}
		if len(frame) == 0 || frame[0] != joinRoom {
			return fmt.Errorf("the peer gave no seat: %q", frame)
		}
		if err := s.Send([]byte{joinRoom}); err != nil {
			return err
		}
		_, err = s.Receive() // the room's state
		return err
	})
	if err != nil {
		return nil, err
	}
	return &load.Seat{Socket: d.socket, Dialect: d, Code: seat.RoomID, Player: seat.SessionID}, nil
}

type reservation struct{ ProcessID, RoomID, SessionID string }

func reserveSeat(ctx context.Context, entry load.Entry) (seat reservation, err error) {
	route := "/matchmake/create/race"
	if entry.Code != "" {
		route = "/matchmake/joinById/" + entry.Code
	}
	options := fmt.Sprintf(`{"name":"Load","spectator":%t}`, entry.Spectator)
	var answer bytes.Buffer
	from := caller{http: entry.HTTP, address: entry.Address}
	if err := from.call(ctx, http.MethodPost, route, []byte(options), &answer); err != nil {
		return seat, err
	}
	err = json.Unmarshal(answer.Bytes(), &seat)
	return seat, err
}

type peerDialect struct {
	socket *load.Socket
	puzzle *load.Puzzle
}

// A message is a frame of room data: its type, then a value in MessagePack.
type message []byte

func newMessage(kind string) message { return append(make(message, 0, 64), roomData).word(kind) }

// word appends a string of under 32 bytes.
func (m message) word(text string) message { return append(append(m, 0xa0|byte(len(text))), text...) }

// object opens a map of under 16 fields.
func (m message) object(fields byte) message { return append(m, 0x80|fields) }

func (m message) number(name string, value int) message {
	return binary.BigEndian.AppendUint16(append(m.word(name), 0xcd), uint16(value))
}

func (m message) text(name, value string) message {
	return append(binary.BigEndian.AppendUint16(append(m.word(name), 0xda), uint16(len(value))), value...)
}

func (d *peerDialect) Start() error {
	p := d.puzzle
	return d.socket.Send(newMessage("start").object(4).number("width", p.Width).number("height", p.Height).number("start", p.Start).text("layout", p.Layout))
}

func (d *peerDialect) Move(round, n, cell int) error {
	return d.socket.Send(newMessage("move").object(3).number("round", round).number("n", n).number("cell", cell))
}

func (d *peerDialect) Resign() error { return d.socket.Send(newMessage("resign")) }

func (d *peerDialect) Leave() error { return d.socket.Send([]byte{leaveRoom}) }

var peerMoved, peerStarted, peerEnded, peerRefused = newMessage("moved"), newMessage("started"), newMessage("ended"), newMessage("error")

// Hear reads no patch of the state, so a spectator's delay is not timed.
func (d *peerDialect) Hear(frame []byte, to load.Listener) error {
	switch {
	case frame[0] == roomError, bytes.HasPrefix(frame, peerRefused):
		return fmt.Errorf("the peer refused: %q", frame[1:])
	case bytes.HasPrefix(frame, peerMoved):
		to.Answered()
	case bytes.HasPrefix(frame, peerStarted):
		to.Started(int(frame[len(frame)-1])) // MessagePack ends with a number's lowest byte, and no trial has 256 rounds
	case bytes.HasPrefix(frame, peerEnded):
		to.Ended()
	}
	return nil
}
