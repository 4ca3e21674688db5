package quota

import (
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// MaxStrikes is how far a socket's refused requests may outnumber the others
// before it is closed. Even a refusal costs a read and a write.
const MaxStrikes = 1000

// A Socket is what one connection has used. It is safe for concurrent use, since whoever closes a socket reads its last frames.
type Socket struct {
	limiter *Limiter
	address *usage
	// Close gives the socket's place back.
	Close func()

	mu      sync.Mutex
	spent   bucket
	strikes int
}

// Connect counts a socket in, or returns why it cannot be taken. The server's own bots are counted as [Bots] instead.
func (l *Limiter) Connect(address string) (*Socket, *protocol.Error) {
	if address == "" {
		return &Socket{limiter: l, Close: func() {}}, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(address, time.Now())
	if refusal := l.refusesOneMore(u, sockets); refusal != nil {
		return nil, refusal
	}
	return &Socket{limiter: l, address: u, Close: l.hold(u, sockets)}, nil
}

// ErrTooFast refuses a request that a socket has not been admitted for.
var ErrTooFast = tooSoon(time.Second, "too many requests: wait a second, then send this one again")

// Admit charges for a request that counts as so many. It also reports whether the socket takes no notice of refusals, and must be closed.
func (s *Socket) Admit(weight int) (admitted, flooding bool) {
	l, now := s.limiter, time.Now()
	if l.lifted {
		return true, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if perSecond(l.limits.RequestsPerSecond).take(&s.spent, now, weight) == 0 && s.addressAdmits(now, weight) {
		s.strikes = max(s.strikes-1, 0)
		return true, false
	}
	s.strikes += weight
	return false, s.strikes >= MaxStrikes
}

func (s *Socket) addressAdmits(now time.Time, weight int) bool {
	if s.address == nil {
		return true
	}
	l := s.limiter
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rates[requests].take(&s.address.spent[requests], now, weight) == 0
}
