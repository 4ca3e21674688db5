package operator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/flagrace/flagrace/room/internal/backup"
	"github.com/flagrace/flagrace/storage"
)

// Restore puts a backup in the place of a directory's data file, and says what it has done. With no file it takes the latest sound one.
func Restore(ctx context.Context, dir string, backups storage.Backups, file string, out io.Writer) (err error) {
	if file, err = backups.Sound(file); err != nil {
		return err
	}
	if old, err := storage.OpenReadOnly(dir); err == nil { // it may have been changed while no server ran
		_, _ = backup.NoteLedger(deskOf(old, nil), backups), old.Close() // if it is too damaged, the server's last ledger stands
	}
	replaced, format, err := storage.Restore(dir, file)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(out, "Restored %s.\n", file)
	if replaced != "" {
		_, _ = fmt.Fprintf(out, "The file that it replaces is kept as %s: delete that once all is well.\n", replaced)
	}
	if format < storage.Format { // to open it would convert it, and it may be for the release that wrote it
		_, _ = fmt.Fprintln(out, "It is of an earlier format. This release converts it at its next start, and then applies later erasures and bans again.")
		return nil
	}
	store, err := storage.OpenExisting(dir, slog.Default())
	if err != nil {
		return err
	}
	done, err := backup.ApplyLedger(ctx, deskOf(store, nil), backups)
	if done != (backup.Applied{}) {
		_, _ = fmt.Fprintf(out, "Applied again, from after that backup: %v.\n", done)
	} else if err == nil {
		_, _ = fmt.Fprintf(out, "No later erasure or ban is listed in %s, so none has been applied again.\n", backups.Dir)
	}
	return errors.Join(err, store.Close())
}
