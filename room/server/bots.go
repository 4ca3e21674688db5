package server

import (
	"context"
	"net"
	"net/http"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/protocol"
)

// startBot plays a seat that a room has kept for a bot. The bot is the Go client
// on a connection in memory, so it is sent exactly what a player is.
func (s *server) startBot(code string, seat protocol.Member) {
	s.bots.Add(1)
	s.playing.Go(func() {
		defer s.bots.Add(-1)
		line := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			go s.serveConn(far)
			return near, nil
		}}
		defer line.CloseIdleConnections()
		c, err := client.Dial(s.stopping, "http://bot", client.Options{
			Name: seat.Name, Token: s.identity.token(uuid.MustParse(seat.Player)), Bot: true, HTTPClient: &http.Client{Transport: line},
		})
		if err != nil {
			s.Log.Warn("a bot could not connect", "error", err)
			return
		}
		defer func() { _ = c.Close() }()
		if room, err := c.Join(s.stopping, code, protocol.Player); err == nil {
			s.Log.Debug("a bot has left", "reason", bot.Play(s.stopping, c, room, seat.Strength))
		}
	})
}
