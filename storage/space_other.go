//go:build !linux && !darwin

package storage

import "math"

// freeBytes is not known here, so a copy is tried, and fails if it does not fit.
func freeBytes(string) uint64 { return math.MaxUint64 }
