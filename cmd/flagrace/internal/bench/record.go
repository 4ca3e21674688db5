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
func (b *bench) record(ctx context.Context) (rows []row, err error) {
	many, against := max(b.sized(mostEntrants)/2*2, fewEntrants), fmt.Sprint(fewEntrants, " entrants")
	for _, kind := range []struct {
		name string
		plan protocol.EventPlan
	}{
		{"a Swiss", eventPlan(protocol.FormatSwiss, b.sized(mostRounds))},
		{"an open event", eventPlan(protocol.FormatOpen, b.sized(mostPuzzles))},
	} {
		small, err := b.recordIn(ctx, kind.plan, fewEntrants)
		if err != nil {
			return rows, err
		}
		large, err := b.recordIn(ctx, kind.plan, many)
		if err != nil {
			return rows, err
		}
		where := fmt.Sprintf(" in round %d of %s of %d", kind.plan.Rounds, kind.name, many)
		rows = append(rows,
			row{"Time to record a result" + where, "ms", large.delay, against, small.delay, atMost(2)},
			row{"CPU a result" + where, "ms", large.cpu, against, small.cpu, atMost(2)},
		)
	}
	return rows, nil
}

// recordIn plays an event into its last round, and then ends a few of its heats one at a time.
func (b *bench) recordIn(ctx context.Context, plan protocol.EventPlan, count int) (cost recording, err error) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p, err := b.startNode(ctx, "")
	if err != nil {
		return cost, err
	}
	defer p.stop()
	entrants, err := visitAll(ctx, count, ownAddresses(p))
	if err != nil {
		return cost, err
	}
	event, err := startEvent(ctx, plan, entrants)
	if err != nil {
		return cost, err
	}
	if err := atOnce(ctx, count, func(ctx context.Context, i int) error { return entrants[i].reachLastRound(ctx, event, plan) }); err != nil {
		return cost, err
	}
	last, err := lastRacers(ctx, entrants)
	if err != nil {
		return cost, err
	}
	if err := sleep(ctx, warmUp); err != nil {
		return cost, err
	}
	name := fmt.Sprint("record-", plan.Format, "-", count)
	defer b.profileMeanwhile(ctx, p, name)()
	return timeResults(ctx, p, name, event, last)
}

// reachLastRound gives up each race but the last, which it leaves under way.
func (v *visitor) reachLastRound(ctx context.Context, event string, plan protocol.EventPlan) (err error) {
	for round := 1; round <= plan.Rounds && err == nil; round++ {
		if plan.Format == protocol.FormatSwiss {
			err = v.answerCall(ctx, round)
		} else if err = v.awaitTry(ctx, event, round); err == nil {
			err = v.beginTry(ctx)
		}
		if err == nil && round < plan.Rounds {
			err = v.giveUp(ctx)
		}
	}
	return err
}

// lastRacers picks one racer in each of the heats that are to be timed, and has their rivals resign.
func lastRacers(ctx context.Context, entrants []*visitor) (last []*visitor, err error) {
	for _, v := range entrants {
		if slices.ContainsFunc(last, func(other *visitor) bool { return other.room.Code == v.room.Code }) {
			if err := v.ask(ctx, &protocol.Resign{}); err != nil {
				return nil, err
			}
		} else if len(last) < timedResults {
			last = append(last, v)
		}
	}
	return last, nil
}

// timeResults takes medians. A result's CPU time is that of the window in which it comes, less that of a window with none.
//
// Each racer is the event's only follower while they resign, so no earlier push holds theirs back.
func timeResults(ctx context.Context, p *process, name, event string, racers []*visitor) (cost recording, err error) {
	var delays, busy, quiet []float64
	for _, v := range racers {
		if err := v.ask(ctx, &protocol.Follow{Event: event, Brief: true}); err != nil {
			return cost, err
		}
		without, err := p.cpuIn(ctx, resultWindow, nil)
		if err != nil {
			return cost, err
		}
		with, err := p.cpuIn(ctx, resultWindow, func() error {
			began := time.Now()
			if err := v.socket.Tell(&protocol.Resign{}); err != nil {
				return err
			}
			err := v.until(ctx, "a result", func() bool { return v.own == nil })
			delays = append(delays, v.heardAt.Sub(began).Seconds()*1e3)
			return err
		})
		if err != nil {
			return cost, err
		}
		busy, quiet = append(busy, with.Seconds()*1e3), append(quiet, without.Seconds()*1e3)
		if err := v.ask(ctx, &protocol.Follow{}); err != nil {
			return cost, err
		}
	}
	log.Printf("%s in ms: delays %.1f, CPU with a result %.1f, and without %.1f", name, delays, busy, quiet)
	return recording{median(delays), figure{value: median(busy).value - median(quiet).value}}, nil
}
