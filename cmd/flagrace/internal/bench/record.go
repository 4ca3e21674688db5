package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// fewEntrants is the field that a full one is compared with. A round of its Swiss has timedResults heats and one more, which would end it.
	fewEntrants, timedResults = 32, 15
	// resultWindow is long enough for all that follows from a result, and is the period of the server's own look at its events.
	resultWindow = 250 * time.Millisecond
)

// A recording is what one result costs, in milliseconds.
type recording struct{ delay, cpu figure }

// record compares one result late in a full event with one in a small event that is as long.
func (b *bench) record(ctx context.Context) {
	many, against := max(b.sized(mostEntrants)/2*2, fewEntrants), fmt.Sprint(fewEntrants, " entrants")
	for _, kind := range []struct {
		name string
		plan protocol.EventPlan
	}{
		{"a Swiss", eventPlan(protocol.FormatSwiss, b.sized(mostRounds))},
		{"an open event", eventPlan(protocol.FormatOpen, b.sized(mostPuzzles))},
	} {
		small, large := b.recordIn(ctx, kind.plan, fewEntrants), b.recordIn(ctx, kind.plan, many)
		where := fmt.Sprintf(" in round %d of %s of %d", kind.plan.Rounds, kind.name, many)
		b.compare("Time to record a result"+where, "ms", large.delay, against, small.delay, atMost(2))
		b.compare("CPU a result"+where, "ms", large.cpu, against, small.cpu, atMost(2))
	}
}

// recordIn plays an event into its last round, and then ends a few of its heats one at a time.
func (b *bench) recordIn(ctx context.Context, plan protocol.EventPlan, count int) recording {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p := b.startNode(ctx, "")
	defer p.stop()
	entrants := visitAll(ctx, count, ownAddresses(p))
	event := startEvent(ctx, plan, entrants)
	atOnce(ctx, count, func(ctx context.Context, i int) { entrants[i].reachLastRound(ctx, event, plan) })
	last := lastRacers(ctx, entrants)
	sleep(ctx, warmUp)
	name := fmt.Sprint("record-", plan.Format, "-", count)
	defer b.profileMeanwhile(ctx, p, name)()
	return timeResults(ctx, p, name, event, last)
}

// reachLastRound gives up each race but the last, which it leaves under way.
func (v *visitor) reachLastRound(ctx context.Context, event string, plan protocol.EventPlan) {
	for round := 1; round <= plan.Rounds; round++ {
		if plan.Format == protocol.FormatSwiss {
			v.answerCall(ctx, round)
		} else {
			v.awaitTry(ctx, event, round)
			v.beginTry(ctx)
		}
		if round < plan.Rounds {
			v.giveUp(ctx)
		}
	}
}

// lastRacers picks one racer in each of the heats that are to be timed, and has their rivals resign.
func lastRacers(ctx context.Context, entrants []*visitor) (last []*visitor) {
	for _, v := range entrants {
		if slices.ContainsFunc(last, func(other *visitor) bool { return other.room.Code == v.room.Code }) {
			v.ask(ctx, &protocol.Resign{})
		} else if len(last) < timedResults {
			last = append(last, v)
		}
	}
	return last
}

// timeResults takes medians. A result's CPU time is that of the window in which it comes, less that of a window with none.
//
// Each racer is the event's only follower while they resign, so no earlier push holds theirs back.
func timeResults(ctx context.Context, p *process, name, event string, racers []*visitor) recording {
	var delays, busy, quiet []float64
	for _, v := range racers {
		v.ask(ctx, &protocol.Follow{Event: event, Brief: true})
		without := p.cpuIn(ctx, resultWindow, nil)
		with := p.cpuIn(ctx, resultWindow, func() {
			began := time.Now()
			check(v.socket.Tell(&protocol.Resign{}))
			v.until(ctx, "a result", func() bool { return v.own == nil })
			delays = append(delays, v.heardAt.Sub(began).Seconds()*1e3)
		})
		busy, quiet = append(busy, with.Seconds()*1e3), append(quiet, without.Seconds()*1e3)
		v.ask(ctx, &protocol.Follow{})
	}
	log.Printf("%s in ms: delays %.1f, CPU with a result %.1f, and without %.1f", name, delays, busy, quiet)
	return recording{median(delays), figure{value: median(busy).value - median(quiet).value}}
}
