// Package backup makes a running server's backups when they are due, and sees to it that going back to one undoes no erasure and no ban.
package backup

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

// A Keeper is safe for concurrent use.
type Keeper struct {
	desk moderation.Desk
	log  *slog.Logger
	// leads reports whether it is for this node to make backups.
	leads func() bool

	ledgerDue chan struct{}
	// failure is why the last try has failed, or nil.
	failure atomic.Pointer[string]
}

// NewKeeper takes its schedule from the desk's store.
func NewKeeper(desk moderation.Desk, leads func() bool) *Keeper {
	return &Keeper{desk: desk, log: desk.Log, leads: leads, ledgerDue: make(chan struct{}, 1)}
}

// A State is how one node's backups stand.
type State struct {
	// EveryMs is 0 if none are made.
	EveryMs int64 `json:"everyMs"`
	// At and Bytes are the latest one's, if Kept is not 0.
	At      int64  `json:"at"`
	Bytes   int64  `json:"bytes"`
	Kept    int    `json:"kept"`
	Dir     string `json:"dir"`
	Failure string `json:"failure,omitempty"`
}

// State looks at the files.
func (k *Keeper) State() State {
	plan, kept := k.desk.Store.Backups(), k.desk.Store.KeptBackups()
	state := State{EveryMs: plan.Every.Milliseconds(), Kept: len(kept), Dir: plan.Dir, Failure: *cmp.Or(k.failure.Load(), new(string))}
	if len(kept) > 0 {
		state.At, state.Bytes = kept[0].At.UnixMilli(), kept[0].Bytes
	}
	return state
}

// Holds is how long backups keep what has been erased.
func Holds(plan storage.Backups) time.Duration {
	const longest = 100 * 365 * 24 * time.Hour // more would overflow
	return plan.Every * min(time.Duration(plan.Keep), longest/max(plan.Every, 1))
}

// Rewritten is for [storage.Hooks]. A ban comes with a change to the site's settings.
func (k *Keeper) Rewritten(written []storage.Document) {
	if written == nil || slices.ContainsFunc(written, func(d storage.Document) bool {
		return strings.HasPrefix(d.Key, moderation.ErasedPrefix) || strings.HasPrefix(d.Key, identity.EpochPrefix) || d.Key == moderation.SiteKey
	}) {
		select {
		case k.ledgerDue <- struct{}{}:
		default:
		}
	}
}

// CatchUp is for a file that has been copied into place by hand, or restored in an earlier format. Any other node of a cluster has its records from the rest.
func (k *Keeper) CatchUp(ctx context.Context) {
	if position, _, err := k.desk.Store.Position(); err != nil || position.Cluster != "" && !k.desk.Store.WasUpgraded() {
		return
	}
	if done, err := ApplyLedger(ctx, k.desk, k.desk.Store.Backups()); err != nil {
		k.log.Error("erasures and bans from after this file's time may not have been applied again", "error", err)
	} else if done != (Applied{}) {
		k.log.Info("the data file is a backup, so what came after it has been applied again", "applied", done)
	}
}

// KeepLedger runs until ctx is done. It does so without automatic backups too, for those that are made by hand.
func (k *Keeper) KeepLedger(ctx context.Context) {
	for stopping := false; ; {
		if err := NoteLedger(k.desk, k.desk.Store.Backups()); err != nil {
			k.log.Error("erasures and bans could not be noted beside the backups", "error", err)
		}
		if stopping {
			return
		}
		select {
		case <-k.ledgerDue:
		case <-ctx.Done():
			stopping = true
		}
	}
}

// Run makes backups until ctx is done. It leaves the first minute to the players who come back after a restart.
// It goes by the server's clock and not by a long timer, which stands still while a laptop sleeps.
func (k *Keeper) Run(ctx context.Context) {
	every := k.desk.Store.Backups().Every
	if every == 0 {
		return
	}
	var due time.Time
	for ticks := time.Tick(min(max(every/4, 50*time.Millisecond), time.Minute)); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		if now := k.desk.Store.Now(); !now.Before(due) {
			due = now.Add(k.look(ctx, now))
		}
	}
}

// look does what is due, and returns how long it is until the next look.
func (k *Keeper) look(ctx context.Context, now time.Time) time.Duration {
	store := k.desk.Store
	every := store.Backups().Every
	kept, overdue := store.KeptBackups(), k.overdue(now)
	if len(kept) > 0 && now.After(kept[0].At) && now.Sub(kept[0].At) < every {
		return every - now.Sub(kept[0].At)
	}
	// A node that has led before replaces its last backup once that holds erased data for too long.
	var err error
	if k.leads() || len(kept) > 0 && kept[0].At.Before(overdue) {
		var made bool
		if made, err = store.BackUp(ctx); made && err == nil {
			k.log.Info("a backup has been made", "in", store.Backups().Dir)
		}
	}
	if k.failure.Store(nil); err != nil && ctx.Err() == nil {
		k.failure.Store(new(err.Error()))
		k.log.Error("no backup could be made, and the last one stays", "cause", err)
	}
	if err := store.PruneBackups(overdue); err != nil {
		k.log.Error("old backups could not be deleted", "error", err)
	}
	if err != nil || !k.leads() {
		return min(every, time.Hour)
	}
	return every
}

// overdue is the instant before which a backup would, by the next look, have held erased data for longer than [Holds].
// On a quiet server, few new backups would push it out.
func (k *Keeper) overdue(now time.Time) time.Time {
	plan := k.desk.Store.Backups()
	own, _ := ledgerOf(k.desk) // KeepLedger logs it
	var before int64
	for _, at := range own.Erased {
		if now.Add(plan.Every).Sub(time.UnixMilli(at)) > Holds(plan) {
			before = max(before, at+min(plan.Every, time.Minute).Milliseconds()) // one may have been made while the erasing went on
		}
	}
	return time.UnixMilli(before)
}
