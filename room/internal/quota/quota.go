// Package quota holds every limit on a connection, an address, a player or the whole server. Each of its methods checks
// a limit and spends from it in one step, so requests that come at once cannot pass it together.
//
// An address is named by its network, as [Network] gives it. The empty address, which the server's own bots have, is
// held only to the limits on the whole.
package quota

import (
	"maps"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// A Limiter is safe for concurrent use. Its rates go by the monotonic clock.
type Limiter struct {
	limits Limits
	// lifted leaves only the limits on the whole server, for load tests.
	lifted bool
	rates  [rateCount]rate
	lanes  [laneCount]lane
	// downloads has the instant from which each free slot may be used again.
	downloads chan time.Time
	// threadTime is the processor time that the calling thread has used.
	threadTime func() time.Duration

	mu        sync.Mutex
	whole     usage
	addresses map[string]*usage
	// players has the work that has been done for each.
	players map[string]*bucket
	sweptAt time.Time
	// refusals go by the first part of their message, which names the limit and no player.
	refusals map[string]int
}

// A usage is what one address, or the whole server, has used. It is guarded by the limiter's lock.
type usage struct {
	spent [rateCount]bucket
	held  [holdingCount]int
	work  [laneCount]account
	// guesses counts the joins whose outcome is not known yet, and guessed is closed when one is.
	guesses int
	guessed chan struct{}
	// users counts those who rely on this usage staying in the table.
	users int
}

// New returns a limiter on which nothing has been spent. With lifted it has no limits on a connection, an address or a player.
func New(limits Limits, lifted bool) *Limiter {
	limits = limits.OrDefaults()
	return &Limiter{
		limits: limits, lifted: lifted, rates: ratesOf(limits), lanes: newLanes(), downloads: newDownloads(), threadTime: threadTime,
		addresses: map[string]*usage{}, players: map[string]*bucket{}, refusals: map[string]int{},
	}
}

// Network returns the name of what counts as one address: one of IPv4, or the whole /64 that a home has of IPv6.
func Network(addr netip.Addr) string {
	if !addr.IsValid() {
		return ""
	}
	network, _ := addr.Prefix(min(addr.BitLen(), 64))
	return network.String()
}

// usageOf returns nil for an address that has no limits. It needs the lock.
func (l *Limiter) usageOf(address string, now time.Time) *usage {
	if address == "" || l.lifted {
		return nil
	}
	if now.Sub(l.sweptAt) > time.Minute {
		l.sweptAt = now
		maps.DeleteFunc(l.addresses, func(_ string, u *usage) bool { return u.isIdle(now) })
		maps.DeleteFunc(l.players, func(_ string, b *bucket) bool { return b.owed(now) == 0 })
	}
	u := l.addresses[address]
	if u == nil {
		u = &usage{}
		l.addresses[address] = u
	}
	return u
}

func (u *usage) isIdle(now time.Time) bool {
	idle := u.users == 0
	for _, b := range u.spent {
		idle = idle && b.owed(now) == 0
	}
	for _, a := range u.work {
		idle = idle && a.owed(now) == 0
	}
	return idle
}

// Count notes a refusal for the operator, if a limit was its cause.
func (l *Limiter) Count(refusal *protocol.Error) {
	if refusal.Code != protocol.RateLimited && refusal.Code != protocol.ServerFull {
		return
	}
	limit, _, _ := strings.Cut(refusal.Message, ":")
	l.mu.Lock()
	defer l.mu.Unlock()
	l.refusals[limit]++
}

// Refusals returns what [Limiter.Count] has counted, by limit.
func (l *Limiter) Refusals() map[string]int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.refusals)
}

// tooSoon returns a refusal that will no longer hold after a wait.
func tooSoon(wait time.Duration, format string, args ...any) *protocol.Error {
	refusal := protocol.Errorf(protocol.RateLimited, format, args...)
	refusal.RetryAfter = max(int((wait+time.Second-1)/time.Second), 1)
	return refusal
}
