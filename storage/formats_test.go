package storage

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
)

// contents is all that can be read of a sample file, starting from its players.
type contents struct {
	Key       []byte
	DailySeed string
	Profiles  map[uuid.UUID]protocol.Profile
	Results   map[string]*protocol.Result
	Tables    map[string]protocol.Table
}

func readAll(s *Store, players []uuid.UUID) contents {
	all := contents{s.SigningKey(), s.DailySeed("maze", "2026-12-01").String(), map[uuid.UUID]protocol.Profile{}, map[string]*protocol.Result{}, map[string]protocol.Table{}}
	for _, player := range players {
		all.Profiles[player] = must(s.Profile(player))
		for i := range all.Profiles[player].Stats {
			stats := &all.Profiles[player].Stats[i]
			stats.Races, stats.RaceWins = 0, 0 // those releases counted none
		}
		for _, summary := range all.Profiles[player].Recent {
			all.Results[summary.Result] = must(s.Result(uuid.MustParse(summary.Result)))
			tables := map[string]Table{"tries": Tries(summary.Challenge), "daily": DailyTries(summary.Game, "2026-12-01")}
			for _, period := range periods {
				tables[period], _ = Leaderboard(summary.Game, summary.Category, period, time.UnixMilli(summary.EndedAt))
			}
			for name, table := range tables {
				if page := must(s.Page(table, "", 9, player)); len(page.Rows) > 0 {
					if page.Own != nil {
						page.Own.Rank = 0 // those releases gave none
					}
					all.Tables[fmt.Sprint(name, " ", summary.Result, " ", player)] = page
				}
			}
		}
	}
	return all
}

func unzip(path string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
}

// sampleDir returns a new directory with a sample as its data file.
func sampleDir(t *testing.T, sample string) string {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), unzip("testdata/"+sample+".db.gz"), 0o600))
	return dir
}

// checkSample compares a store with what the sample's own release read from it, and returns its players.
func checkSample(t *testing.T, s *Store, sample string) []uuid.UUID {
	t.Helper()
	check(t, s.inSteps(t.Context(), rebuildStep)) // a sample may have an earlier version of a projection
	var want contents
	check(t, json.Unmarshal(unzip("testdata/"+sample+".json.gz"), &want))
	players := slices.Collect(maps.Keys(want.Profiles))
	if got := readAll(s, players); len(want.Results) < 4 || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as\n%s", sample, must(json.Marshal(got)))
	}
	return players
}

// The samples are never rewritten: each is what a release left on disk, with
// what that release read from it.
func TestFileOfEveryFormatOpensWhole(t *testing.T) {
	for version := 1; version <= format; version++ {
		sample := fmt.Sprint("format", version)
		s := open(t, sampleDir(t, sample))
		players := checkSample(t, s, sample)
		check(t, errors.Join(s.Save(t.Context(), ranked(players[0], 1, monday)), s.Erase(t.Context(), players[0]), s.Check()))
	}
}

func TestSnapshotOfEveryFormatLoadsWhole(t *testing.T) {
	for version := 1; version <= format; version++ {
		s, sample := open(t, t.TempDir()), fmt.Sprint("format", version)
		check(t, s.Load(t.Context(), bytes.NewReader(unzip("testdata/"+sample+".db.gz"))))
		checkSample(t, s, sample)
	}
}
