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
