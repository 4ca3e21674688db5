//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// sameOwner keeps a file that root has compacted writable for the server's user.
func sameOwner(file *os.File, as os.FileInfo) error {
	owner := as.Sys().(*syscall.Stat_t)
	if int(owner.Uid) == os.Getuid() {
		return nil
	}
	return file.Chown(int(owner.Uid), int(owner.Gid))
}

// replace renames while the store still has its lock, so that no server opens the old file meanwhile.
func replace(from, to string, store io.Closer) error {
	if err := errors.Join(os.Rename(from, to), store.Close()); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
