package engine

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// A Seed is the secret from which a puzzle is made.
type Seed [16]byte

// NewSeed draws a seed from the system's secure source.
func NewSeed() Seed {
	var seed Seed
	rand.Read(seed[:])
	return seed
}

// ParseSeed reads 32 hex digits.
func ParseSeed(text string) (Seed, error) {
	raw, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(raw) != len(Seed{}) {
		return Seed{}, fmt.Errorf("%.70q is not a seed: a seed is 32 hex digits", text)
	}
	return Seed(raw), nil
}

// String returns the seed as 32 hex digits.
func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// Commitment is the hash that a round publishes before it starts.
func (s Seed) Commitment() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// Next returns the seed that follows s in a repeatable series.
func (s Seed) Next() Seed {
	sum := sha256.Sum256(append([]byte("flagrace next seed\x00"), s[:]...))
	return Seed(sum[:len(s)])
}
