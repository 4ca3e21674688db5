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

func (b *bench) queue(ctx context.Context) ([]row, error) {
	count := 2 * b.sized(150)
	one, err := b.rush(ctx, flagrace, 1, count)
	if err != nil {
		return nil, err
	}
	two, err := b.rush(ctx, cluster, 2, count)
	if err != nil {
		return nil, err
	}
	const against = "one process"
	return []row{
		{fmt.Sprintf("Until %d who ask for a duel at once have started, on two nodes", count), "s", two.started, against, one.started, atMost(2)},
		// The row above includes the countdown, which is the same for both.
		{"Until they all have a rival", "s", two.paired, against, one.paired, target{}},
		{"Rooms open once they have started", "", two.rooms, against, one.rooms, target{}},
	}, nil
}

// rush has the players take a server's nodes in turn.
func (b *bench) rush(ctx context.Context, s server, nodes, count int) (r rush, err error) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	processes, err := s.start(b, ctx, "")
	for _, p := range processes {
		defer p.stop()
	}
	if err != nil {
		return r, err
	}
	players, err := visitAll(ctx, count, func(i int) caller { return callerAt(playersFrom, i, processes[i%nodes].address) })
	if err != nil {
		return r, err
	}
	if err := sleep(ctx, warmUp); err != nil {
		return r, err
	}
	defer b.profileMeanwhile(ctx, processes[0], "queue-on-"+s.name)()
	began, paired, started := time.Now(), make([]float64, count), make([]float64, count)
	err = atOnce(ctx, count, func(ctx context.Context, i int) error {
		v := players[i]
		if err := v.ask(ctx, &protocol.Quick{Game: "mines", Rated: true}); err != nil {
			return err
		}
		if err := v.until(ctx, "a rival", func() bool { return v.room.Match != nil }); err != nil {
			return err
		}
		paired[i] = v.heardAt.Sub(began).Seconds()
		err := v.until(ctx, "a duel to start", v.isRacing)
		started[i] = v.heardAt.Sub(began).Seconds()
		return err
	})
	if err != nil {
		return r, fmt.Errorf("on %s: %w", s.name, err)
	}
	r.paired.value, r.started.value = slices.Max(paired), slices.Max(started)
	for _, p := range processes[:nodes] {
		rooms, err := p.metric(ctx, roomsMetric)
		if err != nil {
			return r, err
		}
		r.rooms.value += rooms
	}
	return r, nil
}
