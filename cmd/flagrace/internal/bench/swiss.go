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
func (b *bench) swiss(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p := b.startNode(ctx, "")
	// An even field has no byes, and one that is twice its rounds can always be paired.
	rounds := b.sized(mostRounds)
	entrants := visitAll(ctx, 2*max(b.sized(mostEntrants/2), rounds), ownAddresses(p))
	followers := visitAll(ctx, b.sized(300), func(i int) caller { return callerAt(bystandersFrom, i, p.address) })
	event := startEvent(ctx, eventPlan(protocol.FormatSwiss, rounds), entrants)
	defer b.profileMeanwhile(ctx, p, "swiss")()
	began := time.Now()
	delays := playSwiss(ctx, event, rounds, entrants, followers)
	used := p.usage()
	log.Printf("swiss: %.0f s, with a median delay of %.2f s", time.Since(began).Seconds(), median(delays).value)
	size := fmt.Sprintf("%d entrants, %d rounds, %d followers", len(entrants), rounds, len(followers))
	b.show("From a heat's end to a follower, at worst; "+size, "s", figure{value: slices.Max(delays)}, atMost(1))
	b.show("CPU for the whole event", "s", figure{value: used.cpu.Seconds()}, atMost(45.6))
	b.show("The process at its largest", "MB", figure{value: used.peak / 1e6}, atMost(250))
	b.show("Written to disk", "MB", figure{value: used.stored / 1e6}, target{})
	b.show("Sent to one follower", "MB", figure{value: float64(followers[0].received.Load()) / 1e6}, target{})
}

// playSwiss returns the seconds from each racer's "ended" until each timed follower had that result. It is 0 if the follower was first.
func playSwiss(ctx context.Context, event string, rounds int, entrants, followers []*visitor) (delays []float64) {
	pictures := make([]picture, min(timedFollowers, len(followers)))
	for i, v := range followers {
		v.watching.Store(i < len(pictures))
		v.ask(ctx, &protocol.Follow{Event: event})
	}
	ends := make([]map[heat]time.Time, len(entrants))
	atOnce(ctx, len(pictures)+len(entrants), func(ctx context.Context, i int) {
		if follower := i - len(entrants); follower >= 0 {
			pictures[follower].watch(ctx, followers[follower])
		} else {
			ends[i] = entrants[i].raceRounds(ctx, rounds)
		}
	})
	for _, v := range followers {
		step("a follower did not last", func() { v.ask(ctx, &protocol.Follow{}) })
	}
	for _, own := range ends {
		for h, endedAt := range own {
			for _, p := range pictures {
				delays = append(delays, max(p.shownAt(h).Sub(endedAt).Seconds(), 0))
			}
		}
	}
	return delays
}

// raceRounds returns when each of an entrant's heats ended.
func (v *visitor) raceRounds(ctx context.Context, rounds int) map[heat]time.Time {
	ends := map[heat]time.Time{}
	for round := 1; round <= rounds; round++ {
		v.answerCall(ctx, round)
		sleep(ctx, rand.N(raceSpread))
		v.giveUp(ctx)
		ends[heat{round, v.room.Code}] = v.endedAt
	}
	return ends
}

// A picture has when a follower's page first showed each result, and the end of each round from the first.
type picture struct {
	results map[heat]time.Time
	rounds  []time.Time
}

// watch returns once the event is over.
func (p *picture) watch(ctx context.Context, v *visitor) {
	p.results = map[heat]time.Time{}
	v.until(ctx, "the end of the event", func() bool {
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
