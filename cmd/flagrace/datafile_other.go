//go:build !unix

package main

import (
	"io"
	"os"
)

// sameOwner has nothing to do where a new file takes its directory's permissions.
func sameOwner(*os.File, os.FileInfo) error { return nil }

// replace closes the store first: Windows renames nothing over an open file, which also protects one that a server has opened since.
func replace(from, to string, store io.Closer) error {
	if err := store.Close(); err != nil {
		return err
	}
	return os.Rename(from, to)
}
