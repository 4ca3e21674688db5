package storage

import (
	"fmt"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// upgrade brings a file of an earlier format to the current one. Its errors are sentences for the operator.
func (s *Store) upgrade(path string) error {
	old, err := disk.OpenLocked(path)
	if err != nil {
		return explain(path, err)
	}
	defer func() { _ = old.Close() }()
	var version int
	err = old.View(func(tx *bbolt.Tx) (err error) {
		version, err = formatOf(tx) // again, since another process may have had the lock meanwhile
		return err
	})
	switch {
	case err != nil, version == Format:
	case version == 3:
		err = disk.SurvivingDamage(func() error { return old.Update(s.fromFormat3) })
	default:
		err = s.fromFormat2().Run(old, s.log)
	}
	switch {
	case disk.IsDamage(err):
		return explain(path, err)
	case err != nil:
		return fmt.Errorf("%s could not be upgraded (%w), and is unchanged: its directory must be writable, with room for half of its size", path, err)
	}
	s.log.Info("the data file has been upgraded", "format", Format)
	return nil
}

// upgraded returns a change that an earlier release has left in a cluster's log, as this release would have written it.
func (c change) upgraded() change {
	if c.Format < 3 && c.Result != nil {
		c.Result = withAssistedMarked(c.Result)
	}
	if c.Format < 4 {
		c.Update = c.typed()
	}
	return c
}
