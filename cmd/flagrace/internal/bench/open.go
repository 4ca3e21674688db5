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
func (b *bench) open(ctx context.Context) ([]row, error) {
	field, school := b.sized(mostEntrants), b.sized(300)
	longest, _, err := b.playOpen(ctx, "open", field, field)
	if err != nil {
		return nil, err
	}
	rows := []row{{measure: fmt.Sprintf("From a try's end to the next one's room, at worst; %d entrants", field), unit: "s", ours: longest, target: under(1)}}
	_, refusals, err := b.playOpen(ctx, "open-school", school, 1)
	if err != nil {
		return rows, err
	}
	return append(rows, row{measure: fmt.Sprintf("Refusals, %d entrants behind one address", school), ours: refusals, target: atMost(0)}), nil
}

// playOpen returns the longest wait for a next puzzle, in seconds, and how many requests a limit refused.
func (b *bench) playOpen(ctx context.Context, name string, count, addresses int) (longest, refusals figure, err error) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p, err := b.startNode(ctx, "")
	if err != nil {
		return longest, refusals, err
	}
	defer p.stop()
	entrants, err := visitAll(ctx, count, func(i int) caller { return callerAt(playersFrom, i%addresses, p.address) })
	if err != nil {
		return longest, refusals, err
	}
	event, err := startEvent(ctx, eventPlan(protocol.FormatOpen, mostPuzzles), entrants[:1])
	if err != nil {
		return longest, refusals, err
	}
	if err := atOnce(ctx, count, func(ctx context.Context, i int) error { return entrants[i].enterOnPage(ctx, event) }); err != nil {
		return longest, refusals, err
	}
	defer b.profileMeanwhile(ctx, p, name)()
	began, waits := time.Now(), make([][]float64, count)
	err = atOnce(ctx, count, func(ctx context.Context, i int) (err error) {
		waits[i], err = entrants[i].playTries(ctx, event)
		return err
	})
	if err != nil {
		return longest, refusals, err
	}
	for _, v := range entrants {
		refusals.value += float64(v.refusals)
	}
	all := slices.Concat(waits...)
	longest.value = slices.Max(all)
	log.Printf("%s: %.1f s, with waits of %.2f s at the median and %.2f s at worst, and %.0f refusals",
		name, time.Since(began).Seconds(), median(all).value, longest.value, refusals.value)
	return longest, refusals, nil
}

// enterOnPage opens an event's link, and enters it.
func (v *visitor) enterOnPage(ctx context.Context, event string) error {
	for _, path := range []string{"/events/" + event, "/api/me"} {
		if err := v.request(ctx, http.MethodGet, path, nil, io.Discard); err != nil {
			return err
		}
	}
	if err := v.ask(ctx, &protocol.Follow{Event: event}); err != nil {
		return err
	}
	return v.enter(ctx, event)
}

// playTries plays every puzzle, and goes back to the event's page. It returns the seconds that it waited for each but the first.
func (v *visitor) playTries(ctx context.Context, event string) (waits []float64, err error) {
	for puzzle := 1; puzzle <= mostPuzzles; puzzle++ {
		if err := v.awaitTry(ctx, event, puzzle); err != nil {
			return nil, err
		}
		if puzzle > 1 {
			waits = append(waits, v.heardAt.Sub(v.endedAt).Seconds())
		}
		if err := v.beginTry(ctx); err != nil {
			return nil, err
		}
		if err := v.giveUp(ctx); err != nil {
			return nil, err
		}
	}
	return waits, v.ask(ctx, &protocol.Follow{Event: event})
}
