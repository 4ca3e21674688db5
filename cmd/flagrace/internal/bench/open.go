package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// open has a full field play an open event as fast as it can, and then a school do so from behind one address.
func (b *bench) open(ctx context.Context) {
	field, school := b.sized(mostEntrants), b.sized(300)
	longest, _ := b.playOpen(ctx, "open", field, field)
	b.show(fmt.Sprintf("From a try's end to the next one's room, at worst; %d entrants", field), "s", longest, under(1))
	_, refusals := b.playOpen(ctx, "open-school", school, 1)
	b.show(fmt.Sprintf("Refusals, %d entrants behind one address", school), "", refusals, atMost(0))
}

// playOpen returns the longest wait for a next puzzle, in seconds, and how many requests a limit refused.
func (b *bench) playOpen(ctx context.Context, name string, count, addresses int) (longest, refusals figure) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p := b.startNode(ctx, "")
	defer p.stop()
	entrants := visitAll(ctx, count, func(i int) caller { return callerAt(playersFrom, i%addresses, p.address) })
	event := startEvent(ctx, eventPlan(protocol.FormatOpen, mostPuzzles), entrants[:1])
	atOnce(ctx, count, func(ctx context.Context, i int) { entrants[i].enterOnPage(ctx, event) })
	defer b.profileMeanwhile(ctx, p, name)()
	began, waits := time.Now(), make([][]float64, count)
	atOnce(ctx, count, func(ctx context.Context, i int) { waits[i] = entrants[i].playTries(ctx, event) })
	for _, v := range entrants {
		refusals.value += float64(v.refusals)
	}
	all := slices.Concat(waits...)
	longest.value = slices.Max(all)
	log.Printf("%s: %.1f s, with waits of %.2f s at the median and %.2f s at worst, and %.0f refusals",
		name, time.Since(began).Seconds(), median(all).value, longest.value, refusals.value)
	return longest, refusals
}

// enterOnPage opens an event's link, and enters it.
func (v *visitor) enterOnPage(ctx context.Context, event string) {
	v.request(ctx, http.MethodGet, "/events/"+event, nil, io.Discard)
	v.request(ctx, http.MethodGet, "/api/me", nil, io.Discard)
	v.ask(ctx, &protocol.Follow{Event: event})
	v.enter(ctx, event)
}

// playTries plays every puzzle, and goes back to the event's page. It returns the seconds that it waited for each but the first.
func (v *visitor) playTries(ctx context.Context, event string) (waits []float64) {
	for puzzle := 1; puzzle <= mostPuzzles; puzzle++ {
		v.awaitTry(ctx, event, puzzle)
		if puzzle > 1 {
			waits = append(waits, v.heardAt.Sub(v.endedAt).Seconds())
		}
		v.beginTry(ctx)
		v.giveUp(ctx)
	}
	v.ask(ctx, &protocol.Follow{Event: event})
	return waits
}
