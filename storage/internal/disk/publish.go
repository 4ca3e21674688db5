package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// NeedRoom refuses a copy of that size unless it would leave room in its directory for the saves that go on meanwhile.
func NeedRoom(dir string, size int64) error {
	if free, needed := FreeBytes(dir), uint64(size)+spareBytes; free < needed {
		return fmt.Errorf("the disk is nearly full: %s has %d MB free, and a copy needs %d", dir, free>>20, needed>>20)
	}
	return nil
}

// MakeDirectory makes a private one if there is none. It belongs to whoever owns the one above it.
func MakeDirectory(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return settle(dir, os.O_RDONLY, func(*os.File) error { return nil })
}

// WriteSpool writes a private file beside another, and returns its path.
func WriteSpool(beside string, contents io.Reader) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(beside), filepath.Base(beside)+SpoolInfix)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, contents)
	if err = cmp.Or(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}

// Publish gives a finished spool its name, so that a crash leaves it whole or not at all. It belongs to whoever owns its directory.
func Publish(spool, path string) error {
	if err := settle(spool, os.O_WRONLY, (*os.File).Sync); err != nil {
		return err
	}
	if err := os.Rename(spool, path); err != nil {
		return err
	}
	return syncDirectory(filepath.Dir(path))
}

func settle(path string, mode int, finish func(*os.File) error) error {
	above, statErr := os.Stat(filepath.Dir(path))
	file, err := os.OpenFile(path, mode, 0)
	if err = cmp.Or(statErr, err); err != nil {
		return err
	}
	return cmp.Or(sameOwner(file, above), finish(file), file.Close())
}

func syncDirectory(path string) error {
	if runtime.GOOS == "windows" { // which cannot
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
