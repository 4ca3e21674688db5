package clock

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyALongStepForwardIsFollowedAtOnce(t *testing.T) {
	for step, want := range map[time.Duration]time.Duration{
		-time.Hour: 0, -2 * time.Second: 0, 2 * time.Second: 0, time.Hour: time.Hour,
	} {
		synctest.Test(t, func(t *testing.T) {
			var offset time.Duration
			c := New(func() time.Time { return time.Now().Add(offset) })
			began := c.Now()
			offset = step
			for range 64 {
				time.Sleep(100 * time.Millisecond)
				c.Now()
			}
			if got := c.Now().Sub(began); (got - want - 6400*time.Millisecond).Abs() > 4*time.Millisecond {
				t.Errorf("after a step of %v, 6.4 s were timed as %v", step, got)
			}
		})
	}
}

func TestDifferenceIsMadeUpSlowlyOrWhenTheClockIsReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var offset time.Duration
		c := New(func() time.Time { return time.Now().Add(offset) })
		offset = -2 * time.Second
		if time.Sleep(2000 * time.Second); c.Ahead() != time.Second {
			t.Errorf("half way, it is %v ahead", c.Ahead())
		}
		if time.Sleep(time.Hour); c.Ahead() != 0 {
			t.Errorf("it is still %v ahead", c.Ahead())
		}
		offset = -time.Hour
		if c.Reset(); c.Ahead() != 0 {
			t.Errorf("after a reset it is %v ahead", c.Ahead())
		}
	})
}
