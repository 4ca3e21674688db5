package server

import (
	"net/netip"
	"sync"

	"github.com/gofiber/fiber/v2"
)

// An origin is where a request is from, as far as that can be known.
type origin struct {
	addr netip.Addr
	// forwards says that the address claims to speak for someone else, and is not trusted to.
	forwards bool
	// trusted says that it is a named proxy's, which has not said whom it speaks for.
	trusted bool
}

// nearby reports whether the address is on this machine or its own network.
func (o origin) nearby() bool {
	return o.addr.IsLoopback() || o.addr.IsPrivate() || o.addr.IsLinkLocalUnicast()
}

// mayBeBarred is false of what may be a proxy, since to bar that would keep every newcomer out.
func (o origin) mayBeBarred() bool {
	return o.addr.IsValid() && !o.addr.IsLoopback() && !o.forwards && !o.trusted
}

// isHeldToBars is stricter, or anyone could get past a bar by sending a header.
func (o origin) isHeldToBars() bool { return o.mayBeBarred() || o.forwards && !o.nearby() }

// forwardsOtherwise reports whether a request has one of the headers that proxies send beside X-Forwarded-For, or in its place.
func forwardsOtherwise(c *fiber.Ctx) bool {
	return c.Get(fiber.HeaderForwarded) != "" || c.Get("X-Real-Ip") != ""
}

// proxyAdvice is given once for a nearby address and once for any other, so that a stranger's header cannot use it up.
type proxyAdvice struct{ nearby, far sync.Once }

// adviseOnProxy tells the operator what to set, at the first request that has been forwarded by a proxy that they have not named.
func (s *server) adviseOnProxy(c *fiber.Ctx) {
	from, once := s.originOf(c), &s.proxyAdvice.far
	if !from.forwards {
		return
	} else if from.nearby() {
		once = &s.proxyAdvice.nearby
	}
	once.Do(func() {
		s.Log.Warn("a request was forwarded by an address that is not trusted: if that is your proxy, have it send X-Forwarded-For and add it to "+
			"--trusted-proxies, or all its players share one address's limits and none can be barred", "set", "--trusted-proxies "+from.addr.String())
	})
}
