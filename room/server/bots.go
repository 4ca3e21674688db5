package server

import (
	"context"
	"errors"
	"net"
	"net/http"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/protocol"
)

// playBot plays a seat that a room has kept for a bot. The bot is the Go client
// on a connection in memory, so it is sent exactly what a player is.
func (s *server) playBot(ctx context.Context, code string, seat protocol.Member, meter func(think func())) {
	line := &http.Transport{DialContext: s.dialSelf}
	defer line.CloseIdleConnections()
	c, err := client.Dial(ctx, "http://bot", client.Options{
		Name: seat.Name, Token: s.identity().token(uuid.MustParse(seat.Player)), Bot: true, HTTPClient: &http.Client{Transport: line},
	})
	if err != nil {
		s.Log.Warn("a bot could not connect", "error", err)
		return
	}
	defer func() { _ = c.Close() }()
	room, err := c.Join(ctx, code, protocol.Player)
	if err == nil {
		err = bot.PlayMetered(ctx, c, room, seat.Strength, meter)
	}
	if _, dismissed := errors.AsType[*protocol.Error](err); !dismissed && ctx.Err() == nil {
		s.Log.Warn("a bot has given up", "error", err)
	}
}

// dialSelf opens a connection in memory.
func (s *server) dialSelf(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	s.supervisor.Go(serviceWork("sockets"), func() { _ = s.app.Server().ServeConn(far) }) // the other end learns of any failure
	return near, nil
}
