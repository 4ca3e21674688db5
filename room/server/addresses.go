package server

import (
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/quota"
)

// originOf believes X-Forwarded-For only as
// far back as it was written by trusted proxies: the rest is the client's own say.
func (s *server) originOf(c *fiber.Ctx) origin {
	peer, ok := c.Context().RemoteAddr().(*net.TCPAddr)
	if !ok {
		return origin{} // one of the server's own bots
	}
	addr := peer.AddrPort().Addr().Unmap()
	var hops []string
	for _, header := range c.Request().Header.PeekAll(fiber.HeaderXForwardedFor) {
		hops = append(hops, strings.Split(string(header), ",")...)
	}
	for _, hop := range slices.Backward(hops) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !s.trusts(addr) {
			return origin{addr: addr, forwards: true}
		}
		addr = earlier.Unmap()
	}
	return origin{addr: addr, forwards: hops == nil && forwardsOtherwise(c), trusted: s.trusts(addr)}
}

func (s *server) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// parseHop reads an address as proxies write it: bare, in brackets, or with a port.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// address is the one whose limits a request counts toward.
func (s *server) address(c *fiber.Ctx) string { return quota.Network(s.originOf(c).addr) }

// limitLookups guards the routes that read the data file or open a socket.
func (s *server) limitLookups(c *fiber.Ctx) error {
	if refusal := s.quota.Spend(s.address(c), quota.Lookups); refusal != nil {
		return refusal
	}
	return c.Next()
}

func (s *server) job(c *fiber.Ctx, lane quota.Lane) quota.Job {
	return quota.Job{Lane: lane, Address: s.address(c), Large: len(c.BodyRaw()) > largeUploadBytes}
}

// largeUploadBytes is more than a real game's replay has.
const largeUploadBytes = 128 << 10

// A closer is called by fasthttp, among a request's values, once the answer has been sent.
type closer func()

func (release closer) Close() error {
	release()
	return nil
}

// metered has a route take its turn in a lane, or be refused if it cannot soon.
func (s *server) metered(lane quota.Lane, route fiber.Handler) fiber.Handler {
	return func(c *fiber.Ctx) (err error) {
		job := s.job(c, lane)
		if job.Large {
			release, refusal := s.quota.Hold(job.Address, quota.LargeUploads)
			if refusal != nil {
				return refusal
			}
			c.Locals("large upload", closer(release))
		}
		if refusal := s.quota.Try(s.stopping, job, func() { err = route(c) }); refusal != nil {
			return refusal
		}
		return err
	}
}

// solving is for a route that makes a puzzle or runs a solver, and reading for one that goes through many records.
func (s *server) solving(route fiber.Handler) fiber.Handler { return s.metered(quota.Solving, route) }
func (s *server) reading(route fiber.Handler) fiber.Handler { return s.metered(quota.Reading, route) }
