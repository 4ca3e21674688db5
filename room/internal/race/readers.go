package race

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// Readers returns the list that opens a result only to its racers and to some others. It
// holds hashes, so that a result does not name those who only watched, and erasing need not find it.
func Readers(result *protocol.Result, others []string) (readers []string) {
	for _, player := range others {
		if _, raced := result.StandingOf(player); !raced || readers == nil { // an empty list would open it to all
			readers = append(readers, readerHash(result, player))
		}
	}
	return readers
}

// MayRead reports whether a result is open to a player, who is "" if they are not known.
func MayRead(result *protocol.Result, player string) bool {
	_, raced := result.StandingOf(player)
	return result.Readers == nil || player != "" && (raced || slices.Contains(result.Readers, readerHash(result, player)))
}

func readerHash(result *protocol.Result, player string) string {
	sum := sha256.Sum256([]byte(result.Commitment + player))
	return hex.EncodeToString(sum[:12])
}
