package socket

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"path"
	"strings"

	"github.com/coder/websocket"
	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/bridge"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// Upgrade is the route of the socket.
func (s *Server) Upgrade(c *fiber.Ctx) error {
	if err := s.checkOrigin(c.Get(fiber.HeaderOrigin), string(c.Request().Host())); err != nil {
		s.Log.Warn("refused a socket", "reason", err)
		return fiber.NewError(fiber.StatusForbidden, err.Error())
	}
	from := s.Proxies.OriginOf(c)
	se := &session{Config: &s.Config, server: s, lan: s.lanAddress(c), from: from, who: hub.Identity{Address: from.Network()}}
	se.out.start = func(do func()) { s.Supervisor.Go(socketsWork, do) }
	bridge.Upgrade(c, &websocket.AcceptOptions{
		Subprotocols:       []string{protocol.PackedSubprotocol, protocol.Subprotocol},
		InsecureSkipVerify: true, // checkOrigin has done it
		OnPingReceived:     func(context.Context, []byte) bool { return se.admit(nil) },
		OnPongReceived:     func(context.Context, []byte) { se.admit(nil) },
	}, se.out.start, se.serve)
	return nil
}

// checkOrigin keeps other sites' pages from opening the socket in a visitor's
// browser. Ports are not compared, as proxies often drop them from Host. That
// gives nothing away: the socket takes identity from a message, never from a cookie.
func (s *Server) checkOrigin(origin, host string) error {
	if origin == "" {
		return nil // not a browser
	}
	from, err := url.Parse(strings.ToLower(origin))
	if err != nil || from.Host == "" {
		return fmt.Errorf("the Origin %.100q names no host", origin)
	}
	if strings.EqualFold(from.Hostname(), (&url.URL{Host: host}).Hostname()) {
		return nil
	}
	for _, pattern := range s.Origins {
		for _, name := range []string{from.Hostname(), from.Host, from.Scheme + "://" + from.Host} {
			if ok, _ := path.Match(strings.ToLower(strings.TrimRight(pattern, "/")), name); ok {
				return nil
			}
		}
	}
	return fmt.Errorf("a page on %.100s may not open the socket of %.100s: have the proxy pass Host on, or allow it with --origins %.100[1]s", from.Host, host)
}

// lanAddress is told only to a browser on this machine: its own address, localhost,
// would be no use in an invitation.
func (s *Server) lanAddress(c *fiber.Ctx) string {
	host := (&url.URL{Host: string(c.Request().Host())}).Hostname()
	if c.Context().RemoteIP().IsLoopback() && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		return s.LANAddress
	}
	return ""
}
