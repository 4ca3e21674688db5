// Package clock is the server's one source of the time. It starts from the machine's wall clock and then runs by
// the monotonic one, so that setting the machine's clock cannot shorten a run or lengthen a wait.
package clock

import (
	"sync/atomic"
	"time"
)

const (
	// Gap is how far the wall clock must be ahead for a [Clock] to jump to it. A machine that was suspended looks
	// just so, and rooms treat any gap of this length as an outage, in which no round's time runs.
	Gap = 3 * time.Second
	// Any other difference is made up by one part in slew, which is also the most that NTP bends the monotonic clock.
	slew = 2000
)

// A Clock is safe for concurrent use.
type Clock struct {
	wall    func() time.Time
	setting atomic.Pointer[setting]
}

// A setting is what the clock showed at one reading of the monotonic clock.
type setting struct{ read, shown time.Time }

// New returns a clock that starts from a wall clock, or with nil from the machine's.
func New(wall func() time.Time) *Clock {
	c := &Clock{wall: wall}
	c.Reset()
	return c
}

func (c *Clock) read() (monotonic, wall time.Time) {
	monotonic = time.Now()
	if c.wall == nil {
		return monotonic, monotonic.Round(0)
	}
	return monotonic, c.wall().Round(0)
}

// Now returns the time. It carries no monotonic reading, since the clock has already applied that.
func (c *Clock) Now() time.Time {
	last := c.setting.Load()
	read, wall := c.read()
	elapsed := read.Sub(last.read)
	now := last.shown.Add(elapsed)
	switch behind := wall.Sub(now); {
	case behind >= Gap:
		now = wall
	case elapsed >= time.Second:
		now = now.Add(min(max(behind, -elapsed/slew), elapsed/slew))
	default:
		return now
	}
	c.setting.CompareAndSwap(last, &setting{read, now}) // or else another goroutine has just done the same
	return now
}

// Millis returns the time in milliseconds since 1970, as the protocol has it.
func (c *Clock) Millis() int64 { return c.Now().UnixMilli() }

// Ahead returns how far the clock is ahead of the wall clock, which has then been set back.
func (c *Clock) Ahead() time.Duration {
	_, wall := c.read()
	return c.Now().Sub(wall)
}

// Reset takes up the wall clock's time at once, even if that is earlier. It is for moments at which nothing is being timed.
func (c *Clock) Reset() {
	read, wall := c.read()
	c.setting.Store(&setting{read, wall})
}
