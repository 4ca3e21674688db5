package server

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// zipped asks for a compressed answer. It returns the size that was sent, and nil if that was not compressed.
func (s *testSite) zipped(path string, headers ...string) (size int, unzipped []byte) {
	s.Helper()
	status, header, body := s.get(path, append(headers, "Accept-Encoding", "gzip")...)
	if status != http.StatusOK || !strings.Contains(header.Get("Vary"), "Accept-Encoding") {
		s.Fatalf("%s gave %d and %v", path, status, header)
	} else if header.Get("Content-Encoding") != "gzip" {
		return len(body), nil
	}
	return len(body), must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(body)))))
}

func TestAnswersAreCompressedUnlessTheyHoldASecret(t *testing.T) {
	s := ownSite(t)
	boss, admin := s.player("Boss"), s.signIn()
	plan := `{"name":"Cup","about":"` + strings.Repeat("🏁", 200) + `","format":"swiss","listed":true,` + quickMines + `}`
	event, _ := s.event(boss, plan, 4)
	admin.act(`{"kind":"site","site":{"notice":"%s"}}`, strings.Repeat("Be kind. ", 120))
	for _, path := range []string{"/api/games", "/api/atlas", "/api/site", "/api/events", event} {
		if _, unzipped := s.zipped(path); !bytes.HasPrefix(unzipped, []byte("{")) {
			t.Errorf("%s gave %.100q", path, unzipped)
		}
	}
	for path, headers := range map[string][]string{event: bearer(boss), "/api/events": bearer(boss), "/api/admin": admin.header} {
		if size, unzipped := s.zipped(path, headers...); unzipped != nil || size < 1000 {
			t.Errorf("%s has a secret, and gave %d bytes that are %.100q", path, size, unzipped)
		}
	}
}

// copyOf fetches a route as a browser would, and returns a way to ask whether that copy still holds.
func (s *testSite) copyOf(path string, headers ...string) (again func(headers ...string) int) {
	s.Helper()
	turn := s.turn.Load()
	status, header, body := s.get(path, headers...)
	again = func(headers ...string) int {
		s.turn.Store(turn) // the same node is asked: those of a build from a changed tree share no tags
		status, refreshed, _ := s.get(path, append(headers, "If-None-Match", header.Get("ETag"))...)
		if status >= http.StatusBadRequest && (refreshed.Get("ETag") != "" || refreshed.Get("Cache-Control") != "no-store") {
			s.Errorf("the refusal of %s may be kept: %v", path, refreshed)
		}
		return status
	}
	if second := again(headers...); status != http.StatusOK || second != http.StatusNotModified {
		s.Fatalf("%s gave %d and then %d: %.200s", path, status, second, body)
	}
	return again
}

// savedRace is one of Snape and Lin, which edit may change before it is stored. The paths are those of its four routes.
func (s *testSite) savedRace(edit func(*protocol.Result)) (result *protocol.Result, paths []string) {
	result = s.crowded(1)
	result.Result, result.Solo, result.Standings = newResultID(), false, result.Standings[1:3]
	snape, lin := result.Standings[0].Player, result.Standings[1].Player
	result.Standings[0].Name, result.Standings[1].Name = "Snape", "Lin"
	result.Moves = map[string][]protocol.TimedMove{snape: result.Moves[snape], lin: result.Moves[lin]}
	edit(result)
	check(s.TB, s.store.Save(s.ctx, result))
	path := "/api/results/" + result.Result
	return result, []string{path, path + "/replay", path + "/review/" + snape, path + "/file/" + snape}
}

func TestCopiesHoldUntilAnUpgrade(t *testing.T) {
	s := ownSite(t)
	settings, _ := challenge[mines.Solution](mines.Game, `{}`)
	_, paths := s.savedRace(func(*protocol.Result) {})
	tags := map[string]string{}
	for _, path := range append(paths, "/api/games", "/api/atlas", "/api/openapi.yaml", "/api/socket.schema.json",
		"/api/challenges/"+settings.Challenge, "/api/challenges/"+settings.Challenge+"/file", "/api/lessons/mines/clear?seed="+strings.Repeat("a", 32)) {
		s.copyOf(path)
		_, header, _ := s.get(path)
		if tags[path] = header.Get("ETag"); header.Get("Cache-Control") != "private, no-cache" {
			t.Errorf("%s has %v", path, header)
		}
	}
	if _, header, _ := s.get("/api/lessons/mines/clear"); header.Get("ETag") != "" || header.Get("Cache-Control") != "no-store" {
		t.Errorf("a random exercise has %v", header)
	}
	s.stop()
	s = startSite(t, s.dir, Config{}) // a test's build does not say what its source is, so each start counts as another release
	for path, tag := range tags {
		if status, _, _ := s.get(path, "If-None-Match", tag); status != http.StatusOK {
			t.Errorf("%s gave %d after an upgrade", path, status)
		}
	}
}

func TestCopiesOfAResultDoNotOutliveAChange(t *testing.T) {
	s := ownSite(t)
	admin, later := s.signIn(), aboutNoon().Add(time.Hour)
	for _, change := range []struct {
		name string
		do   func(id, snape uuid.UUID) error
		// want is the status of the result, the replay, and Snape's review and file.
		want [4]int
	}{
		{"erasure", func(_, snape uuid.UUID) error { return s.store.Erase(s.ctx, snape) }, [4]int{200, 200, 404, 404}},
		{"a blanked name", func(_, snape uuid.UUID) error { return s.store.RemoveName(s.ctx, snape) }, [4]int{200, 200, 200, 200}},
		{"a removed run", func(id, snape uuid.UUID) error { return s.store.RemoveRun(s.ctx, id, snape) }, [4]int{200, 200, 404, 404}},
		{"removal", func(id, _ uuid.UUID) error { return s.store.RemoveResult(s.ctx, id) }, [4]int{404, 404, 404, 404}},
		{"a blocked name", func(_, _ uuid.UUID) error { admin.act(`{"kind":"blockName","target":"Snape"}`); return nil }, [4]int{200, 200, 200, 200}},
		{"expired moves", func(_, _ uuid.UUID) error { return s.store.ExpireReplays(s.ctx, later) }, [4]int{200, 410, 410, 410}},
		{"expiry", func(_, _ uuid.UUID) error { return s.store.ExpireUnranked(s.ctx, later) }, [4]int{404, 404, 404, 404}},
	} {
		result, paths := s.savedRace(func(*protocol.Result) {})
		var copies []func(...string) int
		for _, path := range paths {
			copies = append(copies, s.copyOf(path))
		}
		check(t, change.do(uuid.MustParse(result.Result), uuid.MustParse(result.Standings[0].Player)))
		for i, again := range copies {
			if status := again(); status != change.want[i] {
				t.Errorf("after %s, %s gave %d, want %d", change.name, paths[i], status, change.want[i])
			}
		}
	}
}

func TestCopyOfADailyResultEndsWithItsDay(t *testing.T) {
	s, step := steppedSite(t)
	ada := s.player("Ada")
	must(ada.Solo(s.ctx, protocol.Settings{Game: "maze", Daily: true}))
	check(t, ada.Resign(s.ctx))
	again := s.copyOf("/api/results/" + s.ended(ada).Result)
	if step(13 * time.Hour); again() != http.StatusOK {
		t.Error("the copy without the puzzle still holds")
	}
}

func TestCopyOfAClassroomsResultIsNotKeptAndOpensNothing(t *testing.T) {
	s := ownSite(t)
	pupil, stranger := s.player("Pupil"), s.player("Stranger")
	_, paths := s.savedRace(func(result *protocol.Result) { result.Readers = race.Readers(result, []string{pupil.Player()}) })
	for _, path := range paths {
		again := s.copyOf(path, bearer(pupil)...)
		if again() != http.StatusForbidden || again(bearer(stranger)...) != http.StatusForbidden {
			t.Errorf("%s is open to whoever has its tag", path)
		}
		if _, header, _ := s.get(path, bearer(pupil)...); header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s has %v", path, header)
		}
	}
}

func TestEachRacerGetsTheirOwnReviewAgain(t *testing.T) {
	s := ownSite(t)
	result := s.crowded(1)
	for _, racer := range []int{1, 2, 1, 2} {
		if review := fetch[mines.Review](s, "/api/results/"+result.Result+"/review/"+result.Standings[racer].Player); review.Marks != racer {
			t.Errorf("racer %d has %d marks", racer, review.Marks)
		}
	}
}

func TestReplayOfMoreBoardsThanAskedForHasOnlyFirstViews(t *testing.T) {
	s := ownSite(t)
	result := s.crowded(1)
	path, racer := "/api/results/"+result.Result+"/replay?mostBoards=", result.Standings[3].Player
	whole, cut := fetch[protocol.Replay](s, path+"12").Tracks, fetch[protocol.Replay](s, path+"11").Tracks
	if len(whole[racer].Frames) != 3 || len(cut) != 12 || len(cut[racer].Frames)+len(cut[racer].Moves) > 0 || !bytes.Equal(cut[racer].View, whole[racer].View) {
		t.Errorf("got %+v and %+v", whole[racer], cut[racer])
	}
	s.expectRefusal(path+"-1", protocol.BadMessage)
}
