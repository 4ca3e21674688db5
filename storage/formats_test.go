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
	"strings"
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
			tables["all"], _ = Leaderboard(summary.Game, summary.Category, "all", time.Time{})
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
	check(t, s.inSteps(t.Context(), s.rebuildStep)) // a sample may have an earlier version of a projection
	var want contents
	check(t, json.Unmarshal(unzip("testdata/"+sample+".json.gz"), &want))
	// The days and weeks of the samples are over, and nothing reads such a leaderboard.
	maps.DeleteFunc(want.Tables, func(name string, _ protocol.Table) bool {
		return strings.HasPrefix(name, "day ") || strings.HasPrefix(name, "week ")
	})
	players := slices.Collect(maps.Keys(want.Profiles))
	if got := readAll(s, players); len(want.Results) < 4 || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as\n%s", sample, must(json.Marshal(got)))
	}
	return players
}

// The samples are never rewritten: each is what a release left on disk, with
// what that release read from it.
func TestFileOfEveryFormatOpensWhole(t *testing.T) {
	for version := 1; version < Format; version++ {
		sample := fmt.Sprint("format", version)
		s := open(t, sampleDir(t, sample))
		players := checkSample(t, s, sample)
		check(t, errors.Join(s.Save(t.Context(), ranked(players[0], 1, monday)), s.Erase(t.Context(), players[0]), s.Check()))
	}
}

func TestSnapshotOfEveryFormatLoadsWhole(t *testing.T) {
	for version := 1; version < Format; version++ {
		s, sample := open(t, t.TempDir()), fmt.Sprint("format", version)
		check(t, s.Load(t.Context(), bytes.NewReader(unzip("testdata/"+sample+".db.gz"))))
		checkSample(t, s, sample)
	}
}

// The release of format 3 made both samples from the same changes: the file by applying them, and the log by writing them.
// In them Ada has a held run and Eve is banned, two seals were closed and one of them opened, and Lin was banned and let back.
// Lin, who had a rating, and Sam, who had no document, were erased. The name of Ada was removed, and that follow-up was done.
func TestBansSealsHeldRunsAndFollowUpsOfFormat3AreKept(t *testing.T) {
	var changes [][]byte
	check(t, json.Unmarshal(unzip("testdata/format3.operator.log.json.gz"), &changes))
	replayed, loaded := open(t, t.TempDir()), open(t, t.TempDir())
	if refused := must(replayed.Apply(t.Context(), Position{Cluster: "c", Next: 1}, changes)); len(refused) > 0 {
		t.Errorf("the log's changes were refused: %v", refused)
	}
	check(t, loaded.Load(t.Context(), bytes.NewReader(unzip("testdata/format3.operator.db.gz"))))
	eve, lin := uuid.UUID{0xee}.String(), uuid.UUID{0x11}.String()
	want := fmt.Sprintf("[{%[1]s 5 9}] [cup/2] [erase/%[2]s withdraw/%[1]s] 1 of/%[3]s/rating of/%[2]s/rating site", eve, lin, uuid.UUID{0x0a})
	for name, s := range map[string]*Store{"file": open(t, sampleDir(t, "format3.operator")), "log": replayed, "snapshot": loaded} {
		held := must(s.Held(9, 9))
		if got := fmt.Sprint(must(s.Bans()), " ", must(s.Seals("")), " ", must(s.FollowUps()), " ", len(held), " ", keysIn(s, Span{})); got != want {
			t.Fatalf("the %s has\n%s, want\n%s", name, got, want)
		}
		check(t, errors.Join(s.Approve(t.Context(), held[0]), s.Check()))
	}
}

func TestNameThatFormat3RemovedFromDocumentsAloneIsFollowedUp(t *testing.T) {
	s, ada := open(t, t.TempDir()), uuid.New()
	var changes [][]byte
	for _, c := range []change{{Kind: kindUpdate, Update: Update{Written: written("of/" + ada.String() + "/event/cup")}}, {Kind: kindRemoveName, ID: ada}} {
		c.Format = 3
		changes = append(changes, must(deflateJSON(c)))
	}
	if refused := must(s.Apply(t.Context(), Position{Cluster: "c", Next: 1}, changes)); len(refused) > 0 || len(must(s.FollowUps())) != 1 {
		t.Errorf("got %v, and %v wait", refused, must(s.FollowUps()))
	}
}
