package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A round is a race with what its room keeps about it.
type round struct {
	cheers map[string]int
	*race.Race
	number int
	phase  protocol.Phase
	// rules are the room's as they stood at the start.
	rules      rules
	firstClick *firstClick
	// clicked says that there has been a first click, even if a crash has taken it back.
	clicked bool
	// waited is how long "go" has been put off for someone's pictures.
	waited int64
	relay
	pointers
	riding riding
	// books are by the racers' indices. Use [round.book].
	books []book
	// pagedMilestones is the race's count of those at the latest page.
	pagedMilestones int
	// result is set when the last racer stops; the phase stays until it is saved.
	result *protocol.Result
	// sealed keeps a daily puzzle closed after the round has ended.
	sealed bool
	// held says that its run waits for the operator before it is ranked.
	held bool
}

// A book is what a room notes about one racer.
type book struct {
	// paged is how many of their moves have been put in a page, and durable how many are on disk.
	paged, durable int
	// watching says that they have been sent a snapshot since they stopped.
	watching bool
	// sent is the latest progress that they have had, and movedAt when they last moved.
	sent    *protocol.Progress
	movedAt int64
}

func (ro *round) book(rc *race.Racer) *book {
	if ro.books == nil { // a round has all its racers from "go"
		ro.books = make([]book, len(ro.Racers))
	}
	return &ro.books[rc.Index]
}

func newRound(number int, phase protocol.Phase, ru rules, ra *race.Race) *round {
	return &round{
		Race: ra, number: number, phase: phase, rules: ru, relay: newRelay(),
		pointers: pointers{moved: map[*race.Racer]protocol.Pointer{}, pingedAt: map[*race.Racer]int64{}},
	}
}

// racer returns nil for someone who is not in the round, or if there is none.
func (ro *round) racer(player string) *race.Racer {
	if ro == nil {
		return nil
	}
	return ro.Racer(player)
}

func (ro *round) isRacing(player string) bool {
	rc := ro.racer(player)
	return rc != nil && rc.Status() == protocol.Playing
}

func (ro *round) conclude(at int64) {
	ro.result = ro.Result(at)
	ro.result.Round = ro.number
}

func (ro *round) publish(result string, saved, sealed bool) {
	ro.phase, ro.result.Result, ro.result.Saved, ro.sealed = protocol.PhaseEnded, result, saved, sealed
	if sealed {
		ro.result.Seed, ro.result.Challenge, ro.result.Solution = "", "", nil
	}
	if ro.held {
		Hold(ro.result)
	}
	ro.catchUp(never)
}

// Hold marks a solo result's run as one that waits for the operator. It leaves the standings that the result had as they were.
func Hold(result *protocol.Result) {
	result.Standings = slices.Clone(result.Standings)
	result.Standings[0].Ranked, result.Standings[0].Unranked = false, "held"
}
