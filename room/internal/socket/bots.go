package socket

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// Bots are the Go client on connections in memory, so a bot is sent exactly what a player is.
type Bots struct {
	App        *fiber.App
	Signer     identity.Signer
	Supervisor *supervise.Supervisor
	Log        *slog.Logger
}

// Play is for [hub.Bots].
func (b Bots) Play(ctx context.Context, code string, seat protocol.Member, meter func(think func())) {
	line := &http.Transport{DialContext: b.Dial}
	defer line.CloseIdleConnections()
	c, err := client.Dial(ctx, "http://bot", client.Options{
		Name: seat.Name, Token: b.Signer.Token(uuid.MustParse(seat.Player)), Bot: true, HTTPClient: &http.Client{Transport: line},
	})
	if err != nil {
		b.Log.Warn("a bot could not connect", "error", err)
		return
	}
	defer func() { _ = c.Close() }()
	room, err := c.Join(ctx, code, protocol.Player)
	if err == nil {
		err = bot.Play(ctx, c, room, seat.Strength, meter)
	}
	if _, dismissed := errors.AsType[*protocol.Error](err); !dismissed && ctx.Err() == nil {
		b.Log.Warn("a bot has given up", "error", err)
	}
}

// Dial opens a connection in memory.
func (b Bots) Dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	b.Supervisor.Go(socketsWork, func() { _ = b.App.Server().ServeConn(far) }) // the other end learns of any failure
	return near, nil
}
