//go:build linux || darwin

package storage

import "golang.org/x/sys/unix"

// freeBytes is what this user may still write in a directory, or 0 if there is none.
func freeBytes(dir string) uint64 {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil {
		return 0
	}
	return disk.Bavail * uint64(disk.Bsize)
}
