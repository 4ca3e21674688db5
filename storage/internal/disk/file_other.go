//go:build !linux && !darwin

package disk

import (
	"math"
	"os"
)

// FreeBytes is not known here, so a copy is tried, and fails if it does not fit.
func FreeBytes(string) uint64 { return math.MaxUint64 }

// sameOwner has nothing to do where a new file takes its directory's permissions.
func sameOwner(*os.File, os.FileInfo) error { return nil }
