package server

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/protocol"
)

// startBot plays a seat that a room has kept for a bot. The bot is the Go client
// on a connection in memory, so it is sent exactly what a player is.
func (s *server) startBot(code string, seat protocol.Member) (stop func()) {
	ctx, stop := context.WithCancel(s.stopping)
	s.bots.Add(1)
	s.playing.Go(func() {
		defer s.bots.Add(-1)
		defer stop()
		line := &http.Transport{DialContext: s.dialSelf}
		defer line.CloseIdleConnections()
		c, err := client.Dial(ctx, "http://bot", client.Options{
			Name: seat.Name, Token: s.identity.token(uuid.MustParse(seat.Player)), Bot: true, HTTPClient: &http.Client{Transport: line},
		})
		if err != nil {
			s.Log.Warn("a bot could not connect", "error", err)
			return
		}
		defer func() { _ = c.Close() }()
		if room, err := c.Join(ctx, code, protocol.Player); err == nil {
			s.Log.Debug("a bot has left", "reason", bot.Play(ctx, c, room, seat.Strength))
		}
	})
	return stop
}
