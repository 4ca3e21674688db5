// Package rng is the randomness behind every puzzle. What it returns for a seed
// must never change, so it takes only raw words from ChaCha8, whose stream is
// fixed by a specification, and does its own bounding and shuffling.
package rng

import (
	"crypto/sha256"
	"math/bits"
	"math/rand/v2"

	"github.com/flagrace/flagrace/engine"
)

// Rand is a stream of random choices. It is not safe for concurrent use.
type Rand struct{ source *rand.ChaCha8 }

// New returns the stream for one version of a generator. The label keeps the
// key apart from the seed's published hash.
func New(version byte, seed engine.Seed) Rand {
	key := append([]byte("flagrace generator\x00"), version)
	return Rand{rand.NewChaCha8(sha256.Sum256(append(key, seed[:]...)))}
}

// Below returns each of 0 to n-1 with the same chance, by Lemire's method.
func (r Rand) Below(n int) int {
	bound := uint64(n)
	for {
		high, low := bits.Mul64(r.source.Uint64(), bound)
		if low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// Pick moves a fair sample of n items to the front, in a fair order, and
// returns it. With n = len(items) it is a shuffle.
func Pick[T any](r Rand, items []T, n int) []T {
	for i := range n {
		j := i + r.Below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:n]
}
