package match

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// rooms take as long as they are told to open, and note whom each was opened for.
type rooms struct {
	takes   time.Duration
	refusal *protocol.Error

	mu        sync.Mutex
	codes     int
	opened    map[string]string
	vacancies []Vacancy
}

func (r *rooms) Vacancies(Pool) []Vacancy {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.vacancies)
}

func (r *rooms) FreeCode() (string, *protocol.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.codes++
	return fmt.Sprint("R", r.codes), r.refusal
}

func (r *rooms) Open(code string, tickets []Ticket) *protocol.Error {
	var players []string
	for _, ticket := range tickets {
		players = append(players, ticket.Guest.Player)
	}
	r.mu.Lock()
	r.opened[code], r.vacancies = strings.Join(players, "+"), append(r.vacancies, Vacancy{Code: code})
	r.mu.Unlock()
	time.Sleep(r.takes)
	return nil
}

func newQueue(takes time.Duration) (*Queue, *rooms) {
	r := &rooms{takes: takes, opened: map[string]string{}}
	return New(r, supervise.New(slog.New(slog.DiscardHandler), clock.New(nil))), r
}

func rated(player string, rating int, waited time.Duration) Ticket {
	return Ticket{ID: player, Pool: Pool{Game: "maze", Rated: true}, Guest: protocol.Guest{Player: player, Rating: &protocol.Rating{Rating: rating}}, WaitedMs: waited.Milliseconds()}
}

func quick(player string) Ticket {
	return Ticket{ID: player, Pool: Pool{Game: "maze"}, Guest: protocol.Guest{Player: player}}
}

// glance is a seek in which no time passes.
func glance(q *Queue, ticket Ticket) Answer {
	done, cancel := context.WithCancel(context.Background())
	cancel()
	q.Seek(done, ticket)
	synctest.Wait()
	return q.Seek(done, ticket)
}

func TestQueuePairsTheNearestAndWidensWithTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, r := newQueue(0)
		expect := func(ticket Ticket, want string) {
			t.Helper()
			if got := r.opened[glance(q, ticket).Code]; got != want {
				t.Errorf("%s got %q, want %q", ticket.ID, got, want)
			}
		}
		secondTab, otherGame, leaver := rated("ada", 1400, 0), rated("eve", 1400, 0), rated("bob", 2000, 0)
		secondTab.ID, otherGame.Pool.Game = "tab", "mines"
		expect(rated("ada", 1400, 0), "")
		expect(secondTab, "")
		expect(otherGame, "")
		expect(rated("lin", 1600, 0), "")
		expect(rated("sam", 1520, 0), "lin+sam")
		expect(rated("lin", 1600, time.Second), "lin+sam")
		expect(rated("kim", 1700, 7*time.Second), "")
		expect(rated("kim", 1700, 8*time.Second), "ada+kim")
		expect(leaver, "")
		leaver.Leaving = true
		expect(leaver, "")
		expect(rated("bob", 2000, 0), "") // a seek that the leaving overtook
		expect(rated("joe", 2000, 0), "")
		time.Sleep(2 * time.Second)
		expect(rated("amy", 2000, 0), "")
	})
}

// rush has so many seek at once until each has a room, and returns how many were sent to each.
func rush(t *testing.T, q *Queue, count int, ticket func(player string) Ticket) map[string]int {
	var mu sync.Mutex
	var seeking sync.WaitGroup
	sent := map[string]int{}
	for i := range count {
		seeking.Go(func() {
			var answer Answer
			for answer.Code == "" {
				answer = q.Seek(t.Context(), ticket(fmt.Sprint(i)))
			}
			mu.Lock()
			defer mu.Unlock()
			sent[answer.Code]++
		})
	}
	seeking.Wait()
	return sent
}

func TestRoomsAreBookedTogetherAndNoTicketIsPairedTwiceHoweverLongThatTakes(t *testing.T) {
	for size, ticket := range map[int]func(string) Ticket{2: func(player string) Ticket { return rated(player, 1500, 0) }, 8: quick} {
		synctest.Test(t, func(t *testing.T) {
			const takes = 3 * ticketLife
			q, r := newQueue(takes)
			began, sent := time.Now(), rush(t, q, 304, ticket)
			if sizes := slices.Compact(slices.Collect(maps.Values(sent))); !slices.Equal(sizes, []int{size}) || len(r.opened) != 304/size || time.Since(began) != takes {
				t.Errorf("%d rooms of %v were opened in %v", len(r.opened), sizes, time.Since(began))
			}
		})
	}
}

func TestQuickRaceIsTheFullestWithASeatAndTheLonelyDoNotChangePlaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, r := newQueue(0)
		r.vacancies = []Vacancy{{Code: "A", People: []string{"ada"}, Taken: 1}, {Code: "B", People: []string{"lin"}, Taken: 1}, {Code: "C", People: []string{"x", "y"}, Taken: 7}}
		var got []string
		for _, player := range []string{"sam", "ada", "lin", "kim"} {
			got = append(got, glance(q, quick(player)).Code)
		}
		if !slices.Equal(got, []string{"C", "B", "B", "B"}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestWithoutRoomsAQuickRaceIsRefusedAndADuelWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, r := newQueue(0)
		r.refusal = protocol.Errorf(protocol.ServerFull, "no rooms")
		glance(q, rated("ada", 1500, 0))
		if race, duel := glance(q, quick("sam")), glance(q, rated("lin", 1500, 0)); race.Refusal != r.refusal || duel != (Answer{}) {
			t.Errorf("got %+v and %+v", race, duel)
		}
		synctest.Wait()
		if r.refusal = nil; r.opened[glance(q, rated("lin", 1500, 0)).Code] != "ada+lin" {
			t.Errorf("with rooms again, got %v", r.opened)
		}
	})
}
