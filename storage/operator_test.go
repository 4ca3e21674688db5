package storage

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
)

func TestRemovingAResultBringsBackTheEarlierBest(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.UUID{0xa0}
	cheated := ranked(player, 1, monday)
	for _, result := range []*protocol.Result{ranked(player, 900, monday), cheated, ranked(player, 700, monday)} {
		check(t, s.Save(t.Context(), result))
	}
	id := uuid.MustParse(cheated.Result)
	check(t, s.RemoveResult(t.Context(), id))
	profile := must(s.Profile(player))
	if got := fmt.Sprint(times(s, "all", monday, 9), profile.Stats[0].BestMs, profile.Stats[0].Played, len(profile.Recent)); got != "[1:a:700] 700 2 2" {
		t.Errorf("got %s", got)
	}
	if err := s.RemoveResult(t.Context(), id); !errors.Is(err, ErrNotFound) {
		t.Errorf("removing it again gave %v", err)
	}
}

func TestRemovingANameKeepsTheResults(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.UUID{0xa0}
	first, haunted := ranked(player, 900, monday), solo(uuid.New(), "expert", 5)
	haunted.Standings[0].Name, haunted.Ghost = "Lin", &protocol.Run{Result: first.Result, Player: player.String()}
	haunted.Standings = append(haunted.Standings, protocol.Standing{Player: uuid.NewString(), Name: "Ada", Ghost: true})
	check(t, errors.Join(s.Save(t.Context(), first), s.Save(t.Context(), haunted), s.RemoveName(t.Context(), player)))
	if where := holding(s, []byte("Ada")); where != nil {
		t.Errorf("the name is still in %s", where)
	}
	if got := fmt.Sprint(times(s, "all", monday, 9)); got != "[1:a:900]" || must(s.Result(uuid.MustParse(haunted.Result))).Standings[0].Name != "Lin" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyOldReplaysExpire(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.New()
	old, recent := solo(player, "expert", 5), solo(player, "expert", 6)
	old.Result = "018cc251-f400-7000-8000-000000000000" // 1 January 2024
	check(t, errors.Join(s.Save(t.Context(), old), s.Save(t.Context(), recent), s.ExpireReplays(t.Context(), time.Now().Add(-time.Hour))))
	if gone, kept := must(s.Result(uuid.MustParse(old.Result))), must(s.Result(uuid.MustParse(recent.Result))); gone.Moves != nil || len(gone.Standings) != 1 || kept.Moves == nil {
		t.Fatalf("got %+v and %+v", gone, kept)
	}
	check(t, s.Erase(t.Context(), player))
}

func TestRemovingARunLeavesTheOthersTheirsAndMovesThemUp(t *testing.T) {
	dir, eve, ada, lin := t.TempDir(), uuid.UUID{0xe0}, uuid.UUID{0xa0}, uuid.UUID{0xb0}
	s, race := open(t, dir), solo(eve, "expert", 1)
	race.Solo, race.Standings[0].Name = false, "Eve"
	race.Standings = append(race.Standings, solo(ada, "", 700).Standings[0], solo(lin, "", 900).Standings[0])
	for i := range race.Standings {
		race.Standings[i].Rank = i + 1
	}
	id := uuid.MustParse(race.Result)
	check(t, errors.Join(s.Save(t.Context(), solo(eve, "expert", 800)), s.Save(t.Context(), race), s.RemoveRun(t.Context(), id, eve), s.Close()))
	s = open(t, dir)
	var got []string
	for _, standing := range must(s.Result(id)).Standings {
		got = append(got, fmt.Sprint(standing.Rank, standing.TimeMs, standing.Removed, standing.Erased))
	}
	for _, player := range []uuid.UUID{eve, ada, lin} {
		profile := must(s.Profile(player))
		got = append(got, fmt.Sprint(len(profile.Recent), profile.Stats[0].Played, profile.Stats[0].BestMs))
	}
	if want := "[1 700 false false 2 900 false false 3 1 true true 1 1 800 1 1 700 1 1 900]"; fmt.Sprint(got) != want || must(s.Profile(ada)).Recent[0].Standing.Rank != 1 {
		t.Errorf("got %v, want %s", got, want)
	}
	if err := s.RemoveRun(t.Context(), id, eve); !errors.Is(err, ErrNotFound) || holding(s, []byte("Eve")) != nil {
		t.Errorf("removing it again gave %v, and the name is in %v", err, holding(s, []byte("Eve")))
	}
	check(t, errors.Join(s.RemoveRun(t.Context(), id, lin), s.Check(), s.RemoveRun(t.Context(), id, ada), s.Check()))
	if _, err := s.Result(id); !errors.Is(err, ErrNotFound) {
		t.Errorf("with no run left, the result gave %v", err)
	}
}

func TestRemovingATeammatesRunLeavesTheTeamItsPlace(t *testing.T) {
	s, race := open(t, t.TempDir()), solo(uuid.New(), "expert", 1)
	race.Solo, race.Standings = false, nil
	for i, team := range []int{1, 1, 2, 3} {
		standing := solo(uuid.UUID{byte(i + 1)}, "", 5).Standings[0]
		standing.Seat, standing.Team, standing.Rank, standing.Level = i+1, team, team, team == 3
		race.Standings = append(race.Standings, standing)
	}
	id := uuid.MustParse(race.Result)
	check(t, errors.Join(s.Save(t.Context(), race), s.RemoveRun(t.Context(), id, uuid.UUID{3}), s.RemoveRun(t.Context(), id, uuid.UUID{1})))
	var got []string
	for _, standing := range must(s.Result(id)).Standings {
		got = append(got, fmt.Sprintf("seat %d is %d, level %t", standing.Seat, standing.Rank, standing.Level))
	}
	if want := "[seat 2 is 1, level false seat 4 is 2, level false seat 3 is 3, level false seat 1 is 4, level false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}
