package quota

import (
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// A Rate is something that an address may do only so often.
type Rate int

// The rates.
const (
	NewRooms Rate = iota
	// Lookups are the JSON routes, QR codes and new sockets.
	Lookups
	NewEvents
	NewGroups
	Reports
	// DeviceChanges are new codes, new passkeys and signings out.
	DeviceChanges
	// Calls are a group's calls and challenges. They are counted by player, and not by address.
	Calls
	// Previews are the pages of invitations that name nobody, and so may be guesses at a code.
	Previews
	requests
	wrongCodes
	rateCount
)

const (
	day                                  = 24 * time.Hour
	reportsPerDay                        = 30
	deviceChangesPerHour, callsPerMinute = 300, 3
)

// A rate lets one thing be done in each interval, and a window's worth at once.
type rate struct{ interval, window time.Duration }

func ratesOf(l Limits) [rateCount]rate {
	perMinute := func(n int) rate { return per(n, time.Minute, 5) }
	return [rateCount]rate{
		NewRooms: perMinute(l.RoomsPerMinute), Lookups: perMinute(l.LookupsPerMinute), wrongCodes: perMinute(l.WrongCodesPerMinute),
		Previews: perMinute(l.WrongCodesPerMinute), NewEvents: per(l.EventsPerDay, day, 1), Reports: per(reportsPerDay, day, 1), requests: perSecond(l.RequestsPerAddress),
		NewGroups: per(l.EventsPerDay, day, 1), DeviceChanges: per(deviceChangesPerHour, time.Hour, 1), Calls: per(callsPerMinute, time.Minute, 1),
	}
}

// per allows n in each period, and that of so many periods at once.
func per(n int, period time.Duration, periods int) rate {
	interval := max(period/time.Duration(n), 1)
	return rate{interval, interval * time.Duration(n*periods)}
}

func perSecond(n int) rate { return per(n, time.Second, 10) }

// A bucket is the instant at which all that has been spent so far will have been earned.
type bucket struct{ earnedAt time.Time }

func (b bucket) owed(now time.Time) time.Duration { return max(b.earnedAt.Sub(now), 0) }

func (b *bucket) charge(now time.Time, cost time.Duration) { b.earnedAt = now.Add(b.owed(now) + cost) }

// wait returns how long it is until n more may be spent. More than a window's worth counts as that much.
func (r rate) wait(b bucket, now time.Time, n int) time.Duration {
	return max(b.owed(now)+r.cost(n)-r.window, 0)
}

func (r rate) cost(n int) time.Duration { return min(r.interval*time.Duration(n), r.window) }

// take spends n, unless it returns a wait.
func (r rate) take(b *bucket, now time.Time, n int) time.Duration {
	wait := r.wait(*b, now, n)
	if wait == 0 {
		b.charge(now, r.cost(n))
	}
	return wait
}

// Spend takes one from an address's rate, or returns why it cannot.
func (l *Limiter) Spend(address string, r Rate) *protocol.Error {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	u := l.usageOf(address, now)
	if u == nil {
		return nil
	}
	switch wait := l.rates[r].take(&u.spent[r], now, 1); {
	case wait == 0:
		return nil
	case r == NewRooms:
		return tooSoon(wait, "too many new rooms from your address: wait a minute")
	case r == NewEvents:
		return dailyLimit(wait, "events", l.limits.EventsPerDay)
	case r == NewGroups:
		return dailyLimit(wait, "groups", l.limits.EventsPerDay)
	case r == Calls:
		return tooSoon(wait, "you have called %d times in a minute: give them time to come", callsPerMinute)
	case r == Reports:
		return dailyLimit(wait, "reports", reportsPerDay)
	default:
		return tooSoon(wait, "too many requests from your address: wait a few seconds")
	}
}

func dailyLimit(wait time.Duration, things string, most int) *protocol.Error {
	refusal := tooSoon(wait, "your address has reached its limit of %d %s a day: the next can be made in %d minutes", most, things, (wait+time.Minute-1)/time.Minute)
	refusal.Reason, refusal.Most = "too_many_"+things, most
	return refusal
}

// Refund gives back what [Limiter.Spend] took, for a request that was then refused for another reason.
func (l *Limiter) Refund(address string, r Rate) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if u := l.usageOf(address, time.Now()); u != nil {
		u.spent[r].earnedAt = u.spent[r].earnedAt.Add(-l.rates[r].interval)
	}
}

// ErrGuessing refuses a room that is new to someone whose address has used up its wrong codes.
var ErrGuessing = tooSoon(time.Minute, "too many wrong codes or passwords from your address: wait a minute")

// Guess calls a function that tries a room's code and reports whether that was wrong. The function is told if the
// address has no wrong codes left.
//
// A try that is under way counts as wrong until it is known to be right. So when a class joins all at once, the last
// of them wait for the first, and nobody is refused.
func (l *Limiter) Guess(address string, try func(exhausted bool) (wrong bool)) {
	u, exhausted := l.beginGuess(address)
	if u == nil {
		try(exhausted)
		return
	}
	wrong := false
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if wrong {
			u.spent[wrongCodes].charge(time.Now(), l.rates[wrongCodes].interval)
		}
		if u.guesses, u.users = u.guesses-1, u.users-1; u.guessed != nil {
			close(u.guessed)
			u.guessed = nil
		}
	}()
	wrong = try(false)
}

// beginGuess returns the usage on which a guess has been counted, if one has.
func (l *Limiter) beginGuess(address string) (counted *usage, exhausted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for r := l.rates[wrongCodes]; ; {
		now := time.Now()
		switch u := l.usageOf(address, now); {
		case u == nil:
			return nil, false
		case u.spent[wrongCodes].owed(now)+r.interval*time.Duration(u.guesses+1) <= r.window:
			u.guesses, u.users = u.guesses+1, u.users+1
			return u, false
		case u.guesses == 0:
			return nil, true
		default:
			if u.guessed == nil {
				u.guessed = make(chan struct{})
			}
			guessed := u.guessed
			l.mu.Unlock()
			<-guessed
			l.mu.Lock()
		}
	}
}
