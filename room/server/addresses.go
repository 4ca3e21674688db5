package server

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/work"
)

// clientAddress is who a request is from. X-Forwarded-For is believed only as
// far back as it was written by trusted proxies: the rest is the client's own say.
func (s *server) clientAddress(c *fiber.Ctx) netip.Addr {
	peer, ok := c.Context().RemoteAddr().(*net.TCPAddr)
	if !ok {
		return netip.Addr{} // one of the server's own bots
	}
	addr := peer.AddrPort().Addr().Unmap()
	var hops []string
	for _, header := range c.Request().Header.PeekAll(fiber.HeaderXForwardedFor) {
		hops = append(hops, strings.Split(string(header), ",")...)
	}
	for _, hop := range slices.Backward(hops) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(s.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(addr) }) {
			break
		}
		addr = earlier.Unmap()
	}
	return addr
}

// parseHop reads an address as proxies write it: bare, in brackets, or with a port.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// addressLimits are what one address has used. Nil has no limits.
type addressLimits struct {
	// connections is guarded by the table's lock.
	connections                                           int
	network                                               string
	requests, rooms, wrongCodes, lookups, events, reports *rate.Limiter
}

func (h *addressLimits) idle() bool {
	full := func(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }
	return h.connections == 0 && full(h.requests) && full(h.rooms) && full(h.wrongCodes) && full(h.lookups) && full(h.events) && full(h.reports)
}

type addressTable struct {
	mu      sync.Mutex
	all     map[netip.Prefix]*addressLimits
	sweptAt time.Time
}

// perMinute allows that many a minute, and five minutes' worth at once.
func perMinute(n int) *rate.Limiter { return rate.NewLimiter(rate.Limit(n)/60, 5*n) }

// perDay allows that many a day, and all of them at once.
func perDay(n int) *rate.Limiter {
	return rate.NewLimiter(rate.Every(24*time.Hour/time.Duration(n)), n)
}

// limitsOf finds an address's, and counts connections in or out of it.
func (s *server) limitsOf(addr netip.Addr, connections int) (*addressLimits, int) {
	if s.NoRateLimits || !addr.IsValid() {
		return nil, 0
	}
	network := networkOf(addr)
	t := &s.addressTable
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.sweptAt) > time.Minute {
		t.sweptAt = time.Now()
		for key, h := range t.all {
			if h.idle() {
				delete(t.all, key)
			}
		}
	}
	h := t.all[network]
	if h == nil {
		h = &addressLimits{
			network: network.String(), requests: perSecond(s.Limits.RequestsPerAddress), rooms: perMinute(s.Limits.RoomsPerMinute),
			wrongCodes: perMinute(s.Limits.WrongCodesPerMinute), lookups: perMinute(s.Limits.LookupsPerMinute),
			events: perDay(s.Limits.EventsPerDay), reports: perDay(reportsPerDay),
		}
		t.all[network] = h
	}
	h.connections += connections
	return h, h.connections
}

// allows charges for a new room.
func (h *addressLimits) allows(request protocol.Request) *protocol.Error {
	switch request.(type) {
	case *protocol.Create, *protocol.Quick:
		if h != nil && !h.rooms.Allow() {
			return protocol.Errorf(protocol.RateLimited, "too many new rooms from your address: wait a minute")
		}
	}
	return nil
}

func (h *addressLimits) guessing() bool { return h != nil && h.wrongCodes.Tokens() < 1 }

func (h *addressLimits) guessedWrong() {
	if h != nil {
		h.wrongCodes.Allow()
	}
}

// limitLookups guards the routes that read the data file or open a socket.
func (s *server) limitLookups(c *fiber.Ctx) error {
	if h, _ := s.limitsOf(s.clientAddress(c), 0); h != nil && !h.lookups.Allow() {
		c.Set(fiber.HeaderRetryAfter, "5")
		return refusal(fiber.StatusTooManyRequests, protocol.RateLimited, "too many requests from your address: wait a few seconds")
	}
	return c.Next()
}

// meteredTurn returns what does a request's work, and charges it to its address's share.
// Pages have a share and a queue of their own, so that no racer waits behind a review.
func (s *server) meteredTurn(c *fiber.Ctx) (func(job func()), error) {
	var payer work.Payer
	if h, _ := s.limitsOf(s.clientAddress(c), 0); h != nil {
		payer.Address = h.network + " pages"
	}
	if !s.work.Allows(payer) {
		c.Set(fiber.HeaderRetryAfter, "5")
		return nil, refusal(fiber.StatusTooManyRequests, protocol.RateLimited, "too much work has been asked for from your address: wait a few seconds")
	}
	return func(job func()) { s.work.Run(s.stopping, payer, job) }, nil
}

// metered is for a route that makes a puzzle or runs a solver.
func (s *server) metered(route fiber.Handler) fiber.Handler {
	return func(c *fiber.Ctx) error {
		turn, err := s.meteredTurn(c)
		if err == nil {
			turn(func() { err = route(c) })
		}
		return err
	}
}
