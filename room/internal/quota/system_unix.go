//go:build unix

package quota

import (
	"math"
	"time"

	"golang.org/x/sys/unix"
)

func threadTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used) // POSIX requires this clock
	return time.Duration(used.Nano())
}

// fileLimit returns 0 if there is none. Go has already raised it as far as a process may by itself.
func fileLimit() int {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil || limit.Cur > math.MaxInt32 {
		return 0
	}
	return int(limit.Cur)
}
