package server

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func usualLimits() Limits {
	usual := DefaultLimits()
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		const slower = 5 // the race detector makes all work dearer
		usual.WorkPerPlayer, usual.WorkPerAddress, usual.WorkInAll = slower*usual.WorkPerPlayer, slower*usual.WorkPerAddress, slower*usual.WorkInAll
	}
	return usual
}

func TestSchoolBehindOneAddressMeetsNoRefusal(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: usualLimits(), NoHolding: true})
	var pupils sync.WaitGroup
	for range 300 {
		c := s.player("Pupil")
		pupils.Go(func() {
			if err := s.lesson(c); err != nil {
				t.Error(err)
			}
		})
	}
	pupils.Wait()
}

// lesson is the daily puzzle, then a game with its review, then another.
func (s *testSite) lesson(c *client.Client) error {
	for _, daily := range []bool{true, false, false} {
		if _, err := c.Solo(s.ctx, protocol.Settings{Game: "maze", Daily: daily}); err != nil {
			return err
		}
		if err := c.Resign(s.ctx); err != nil {
			return err
		}
		ended, err := client.Await[*protocol.Ended](s.ctx, c)
		if err != nil {
			return err
		}
		if daily {
			continue
		}
		response, err := plainHTTP.Get(s.url + "/api/results/" + ended.Result + "/review/" + c.Player())
		if err != nil {
			return err
		}
		if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
			return fmt.Errorf("a review gave %s", response.Status)
		}
	}
	return nil
}
