package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// A rush is how a crowd fared that asked for duels all at once. Its times are the last player's, in seconds.
type rush struct{ paired, started, rooms figure }

func (b *bench) queue(ctx context.Context) {
	count := 2 * b.sized(150)
	var one, two rush
	step("on "+flagrace.name, func() { one = b.rush(ctx, flagrace, 1, count) })
	step("on "+cluster.name, func() { two = b.rush(ctx, cluster, 2, count) })
	const against = "one process"
	b.compare(fmt.Sprintf("Until %d who ask for a duel at once have started, on two nodes", count), "s", two.started, against, one.started, atMost(2))
	// The row above includes the countdown, which is the same for both.
	b.compare("Until they all have a rival", "s", two.paired, against, one.paired, target{})
	b.compare("Rooms open once they have started", "", two.rooms, against, one.rooms, target{})
}

// rush has the players take a server's nodes in turn.
func (b *bench) rush(ctx context.Context, s server, nodes, count int) (r rush) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	processes := s.start(b, ctx, "")
	defer b.stopServers()
	players := visitAll(ctx, count, func(i int) caller { return callerAt(playersFrom, i, processes[i%nodes].address) })
	sleep(ctx, warmUp)
	defer b.profileMeanwhile(ctx, processes[0], "queue-on-"+s.name)()
	began, paired, started := time.Now(), make([]float64, count), make([]float64, count)
	atOnce(ctx, count, func(ctx context.Context, i int) {
		v := players[i]
		v.ask(ctx, &protocol.Quick{Game: "mines", Rated: true})
		v.until(ctx, "a rival", func() bool { return v.room.Match != nil })
		paired[i] = v.heardAt.Sub(began).Seconds()
		v.until(ctx, "a duel to start", v.isRacing)
		started[i] = v.heardAt.Sub(began).Seconds()
	})
	r.paired.value, r.started.value = slices.Max(paired), slices.Max(started)
	for _, p := range processes[:nodes] {
		r.rooms.value += p.metric(ctx, roomsMetric)
	}
	return r
}
