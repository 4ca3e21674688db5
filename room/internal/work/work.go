// Package work shares out the time that generators and solvers take, so that
// whoever asks for the hardest puzzles and hints is the only one to wait.
package work

import (
	"context"
	"maps"
	"runtime"
	"sync"
	"time"
)

const (
	// savings is how much of a rate may be used at once.
	savings = 20 * time.Second
	// maxWaiting is how many jobs of one address may wait their turn: one for each of its connections.
	maxWaiting = 1000
	// squeeze divides each address's rate while the server as a whole is over its
	// own. What ordinary play needs is still far below that.
	squeeze = 20
	// heavy is the share of its savings past which an address is one of those that leave a core free between them.
	heavy = 0.1
)

// Rates are in milliseconds of work a second.
type Rates struct{ Player, Address, All int }

// A Payer is who work is done for. Either part may be empty.
type Payer struct{ Player, Address string }

// A Meter is safe for concurrent use. A nil one has no limits.
type Meter struct {
	rates      Rates
	heavyTurns chan struct{}

	mu                 sync.Mutex
	all                account
	players, addresses map[string]*account
	sweptAt            time.Time
}

// An account's debt is the instant at which its work so far will have been earned.
type account struct {
	debt time.Time
	// An address's jobs take turns, so that it never holds more than one core.
	turn    chan struct{}
	waiting int
}

// used is the share of the savings that has been spent. Over 1, it is overdrawn.
func (a *account) used(now time.Time) float64 { return float64(a.debt.Sub(now)) / float64(savings) }

func (a *account) charge(now time.Time, work time.Duration, rate int) {
	if a.debt.Before(now) {
		a.debt = now
	}
	a.debt = a.debt.Add(work * 1000 / time.Duration(rate))
}

// NewMeter returns a meter on which nothing has been spent.
func NewMeter(rates Rates) *Meter {
	return &Meter{rates: rates, heavyTurns: make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1)), players: map[string]*account{}, addresses: map[string]*account{}}
}

// accounts needs the lock to be held.
func (m *Meter) accounts(payer Payer, now time.Time) (player, address *account) {
	if now.Sub(m.sweptAt) > time.Minute {
		m.sweptAt = now
		settled := func(_ string, a *account) bool { return a.waiting == 0 && a.debt.Before(now) }
		maps.DeleteFunc(m.players, settled)
		maps.DeleteFunc(m.addresses, settled)
	}
	find := func(accounts map[string]*account, key string) *account {
		a := accounts[key]
		if a == nil {
			if a = (&account{turn: make(chan struct{}, 1)}); key != "" {
				accounts[key] = a
			}
		}
		return a
	}
	return find(m.players, payer.Player), find(m.addresses, payer.Address)
}

// Allows reports whether a payer may ask for more.
func (m *Meter) Allows(payer Payer) bool {
	if m == nil {
		return true
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	player, address := m.accounts(payer, now)
	return player.used(now) < 1 && address.used(now) < 1 && address.waiting < maxWaiting
}

// Run does a job and charges for it. Work that was promised before its address
// became overdrawn first waits until that is earned, or ctx is done.
func (m *Meter) Run(ctx context.Context, payer Payer, job func()) {
	if m == nil {
		job()
		return
	}
	m.mu.Lock()
	player, address := m.accounts(payer, time.Now())
	player.waiting++
	address.waiting++
	m.mu.Unlock()
	address.turn <- struct{}{}
	if wait := time.Until(address.debt.Add(-savings)); wait > 0 { // only the holder of the turn writes it
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	if address.used(time.Now()) > heavy {
		m.heavyTurns <- struct{}{}
		defer func() { <-m.heavyTurns }()
	}
	defer func(began time.Time) {
		m.mu.Lock()
		defer m.mu.Unlock()
		now := time.Now()
		took := now.Sub(began)
		player.charge(now, took, m.rates.Player)
		if m.all.charge(now, took, m.rates.All); m.all.used(now) >= 1 {
			took *= squeeze
		}
		address.charge(now, took, m.rates.Address)
		player.waiting--
		address.waiting--
		<-address.turn
	}(time.Now())
	job()
}
