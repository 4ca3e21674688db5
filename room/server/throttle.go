package server

import (
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/protocol"
)

// maxStrikes is how far a socket's refused requests may outnumber the others
// before it is closed. Even a refusal costs a read and a write.
const maxStrikes = 1000

// A throttle is what one socket has used. Without tokens it has no limits.
type throttle struct {
	tokens  *rate.Limiter
	address *addressLimits
	// strikes is atomic since whoever closes a socket reads its last frames.
	strikes atomic.Int64
}

// perSecond allows that many a second, and ten seconds' worth at once.
func perSecond(n int) *rate.Limiter { return rate.NewLimiter(rate.Limit(n), 10*n) }

// weight counts a large frame, or one that is answered with a snapshot, as several.
func weight(request protocol.Request, bytes int64) int {
	if _, joining := request.(*protocol.Join); joining {
		bytes += 4 << 10
	}
	return 1 + int(bytes>>10)
}

// admit charges for all that has been read since it was last called. It slows down and at last closes a socket that takes no notice.
func (se *session) admit(now time.Time, request protocol.Request) bool {
	weight := weight(request, se.out.ws.Tally())
	if se.tokens == nil {
		return true
	}
	take := func(l *rate.Limiter) bool { return l.AllowN(now, min(weight, l.Burst())) }
	if take(se.tokens) && (se.address == nil || take(se.address.requests)) {
		se.strikes.Store(max(se.strikes.Load()-1, 0))
		return true
	}
	if se.strikes.Add(int64(weight)) >= maxStrikes {
		se.out.ws.Stall()
		se.out.Close(int(websocket.StatusPolicyViolation), "too many requests")
	}
	time.Sleep(time.Millisecond)
	return false
}
