package main

import (
	"context"
	"fmt"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// Each racer in a room of racersInRoom makes movesASecond.
const racersInRoom, movesASecond = 8, 5

// races is that many rooms, each with its racers and ten spectators.
func races(rooms int) load.Plan {
	return load.Plan{Rooms: rooms, Racers: racersInRoom, Spectators: 10, Rate: movesASecond}
}

// unwatched is that many rooms of racers alone.
func unwatched(rooms int) load.Plan {
	return load.Plan{Rooms: rooms, Racers: racersInRoom, Rate: movesASecond}
}

func (b *bench) solo(ctx context.Context) ([]row, error) {
	plan := load.Plan{Rooms: b.sized(1000), Racers: 1, Solo: true, Rate: movesASecond}
	s, err := b.measureAll(ctx, trial{name: "solo", plan: plan}, flagrace, floor, peer, sendingAhead)
	if err != nil {
		return nil, err
	}
	measure := fmt.Sprintf("CPU a move, %d players", plan.Rooms)
	return []row{
		{measure, "µs", s[0].cpuPerMove(), "floor", s[1].cpuPerMove(), atMost(1.25)},
		{measure, "µs", s[0].cpuPerMove(), "peer", s[2].cpuPerMove(), under(1)},
		{measure + ", with faces sent ahead", "µs", s[3].cpuPerMove(), "without", s[0].cpuPerMove(), atMost(1.3)},
	}, nil
}

// rooms measures a quarter of the load as well: past one core the peer sends
// less often, and its CPU time is then no longer for the same work.
func (b *bench) rooms(ctx context.Context) ([]row, error) {
	full, err := b.roomsOf(ctx, "rooms", races(b.sized(200)))
	if err != nil {
		return nil, err
	}
	quarter, err := b.roomsOf(ctx, "rooms-few", races(b.sized(50)))
	return append(full, quarter...), err
}

func (b *bench) roomsOf(ctx context.Context, name string, plan load.Plan) ([]row, error) {
	s, err := b.measureAll(ctx, trial{name: name, plan: plan}, flagrace, floor, peer)
	if err != nil {
		return nil, err
	}
	measure := fmt.Sprintf("CPU a move, %d rooms", plan.Rooms)
	return []row{
		{measure, "µs", s[0].cpuPerMove(), "peer", s[2].cpuPerMove(), atMost(0.6)},
		{measure, "µs", s[0].cpuPerMove(), "floor", s[1].cpuPerMove(), target{}},
		{"From a move to a spectator, p99", "ms", s[0].watched(99), "peer", s[2].watched(99), atMost(1.1)},
		// A tick of 100 ms alone puts the 99th percentile at 99 ms, and the 90th at 90.
		{measure: "From a move to a spectator, p90", unit: "ms", ours: s[0].watched(90), target: atMost(100)},
	}, nil
}

func (b *bench) crowd(ctx context.Context) ([]row, error) {
	t := trial{name: "crowd", plan: unwatched(1), crowd: b.sized(5000)}
	s, err := b.measureAll(ctx, t, flagrace, floor)
	if err != nil {
		return nil, err
	}
	alone, err := b.measure(ctx, flagrace, trial{name: "crowd-absent", plan: t.plan})
	if err != nil {
		return nil, err
	}
	measure := fmt.Sprintf("CPU, %d spectators", t.crowd)
	rows := []row{
		// The margin is for pings and the data file.
		{measure: "Writes a spectator a tick", ours: s[0].writesPerTick(), target: atMost(1.05)},
		{measure, "% of a core", s[0].coreShare(), "floor", s[1].coreShare(), atMost(1.25)},
		{"Racers' p99", "ms", s[0].answered(99), "unwatched", alone.answered(99), atMost(2)},
		{"Racers' p99", "ms", s[0].answered(99), "floor", s[1].answered(99), target{}},
	}
	// The peer has no target here, so its failure does not take the other rows with it.
	theirs, err := b.measure(ctx, peer, t)
	if err != nil {
		return rows, err
	}
	return append(rows, row{measure, "% of a core", s[0].coreShare(), "peer", theirs.coreShare(), target{}}), nil
}

func (b *bench) memory(ctx context.Context) ([]row, error) {
	seated := func(sockets int) load.Plan {
		return load.Plan{Rooms: b.sized(sockets / 20), Racers: racersInRoom, Spectators: 20 - racersInRoom}
	}
	many, err := b.measureAll(ctx, trial{name: "memory", plan: seated(10_000)}, flagrace, floor)
	if err != nil {
		return nil, err
	}
	few, err := b.measureAll(ctx, trial{name: "memory-few", plan: seated(2500)}, flagrace, peer)
	if err != nil {
		return nil, err
	}
	each := fmt.Sprintf("Memory a connection, %d seated", many[0].sockets())
	return []row{
		{measure: each, unit: "kB", ours: many[0].kilobytesEach(), target: atMost(20)},
		{each, "kB", many[0].kilobytesEach(), "floor", many[1].kilobytesEach(), target{}},
		{fmt.Sprintf("The process, %d seated", few[0].sockets()), "MB", few[0].megabytes(), "peer", few[1].megabytes(), atMost(0.5)},
	}, nil
}

// measureBoth runs two trials on one kind of server.
func (b *bench) measureBoth(ctx context.Context, s server, first, second trial) (one, other sample, err error) {
	if one, err = b.measure(ctx, s, first); err == nil {
		other, err = b.measure(ctx, s, second)
	}
	return one, other, err
}

func (b *bench) scale(ctx context.Context) ([]row, error) {
	rooms := b.sized(20)
	few, many, err := b.measureBoth(ctx, flagrace, trial{name: "scale-few", plan: races(rooms)}, trial{name: "scale", plan: races(10 * rooms)})
	if err != nil {
		return nil, err
	}
	against := fmt.Sprint(rooms, " rooms")
	return []row{
		{fmt.Sprintf("CPU a move, %d rooms", 10*rooms), "µs", many.cpuPerMove(), against, few.cpuPerMove(), atMost(1.25)},
		{fmt.Sprintf("Memory a connection, %d rooms", 10*rooms), "kB", many.kilobytesEach(), against, few.kilobytesEach(), atMost(1.25)},
	}, nil
}

func (b *bench) abuse(ctx context.Context) ([]row, error) {
	plan := races(b.sized(20))
	calm, abused, err := b.measureBoth(ctx, flagrace, trial{name: "abuse-absent", plan: plan}, trial{name: "abuse", plan: plan, abused: true})
	if err != nil {
		return nil, err
	}
	for _, a := range abusers {
		if abused.bystanders.Total[a.name] == 0 {
			return nil, fmt.Errorf("the abuser %q got nothing through, so the trial shows nothing", a.name)
		}
	}
	return []row{{"Other rooms' p99", "ms", abused.answered(99), "no abusers", calm.answered(99), atMost(2)}}, nil
}

// relay cannot relay every move, since a room runs where its host made it. So the
// hosts' share is taken out at the price of a local move.
func (b *bench) relay(ctx context.Context) ([]row, error) {
	plan := unwatched(b.sized(50))
	local, mixed, err := b.measureBoth(ctx, cluster, trial{name: "relay-absent", plan: plan}, trial{name: "relay", plan: plan, relayed: true})
	if err != nil {
		return nil, err
	}
	single, err := b.measure(ctx, flagrace, trial{name: "relay-single", plan: plan})
	if err != nil {
		return nil, err
	}
	relayed := mixed.cpuPerMove()
	relayed.value = (relayed.value*racersInRoom - local.cpuPerMove().value) / (racersInRoom - 1)
	const measure = "CPU a relayed move, all processes"
	return []row{
		{measure, "µs", relayed, "local", local.cpuPerMove(), atMost(3)},
		{measure, "µs", relayed, "no cluster", single.cpuPerMove(), target{}},
	}, nil
}

func (b *bench) fanout(ctx context.Context) ([]row, error) {
	few, many, err := b.measureBoth(ctx, cluster,
		trial{name: "fanout-few", plan: unwatched(1), crowd: b.sized(100)}, trial{name: "fanout", plan: unwatched(1), crowd: b.sized(2000)})
	if err != nil {
		return nil, err
	}
	measure := fmt.Sprintf("The owner's CPU, %d remote spectators", many.crowd)
	return []row{{measure, "% of a core", many.coreShare(), fmt.Sprint(few.crowd, " spectators"), few.coreShare(), under(1.2)}}, nil
}
