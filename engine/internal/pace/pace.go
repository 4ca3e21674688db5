// Package pace has what the games share in telling a hand's timing from a program's.
package pace

import "slices"

// Quantile returns the wait that a share of the others are not longer than. There must be at least one.
func Quantile(waits []int64, share float64) float64 {
	sorted := slices.Sorted(slices.Values(waits))
	return float64(sorted[int(share*float64(len(sorted)-1)+0.5)])
}

// Spread is how many times as long the longer waits are as the shorter ones, leaving a tenth out at each end.
func Spread(waits []int64) float64 { return Quantile(waits, 0.9) / max(Quantile(waits, 0.1), 1) }
