package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// checkFile reads through a file that no store has open.
func checkFile(path string, stopping func() error) error {
	if _, err := inspect(path); err != nil {
		return err
	}
	return disk.View(path, func(tx *bbolt.Tx) error {
		if keyOf(tx) == nil {
			return errors.New("it holds nothing")
		}
		return (&Store{log: slog.New(slog.DiscardHandler)}).check(tx, stopping)
	})
}

// Sound returns the path of a backup that has been read through: the one that is named, or with "" the latest that is sound.
// A name may be that of a file in the directory of backups.
func (b Backups) Sound(name string) (string, error) {
	if name == "" {
		switch latest := b.latestSound(); len(latest) {
		case 0:
			return "", fmt.Errorf("there is no sound backup in %s: name a file, or give the server's --data or --backup-dir", b.Dir)
		case 1:
			return latest[0], nil
		default:
			return "", fmt.Errorf("%s has backups of several servers, or of one that has started afresh: name one of their latest, the newest first: %s", b.Dir, strings.Join(latest, " or "))
		}
	}
	for _, path := range []string{name, filepath.Join(b.Dir, name)} {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err := checkFile(path, never); err != nil {
			return "", fmt.Errorf("%s is not a sound backup (%.120s), so nothing has changed: choose another", path, disk.CauseOf(err).Error())
		}
		return path, nil
	}
	return "", fmt.Errorf("there is no file %s, nor is it in %s", name, b.Dir)
}

// latestSound has one backup for each signing key.
func (b Backups) latestSound() (paths []string) {
	found := map[string]bool{}
	for _, kept := range b.list() {
		if key := string(keyIn(kept.Path)); !found[key] && checkFile(kept.Path, never) == nil {
			found[key], paths = true, append(paths, kept.Path)
		}
	}
	return paths
}

// explain is like the function of that name, but tells of the latest sound backup if the file is damaged.
func (b Backups) explain(path string, err error) error {
	explained := explain(path, err)
	if damage, is := errors.AsType[damagedFile](explained); is {
		damage.backup, damage.flags = strings.Join(b.latestSound(), " or "), b.flagsFor(path)
		return damage
	}
	return explained
}

// flagsFor returns those by which a command finds a data file and these backups.
func (b Backups) flagsFor(path string) string {
	dir := filepath.Dir(path)
	if b.Dir == BackupsIn(dir).Dir {
		return fmt.Sprintf(`--data "%s"`, dir)
	}
	return fmt.Sprintf(`--data "%s" --backup-dir "%s"`, dir, b.Dir)
}

// A damagedFile is a sentence for the operator.
type damagedFile struct{ path, cause, backup, flags string }

func (d damagedFile) Error() string {
	if d.backup != "" {
		return fmt.Sprintf(`%s is damaged (%.120s): the latest sound backup is %s, which this puts back: flagrace restore %s`, d.path, d.cause, d.backup, d.flags)
	}
	return fmt.Sprintf("%s is damaged (%.120s): restore it from a backup, or move it away to start afresh", d.path, d.cause)
}

// Restore copies a backup into a data directory, which no server may be using. It returns the backup's format,
// and the path under which the file that was there is kept, or "" if there was none.
func Restore(dir, backup string) (replaced string, format int, err error) {
	path := filepath.Join(dir, fileName)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := disk.View(path, func(*bbolt.Tx) error { return nil }); errors.Is(err, bolterrors.ErrTimeout) {
		return "", 0, fmt.Errorf("%s is in use: stop the server, and then restore", path)
	}
	source, err := os.Open(backup)
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = source.Close() }()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", 0, explain(dir, err)
	}
	next, err := disk.WriteSpool(path, source)
	if err != nil {
		return "", 0, fmt.Errorf("the backup could not be copied (%w), so nothing has changed", err)
	}
	defer func() { _ = os.Remove(next) }() // if it has not been published
	if format, err = inspect(next); err != nil {
		return "", 0, explain(backup, err)
	}
	replaced = path + time.Now().UTC().Format(".replaced-2006-01-02-150405.000Z")
	if err = os.Rename(path, replaced); errors.Is(err, fs.ErrNotExist) {
		replaced = ""
	} else if err != nil {
		return "", 0, err
	}
	if err := disk.Publish(next, path); err != nil {
		if replaced != "" {
			err = errors.Join(err, os.Rename(replaced, path))
		}
		return "", 0, fmt.Errorf("the backup could not be put in place: %w", err)
	}
	return replaced, format, nil
}
