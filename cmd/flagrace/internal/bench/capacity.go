package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
)

// slowestAnswer is the 99th percentile, in milliseconds, past which a server does not hold its rooms.
const slowestAnswer = 50

// capacity gives each server the first core, and keeps the clients to the others.
func (b *bench) capacity(ctx context.Context) {
	cores := runtime.NumCPU()
	if cores < 2 {
		failf("it needs a core for the server and another for the clients")
	}
	pin(ctx, os.Getpid(), fmt.Sprint("1-", cores-1))
	defer pin(context.WithoutCancel(ctx), os.Getpid(), fmt.Sprint("0-", cores-1))
	b.launcher = []string{"taskset", "--cpu-list", "0"}
	defer func() { b.launcher = nil }()
	measure := fmt.Sprintf("Rooms on one core, with racers' p99 under %d ms", slowestAnswer)
	b.compare(measure, "", b.mostRooms(ctx, flagrace), "peer", b.mostRooms(ctx, peer), atLeast(2))
}

func pin(ctx context.Context, process int, cores string) {
	output(ctx, "", "taskset", "--all-tasks", "--pid", "--cpu-list", cores, strconv.Itoa(process))
}

// mostRooms doubles the load until the server falls behind, and then halves the gap until it is within a tenth.
func (b *bench) mostRooms(ctx context.Context, s server) figure {
	held, failed := 0, 0
	for rooms := b.sized(100); failed == 0 || failed-held > max(held/10, 1); rooms = cmp.Or(min(failed, (held+failed)/2), 2*rooms) {
		var p99 figure
		err := attempt(func() {
			p99 = b.measure(ctx, s, trial{name: fmt.Sprint("capacity-", rooms), plan: races(rooms)}).answered(99)
		})
		if check(ctx.Err()); err == nil && p99.doubt == "" && p99.value < slowestAnswer {
			held = rooms
		} else {
			failed = rooms
			log.Printf("%s does not hold %d rooms: %v", s.name, rooms, cmp.Or[any](err, p99.in("ms")))
		}
	}
	return figure{value: float64(held)}
}
