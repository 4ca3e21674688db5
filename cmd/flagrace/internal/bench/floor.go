package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// floorTarget drives room/internal/bridge/floor with Flagrace's own move requests.
type floorTarget struct{}

func (floorTarget) Enter(ctx context.Context, entry load.Entry) (*load.Seat, error) {
	url, code := entry.Address+"/ws", cmp.Or(entry.Code, rand.Text())
	if !entry.Solo {
		url += "?room=" + code
	}
	if entry.Spectator {
		url += "&spectator=1"
	}
	socket, err := load.Dial(ctx, entry.HTTP, url, nil, func(*load.Socket) error { return nil })
	if err != nil {
		return nil, err
	}
	return &load.Seat{Socket: socket, Dialect: &floorDialect{socket: socket}, Code: code, Round: 1, Endless: true}, nil
}

// A floorDialect has only moves, since the floor has no rounds or seats.
type floorDialect struct{ socket *load.Socket }

func (*floorDialect) Start() error  { return nil }
func (*floorDialect) Resign() error { return nil }
func (*floorDialect) Leave() error  { return nil }

func (d *floorDialect) Move(round, n, cell int) error {
	return d.socket.Send(load.PackedMove(round, n, cell))
}

func (*floorDialect) Hear(frame []byte, to load.Listener) error {
	if bytes.HasPrefix(frame, []byte("r")) {
		to.Answered()
	}
	return nil
}
