package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

const roomsMetric = "flagrace_rooms"

// paused compares a server that holds only paused events with an empty one. Both run at the same time, so that they have the same noise.
func (b *bench) paused(ctx context.Context) {
	count := b.sized(1500)
	servers := []*process{b.startNode(ctx, b.pauseEvents(ctx, count)), b.startNode(ctx, "")}
	rooms := awaitNoRooms(ctx, servers[0])
	sleep(ctx, warmUp)
	defer b.profileMeanwhile(ctx, servers[0], "paused")()
	// An idle server uses so little that one window would be mostly noise.
	window := 4 * b.window
	var shares [2]figure
	atOnce(ctx, len(servers), func(ctx context.Context, i int) {
		shares[i].value = 100 * servers[i].cpuIn(ctx, window, nil).Seconds() / window.Seconds()
	})
	if rooms > 0 {
		shares[0].doubt = fmt.Sprintf("%.0f rooms stayed open", rooms)
	}
	b.compare(fmt.Sprintf("CPU, %d paused events", count), "% of a core", shares[0], "none", shares[1], atMost(1.5))
}

// pauseEvents returns a data directory of Swiss events, each paused while its first heat waits for its two entrants.
func (b *bench) pauseEvents(ctx context.Context, count int) string {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p := b.startNode(ctx, "")
	defer p.stop()
	inParallel(ctx, count, fewAtOnce, func(ctx context.Context, i int) {
		ctx, leave := context.WithCancel(ctx)
		defer leave()
		entrants := visitAll(ctx, 2, func(seat int) caller { return callerAt(playersFrom, 2*i+seat, p.address) })
		event := startEvent(ctx, eventPlan(protocol.FormatSwiss, 1), entrants)
		entrants[0].act(ctx, event, "pause")
	})
	return p.data
}

// awaitNoRooms waits for longer than an empty room is kept, and returns how many are still open.
func awaitNoRooms(ctx context.Context, p *process) float64 {
	const longest = 150 * time.Second
	for began := time.Now(); ; {
		sleep(ctx, time.Second)
		if rooms := p.metric(ctx, roomsMetric); rooms == 0 || time.Since(began) > longest {
			log.Printf("%.0f rooms are open after %.0f s", rooms, time.Since(began).Seconds())
			return rooms
		}
	}
}
