package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// raceOf makes a result from standings like "1 lin, 2 ada out level". Only Ada is the given player.
func raceOf(ada uuid.UUID, standings string) *protocol.Result {
	result := solo(ada, "expert", 5)
	result.Solo, result.Standings, result.Moves = false, nil, nil
	for line := range strings.SplitSeq(standings, ", ") {
		has := func(word string) bool { return strings.Contains(line, word) }
		s := protocol.Standing{
			Player: uuid.NewString(), Name: "Someone", Rank: int(line[0] - '0'), Status: protocol.Finished, TimeMs: 5,
			Level: has("level"), Bot: has("bot"), Ghost: has("ghost"), Removed: has("removed"),
		}
		if has("ada") {
			s.Player = ada.String()
		}
		if has("out") {
			s.Status = protocol.Out
		}
		if _, team, found := strings.Cut(line, "team"); found {
			s.Team = int(team[0] - '0')
		}
		result.Standings = append(result.Standings, s)
	}
	return result
}

// dropRanks leaves an expired result as earlier releases did.
func dropRanks(tx *bbolt.Tx, id uuid.UUID) error {
	result := must(readResult(tx, id))
	for i := range result.Racers {
		racer := &result.Racers[i]
		racer.Rank, racer.Level, racer.Removed = 0, false, false
		if !racer.Earns() {
			*racer = record.Racer{Erased: true}
		}
	}
	return putResult(tx, id, result)
}

func TestRaceWinsAreCountedApartFromPuzzlesSolved(t *testing.T) {
	for _, c := range []struct{ standings, want, withoutRanks string }{
		{"1 ada", "1 solved, 0 of 0", ""},
		{"1 ada, 2 lin", "1 solved, 1 of 1", ""},
		{"1 lin, 2 ada", "1 solved, 0 of 1", ""},
		{"1 bot, 2 ada", "1 solved, 0 of 1", ""},
		{"1 ada, 2 ghost", "1 solved, 1 of 1", ""},
		{"1 ada out, 2 lin out", "0 solved, 1 of 1", ""},
		{"1 ada out, 2 bot out level", "0 solved, 0 of 1", "0 solved, 1 of 1"},
		{"1 ada out removed, 2 lin out removed", "0 solved, 0 of 1", "0 solved, 1 of 1"},
		{"1 lin team1, 1 ada team1, 1 bot team1", "1 solved, 0 of 0", ""},
		{"1 lin team2, 1 ada team2, 2 bot team1", "1 solved, 1 of 1", ""},
		{"1 lin team2, 2 ada team1", "1 solved, 0 of 1", ""},
		{"1 bot team1, 1 ada team1, 2 lin team2", "1 solved, 1 of 1", "1 solved, 0 of 0"},
	} {
		s, ada := byHand(t, t.TempDir()), uuid.New()
		expect := func(when, want string) {
			check(t, s.finishUpkeep())
			stats := must(s.Profile(ada)).Stats[0]
			if got := fmt.Sprintf("%d solved, %d of %d", stats.Won, stats.RaceWins, stats.Races); got != want {
				t.Errorf("%s, %s: got %s, want %s", c.standings, when, got, want)
			}
		}
		result := raceOf(ada, c.standings)
		check(t, s.Save(t.Context(), result))
		expect("saved", c.want)
		check(t, s.ExpireUnranked(t.Context(), time.Now().Add(time.Hour)))
		loseProjections(t, s, &statistics)
		expect("expired and rebuilt", c.want)
		check(t, s.db.Update(func(tx *bbolt.Tx) error { return dropRanks(tx, uuid.MustParse(result.Result)) }))
		loseProjections(t, s, &statistics)
		expect("expired by an earlier release", cmp.Or(c.withoutRanks, c.want))
	}
}

func TestRecountThatAnUpgradeCutShortCountsEveryRace(t *testing.T) {
	s, ada := byHand(t, t.TempDir()), uuid.New()
	var last *protocol.Result
	for range 4 {
		last = raceOf(ada, "1 ada, 2 bot")
		check(t, s.Save(t.Context(), last))
	}
	check(t, s.write(t.Context(), change{Kind: kindRemoveResult, ID: uuid.MustParse(last.Result)}))
	takeSteps(t, s, 2)
	check(t, s.db.Update(func(tx *bbolt.Tx) error {
		return editJobs(tx, ada, func(job *record.Job) { job.Stats.Races, job.Stats.RaceWins = 0, 0 })
	}))
	loseProjections(t, s, &statistics)
	check(t, errors.Join(s.finishUpkeep(), s.Check()))
	if got := must(s.Profile(ada)).Stats[0]; got.Played != 3 || got.RaceWins != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestWinsAreOfOneCategoryEvenIfAnotherHasItsMark(t *testing.T) {
	s, player, twin := open(t, t.TempDir()), uuid.New(), ""
	for n := 0; twin == ""; n++ {
		if name := fmt.Sprint("custom-", n); bytes.Equal(winMark("mines", name), winMark("mines", "expert")) {
			twin = name
		}
	}
	private := solo(player, "expert", 100)
	private.Readers = []string{player.String()}
	for _, result := range []*protocol.Result{private, solo(player, "expert", 200), solo(player, "expert", -300), solo(player, twin, 400), solo(player, "beginner", 500)} {
		check(t, s.Save(t.Context(), result))
	}
	for public, want := range map[bool]int{false: 2, true: 1} {
		if wins := must(s.Wins(player, "mines", "expert", "", 10, public)).Results; len(wins) != want || wins[0].Standing.TimeMs != 200 {
			t.Errorf("with public %v, got %+v", public, wins)
		}
	}
}
