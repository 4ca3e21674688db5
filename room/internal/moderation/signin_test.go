package moderation

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/storage"
)

func TestLinkLastsFifteenMinutesAndASignInTwelveHours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		expect := func(want, got error) {
			t.Helper()
			if !errors.Is(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		store, err := storage.Open(t.TempDir(), slog.New(slog.DiscardHandler))
		expect(nil, err)
		defer func() { _ = store.Close() }()
		desk := Desk{Store: store, Log: slog.New(slog.DiscardHandler), Clock: clock.New(nil)}
		prompt, err := desk.NewLink(t.Context(), "test")
		expect(nil, err)
		late, err := desk.NewLink(t.Context(), "test")
		expect(nil, err)

		time.Sleep(14 * time.Minute)
		secret, err := desk.SignIn(t.Context(), prompt)
		expect(nil, err)
		time.Sleep(2 * time.Minute)
		_, err = desk.SignIn(t.Context(), late)
		expect(ErrSignedOut, err)

		time.Sleep(12*time.Hour - 3*time.Minute)
		_, err = desk.SignedIn(secret)
		expect(nil, err)
		time.Sleep(2 * time.Minute)
		_, err = desk.SignedIn(secret)
		expect(ErrSignedOut, err)
	})
}
