//go:build testclock

package main

import (
	"os"
	"time"
)

// A build for the browser's tests starts its clock at the instant in TEST_CLOCK, if that is set.
func init() {
	if start, err := time.Parse(time.RFC3339, os.Getenv("TEST_CLOCK")); err == nil {
		offset := time.Until(start)
		wallClock = func() time.Time { return time.Now().Add(offset) }
	}
}
