//go:build linux || darwin

package disk

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// FreeBytes is what this user may still write in a directory, or 0 if there is none.
func FreeBytes(dir string) uint64 {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil {
		return 0
	}
	return disk.Bavail * uint64(disk.Bsize)
}

// sameOwner keeps a file that root has replaced writable for the server's user.
func sameOwner(file *os.File, as os.FileInfo) error {
	owner := as.Sys().(*syscall.Stat_t)
	if int(owner.Uid) == os.Getuid() || os.Getuid() != 0 { // only root can give a file away
		return nil
	}
	return file.Chown(int(owner.Uid), int(owner.Gid))
}
