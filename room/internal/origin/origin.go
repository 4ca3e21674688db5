// Package origin works out which address a request is from, behind proxies that are trusted and ones that are not.
package origin

import (
	"cmp"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/quota"
)

// An Origin is where a request is from, as far as that can be known.
type Origin struct {
	addr netip.Addr
	// forwards says that the address claims to speak for someone else, and is not trusted to.
	forwards bool
	// trusted says that it is a named proxy's, which has not said whom it speaks for.
	trusted bool
}

// Network is the address whose limits the request counts toward.
func (o Origin) Network() string { return quota.Network(o.addr) }

// nearby reports whether the address is on this machine or its own network.
func (o Origin) nearby() bool {
	return o.addr.IsLoopback() || o.addr.IsPrivate() || o.addr.IsLinkLocalUnicast()
}

// MayBeBarred is false of what may be a proxy, since to bar that would keep every newcomer out.
func (o Origin) MayBeBarred() bool {
	return o.addr.IsValid() && !o.addr.IsLoopback() && !o.forwards && !o.trusted
}

// IsHeldToBars reports whether a bar keeps this origin out. That also covers a far address that claims to be a proxy, or a header would get anyone past a bar.
func (o Origin) IsHeldToBars() bool { return o.MayBeBarred() || o.forwards && !o.nearby() }

// forwardsOtherwise reports whether a request has one of the headers that proxies send beside X-Forwarded-For, or in its place.
func forwardsOtherwise(c *fiber.Ctx) bool {
	return c.Get(fiber.HeaderForwarded) != "" || c.Get("X-Real-Ip") != ""
}

// Proxies must not be copied.
type Proxies struct {
	// Trusted are those whose X-Forwarded-For is believed.
	Trusted []netip.Prefix
	Log     *slog.Logger
	// Advice is given once for a nearby address and once for any other, so that a stranger's header cannot use it up.
	advisedNearby, advisedFar sync.Once
	untrusted                 atomic.Pointer[string]
}

// OriginOf believes X-Forwarded-For only as far back as it was written by trusted proxies: the rest is the client's own say.
func (p *Proxies) OriginOf(c *fiber.Ctx) Origin {
	peer, ok := c.Context().RemoteAddr().(*net.TCPAddr)
	if !ok {
		return Origin{} // one of the server's own bots
	}
	addr := peer.AddrPort().Addr().Unmap()
	var hops []string
	for _, header := range c.Request().Header.PeekAll(fiber.HeaderXForwardedFor) {
		hops = append(hops, strings.Split(string(header), ",")...)
	}
	for _, hop := range slices.Backward(hops) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !p.trusts(addr) {
			return Origin{addr: addr, forwards: true}
		}
		addr = earlier.Unmap()
	}
	return Origin{addr: addr, forwards: hops == nil && forwardsOtherwise(c), trusted: p.trusts(addr)}
}

func (p *Proxies) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(p.Trusted, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// parseHop reads an address as proxies write it: bare, in brackets, or with a port.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// Advise tells the operator what to set, at the first request that has been forwarded by a proxy that they have not named.
func (p *Proxies) Advise(c *fiber.Ctx) {
	from, once := p.OriginOf(c), &p.advisedFar
	if !from.forwards {
		return
	} else if from.nearby() {
		once = &p.advisedNearby
	}
	once.Do(func() {
		if from.nearby() {
			p.untrusted.Store(new(from.addr.String()))
		}
		p.Log.Warn("a request was forwarded by an address that is not trusted: if that is your proxy, have it send X-Forwarded-For and add it to "+
			"--trusted-proxies, or all its players share one address's limits and none can be barred", "set", "--trusted-proxies "+from.addr.String())
	})
}

// Untrusted is the address of a nearby proxy that has been advised of, or "". A far one may be any stranger with a header.
func (p *Proxies) Untrusted() string { return *cmp.Or(p.untrusted.Load(), new(string)) }
