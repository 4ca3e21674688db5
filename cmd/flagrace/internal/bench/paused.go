package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/protocol"
)

const roomsMetric = "flagrace_rooms"

// paused compares a server that holds only paused events with an empty one. Both run at the same time, so that they have the same noise.
func (b *bench) paused(ctx context.Context) ([]row, error) {
	count := b.sized(1500)
	data, err := b.pauseEvents(ctx, count)
	if err != nil {
		return nil, err
	}
	var servers [2]*process
	for i, dir := range []string{data, ""} {
		if servers[i], err = b.startNode(ctx, dir); err != nil {
			return nil, err
		}
		defer servers[i].stop()
	}
	rooms, err := awaitNoRooms(ctx, servers[0])
	if err != nil {
		return nil, err
	}
	if err := sleep(ctx, warmUp); err != nil {
		return nil, err
	}
	defer b.profileMeanwhile(ctx, servers[0], "paused")()
	// An idle server uses so little that one window would be mostly noise.
	window := 4 * b.window
	var shares [2]figure
	err = atOnce(ctx, len(servers), func(ctx context.Context, i int) error {
		used, err := servers[i].cpuIn(ctx, window, nil)
		shares[i].value = 100 * used.Seconds() / window.Seconds()
		return err
	})
	if err != nil {
		return nil, err
	}
	if rooms > 0 {
		shares[0].doubt = fmt.Sprintf("%.0f rooms stayed open", rooms)
	}
	return []row{{fmt.Sprintf("CPU, %d paused events", count), "% of a core", shares[0], "none", shares[1], atMost(1.5)}}, nil
}

// pauseEvents returns a data directory of Swiss events, each paused while its first heat waits for its two entrants.
func (b *bench) pauseEvents(ctx context.Context, count int) (data string, err error) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	p, err := b.startNode(ctx, "")
	if err != nil {
		return "", err
	}
	defer p.stop()
	return p.data, load.InParallel(ctx, count, func(ctx context.Context, i int) error {
		ctx, leave := context.WithCancel(ctx)
		defer leave()
		entrants, err := visitAll(ctx, 2, func(seat int) caller { return callerAt(playersFrom, 2*i+seat, p.address) })
		if err != nil {
			return err
		}
		event, err := startEvent(ctx, eventPlan(protocol.FormatSwiss, 1), entrants)
		if err != nil {
			return err
		}
		return entrants[0].act(ctx, event, "pause")
	})
}

// awaitNoRooms waits for longer than an empty room is kept, and returns how many are still open.
func awaitNoRooms(ctx context.Context, p *process) (rooms float64, err error) {
	const longest = 150 * time.Second
	began := time.Now()
	for err == nil {
		if err = sleep(ctx, time.Second); err == nil {
			rooms, err = p.metric(ctx, roomsMetric)
		}
		if rooms == 0 || time.Since(began) > longest {
			break
		}
	}
	log.Printf("%.0f rooms are open after %.0f s", rooms, time.Since(began).Seconds())
	return rooms, err
}
