package moderation

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/blocklist"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// A Watcher keeps this process's copy of the policy up to date. It is safe for concurrent use.
type Watcher struct {
	desk       Desk
	supervisor *supervise.Supervisor
	// changed is called after each change of the policy.
	changed func()
	policy  atomic.Pointer[Policy]
	bell    chan struct{}

	mu sync.Mutex
	// restartDone is the restart that stood announced when this process began, and so has taken place.
	restartDone *int64
}

// These stand for the version of settings that have not been read, and of ones that cannot be.
const unread, unreadable = -1, -2

var settingsWork = supervise.Work{Kind: supervise.Service, ID: "settings"}

// NewWatcher returns one whose policy forbids nothing until it is refreshed.
func NewWatcher(desk Desk, supervisor *supervise.Supervisor, changed func()) *Watcher {
	w := &Watcher{desk: desk, supervisor: supervisor, changed: changed, bell: make(chan struct{}, 1)}
	w.policy.Store(&Policy{Settings: Settings{Version: unread}, blocklist: blocklist.New(nil, nil)})
	return w
}

// Current returns the policy as it stands.
func (w *Watcher) Current() *Policy { return w.policy.Load() }

// Rewritten is for [storage.Hooks]. Every ban changes the settings too.
func (w *Watcher) Rewritten(written []storage.Document) {
	if written == nil || slices.ContainsFunc(written, func(d storage.Document) bool { return d.Key == SiteKey }) {
		select {
		case w.bell <- struct{}{}:
		default:
		}
	}
}

// Run refreshes the policy whenever any node changes it, and each second while a restart is announced, until ctx is done.
func (w *Watcher) Run(ctx context.Context) {
	for ctx.Err() == nil {
		w.Refresh()
		var again <-chan time.Time
		if w.Current().RestartAt != 0 {
			again = time.After(time.Second)
		}
		select {
		case <-w.bell:
		case <-again:
		case <-ctx.Done():
		}
	}
}

// Refresh takes up the operator's settings and bans if they have changed.
func (w *Watcher) Refresh() {
	w.mu.Lock()
	defer w.mu.Unlock()
	was := w.Current().Settings
	settings, err := w.desk.Settings()
	if err != nil {
		w.supervisor.Fail(settingsWork, err)
		settings = was
		settings.Version = unreadable // the bans are records of their own, and must still be followed
	}
	w.restartDone = cmp.Or(w.restartDone, new(settings.RestartAt))
	if settings.RestartAt == *w.restartDone || settings.RestartAt <= w.desk.Clock.Millis() {
		settings.RestartAt = 0
	}
	if reflect.DeepEqual(settings, was) {
		return
	}
	bans, err := w.desk.Store.Bans()
	if err != nil {
		w.supervisor.Fail(settingsWork, err)
		return
	}
	banned := map[string]bool{}
	for _, ban := range bans {
		banned[ban.Player.String()] = true
	}
	w.policy.Store(&Policy{settings, blocklist.New(settings.Words, settings.Allowed), banned})
	w.changed()
}

// GhostName is the name under which a stored run is raced. It reports false for a banned player's.
func (w *Watcher) GhostName(run protocol.Standing) (string, bool) {
	policy := w.Current()
	return policy.PublicName(run.Name), !policy.banned[run.Player]
}

// ScreenEvent is [Policy.ScreenEvent] by the policy as it stands.
func (w *Watcher) ScreenEvent(e *protocol.Event, organisers []string) {
	w.Current().ScreenEvent(e, organisers)
}
