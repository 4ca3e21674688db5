package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// raceSpread is the time over which the racers of a round resign.
	raceSpread = 3 * time.Second
	// timedFollowers is how many of the followers decode what they are sent.
	timedFollowers = 3
)

// A heat is named by its round and its room.
type heat struct {
	round int
	room  string
}

// swiss plays the largest Swiss to its end, before a crowd on its page.
func (b *bench) swiss(ctx context.Context) ([]row, error) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p, err := b.startNode(ctx, "")
	if err != nil {
		return nil, err
	}
	defer p.stop()
	// An even field has no byes, and one that is twice its rounds can always be paired.
	rounds := b.sized(mostRounds)
	entrants, err := visitAll(ctx, 2*max(b.sized(mostEntrants/2), rounds), ownAddresses(p))
	if err != nil {
		return nil, err
	}
	followers, err := visitAll(ctx, b.sized(300), func(i int) caller { return callerAt(bystandersFrom, i, p.address) })
	if err != nil {
		return nil, err
	}
	event, err := startEvent(ctx, eventPlan(protocol.FormatSwiss, rounds), entrants)
	if err != nil {
		return nil, err
	}
	defer b.profileMeanwhile(ctx, p, "swiss")()
	began := time.Now()
	delays, err := playSwiss(ctx, event, rounds, entrants, followers)
	if err != nil {
		return nil, err
	}
	used, err := p.usage()
	if err != nil {
		return nil, err
	}
	log.Printf("swiss: %.0f s, with a median delay of %.2f s", time.Since(began).Seconds(), median(delays).value)
	size := fmt.Sprintf("%d entrants, %d rounds, %d followers", len(entrants), rounds, len(followers))
	return []row{
		{measure: "From a heat's end to a follower, at worst; " + size, unit: "s", ours: figure{value: slices.Max(delays)}, target: atMost(1)},
		{measure: "CPU for the whole event", unit: "s", ours: figure{value: used.cpu.Seconds()}, target: atMost(45.6)},
		{measure: "The process at its largest", unit: "MB", ours: figure{value: float64(used.peak) / 1e6}, target: atMost(250)},
		{measure: "Written to disk", unit: "MB", ours: figure{value: float64(used.stored) / 1e6}},
		{measure: "Sent to one follower", unit: "MB", ours: figure{value: float64(followers[0].received.Load()) / 1e6}},
	}, nil
}

// playSwiss returns the seconds from each racer's "ended" until each timed follower had that result. It is 0 if the follower was first.
func playSwiss(ctx context.Context, event string, rounds int, entrants, followers []*visitor) (delays []float64, err error) {
	pictures := make([]picture, min(timedFollowers, len(followers)))
	for i, v := range followers {
		v.watching.Store(i < len(pictures))
		if err := v.ask(ctx, &protocol.Follow{Event: event}); err != nil {
			return nil, err
		}
	}
	ends := make([]map[heat]time.Time, len(entrants))
	err = atOnce(ctx, len(pictures)+len(entrants), func(ctx context.Context, i int) (err error) {
		if i < len(entrants) {
			ends[i], err = entrants[i].raceRounds(ctx, rounds)
			return err
		}
		i -= len(entrants)
		return pictures[i].watch(ctx, followers[i])
	})
	if err != nil {
		return nil, err
	}
	for _, v := range followers {
		if err := v.ask(ctx, &protocol.Follow{}); err != nil {
			return nil, fmt.Errorf("a follower did not last: %w", err)
		}
	}
	for _, own := range ends {
		for h, endedAt := range own {
			for _, p := range pictures {
				delays = append(delays, max(p.shownAt(h).Sub(endedAt).Seconds(), 0))
			}
		}
	}
	return delays, nil
}

// raceRounds returns when each of an entrant's heats ended.
func (v *visitor) raceRounds(ctx context.Context, rounds int) (map[heat]time.Time, error) {
	ends := map[heat]time.Time{}
	for round := 1; round <= rounds; round++ {
		if err := v.answerCall(ctx, round); err != nil {
			return nil, err
		}
		if err := sleep(ctx, rand.N(raceSpread)); err != nil {
			return nil, err
		}
		if err := v.giveUp(ctx); err != nil {
			return nil, err
		}
		ends[heat{round, v.room.Code}] = v.endedAt
	}
	return ends, nil
}

// A picture has when a follower's page first showed each result, and the end of each round from the first.
type picture struct {
	results map[heat]time.Time
	rounds  []time.Time
}

// watch returns once the event is over.
func (p *picture) watch(ctx context.Context, v *visitor) error {
	p.results = map[heat]time.Time{}
	return v.until(ctx, "the end of the event", func() bool {
		e := v.followed.Event()
		for _, pairing := range e.Pairings {
			if h := (heat{pairing.Round, pairing.Room}); len(pairing.Places) > 0 && p.results[h].IsZero() {
				p.results[h] = v.heardAt
			}
		}
		over := e.State == protocol.EventOver
		for len(p.rounds) < e.Round-1 || over && len(p.rounds) < e.Round {
			p.rounds = append(p.rounds, v.heardAt)
		}
		return over
	})
}

// shownAt allows for a round's last results, which with no break are seen only in the standings that come with the next round.
func (p *picture) shownAt(h heat) time.Time {
	if at, shown := p.results[h]; shown {
		return at
	}
	return p.rounds[h.round-1]
}
