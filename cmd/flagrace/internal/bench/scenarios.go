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

func (b *bench) solo(ctx context.Context) {
	t := trial{name: "solo", plan: load.Plan{Rooms: b.sized(1000), Racers: 1, Solo: true, Rate: movesASecond}}
	ours, measure := b.measure(ctx, flagrace, t).cpuPerMove(), fmt.Sprintf("CPU a move, %d players", t.plan.Rooms)
	b.compare(measure, "µs", ours, "floor", b.measure(ctx, floor, t).cpuPerMove(), atMost(1.4))
	b.compare(measure, "µs", ours, "peer", b.measure(ctx, peer, t).cpuPerMove(), atMost(0.5))
	b.compare(measure+", with faces sent ahead", "µs", b.measure(ctx, sendingAhead, t).cpuPerMove(), "without", ours, atMost(1.3))
}

func (b *bench) rooms(ctx context.Context) {
	t := trial{name: "rooms", plan: races(b.sized(50))}
	ours, bare, theirs := b.measure(ctx, flagrace, t), b.measure(ctx, floor, t), b.measure(ctx, peer, t)
	measure := fmt.Sprintf("CPU a move, %d rooms", t.plan.Rooms)
	b.compare(measure, "µs", ours.cpuPerMove(), "peer", theirs.cpuPerMove(), atMost(0.5))
	b.compare(measure, "µs", ours.cpuPerMove(), "floor", bare.cpuPerMove(), target{})
	b.compare(measure+", in JSON", "µs", b.measure(ctx, inJSON, t).cpuPerMove(), "peer", theirs.cpuPerMove(), target{})
	// The page shows a move 260 ms after it was made, so it must have come by then.
	b.show("From a move to a spectator's socket, p99", "ms", ours.watched(99), atMost(260))
}

// bytes has many rooms, at different points of their rounds, so that a window has its share of rounds' ends.
func (b *bench) bytes(ctx context.Context) {
	for _, racers := range []int{racersInRoom, 64} {
		t := trial{name: fmt.Sprint("bytes-", racers), plan: load.Plan{Rooms: b.sized(512 / racers), Racers: racers, Spectators: 10, Rate: movesASecond}}
		ours, theirs, plain := b.measure(ctx, flagrace, t), b.measure(ctx, peer, t), b.measure(ctx, inJSON, t)
		for _, to := range []struct {
			name  string
			bytes func(sample) figure
		}{{"racer", sample.bytesToRacer}, {"spectator", sample.bytesToSpectator}} {
			measure := fmt.Sprintf("To a %s, %d racing", to.name, racers)
			b.compare(measure, "B/s", to.bytes(ours), "peer", to.bytes(theirs), atMost(0.6))
			b.compare(measure, "B/s", to.bytes(ours), "in JSON", to.bytes(plain), target{})
		}
	}
}

func (b *bench) crowd(ctx context.Context) {
	t := trial{name: "crowd", plan: unwatched(1), crowd: b.sized(5000)}
	ours, bare := b.measure(ctx, flagrace, t), b.measure(ctx, floor, t)
	alone := b.measure(ctx, flagrace, trial{name: "crowd-absent", plan: t.plan})
	measure := fmt.Sprintf("CPU, %d spectators", t.crowd)
	// The margin is for pings and the data file.
	b.show("Writes a spectator a tick", "", ours.writesPerTick(), atMost(1.05))
	b.compare(measure, "% of a core", ours.coreShare(), "floor", bare.coreShare(), atMost(1.25))
	b.compare("Racers' p99", "ms", ours.answered(99), "unwatched", alone.answered(99), atMost(2))
	b.compare("Racers' p99", "ms", ours.answered(99), "floor", bare.answered(99), target{})
	// The peer comes last, so that its failure does not take the other rows with it.
	b.compare(measure, "% of a core", ours.coreShare(), "peer", b.measure(ctx, peer, t).coreShare(), target{})
}

func (b *bench) seated(sockets int) load.Plan {
	return load.Plan{Rooms: b.sized(sockets / 20), Racers: racersInRoom, Spectators: 20 - racersInRoom}
}

func (b *bench) memory(ctx context.Context) {
	many, few := trial{name: "memory", plan: b.seated(10_000)}, trial{name: "memory-few", plan: b.seated(2500)}
	each, measure := b.measure(ctx, flagrace, many).kilobytesEach(), fmt.Sprintf("Memory a connection, %d seated", many.plan.Sockets())
	b.show(measure, "kB", each, atMost(20))
	b.compare(measure, "kB", each, "floor", b.measure(ctx, floor, many).kilobytesEach(), target{})
	ours, theirs := b.measure(ctx, flagrace, few), b.measure(ctx, peer, few)
	b.compare(fmt.Sprintf("The process, %d seated", ours.sockets()), "MB", ours.megabytes(), "peer", theirs.megabytes(), atMost(0.5))
}

func (b *bench) scale(ctx context.Context) {
	rooms := b.sized(20)
	few := b.measure(ctx, flagrace, trial{name: "scale-few", plan: races(rooms)})
	many := b.measure(ctx, flagrace, trial{name: "scale", plan: races(10 * rooms)})
	against := fmt.Sprint(rooms, " rooms")
	b.compare(fmt.Sprintf("CPU a move, %d rooms", 10*rooms), "µs", many.cpuPerMove(), against, few.cpuPerMove(), atMost(1.25))
	b.compare(fmt.Sprintf("Memory a connection, %d rooms", 10*rooms), "kB", many.kilobytesEach(), against, few.kilobytesEach(), atMost(1.25))
}

func (b *bench) abuse(ctx context.Context) {
	plan := races(b.sized(20))
	calm := b.measure(ctx, flagrace, trial{name: "abuse-absent", plan: plan})
	abused := b.measure(ctx, flagrace, trial{name: "abuse", plan: plan, abused: true})
	for _, a := range abusers {
		if abused.bystanders.Total[a.name] == 0 {
			failf("the abuser %q got nothing through, so the trial shows nothing", a.name)
		}
	}
	b.compare("Other rooms' p99", "ms", abused.answered(99), "no abusers", calm.answered(99), atMost(2))
}

// relay cannot relay every move, since a room runs where its host made it. So the
// hosts' share is taken out at the price of a local move.
func (b *bench) relay(ctx context.Context) {
	plan := unwatched(b.sized(50))
	local := b.measure(ctx, cluster, trial{name: "relay-absent", plan: plan}).cpuPerMove()
	relayed := b.measure(ctx, cluster, trial{name: "relay", plan: plan, relayed: true}).cpuPerMove()
	single := b.measure(ctx, flagrace, trial{name: "relay-single", plan: plan}).cpuPerMove()
	relayed.value = (relayed.value*racersInRoom - local.value) / (racersInRoom - 1)
	const measure = "CPU a relayed move, all processes"
	b.compare(measure, "µs", relayed, "local", local, atMost(3))
	b.compare(measure, "µs", relayed, "no cluster", single, target{})
}

func (b *bench) fanout(ctx context.Context) {
	few := b.measure(ctx, cluster, trial{name: "fanout-few", plan: unwatched(1), crowd: b.sized(100)})
	many := b.measure(ctx, cluster, trial{name: "fanout", plan: unwatched(1), crowd: b.sized(2000)})
	measure := fmt.Sprintf("The owner's CPU, %d remote spectators", many.crowd)
	b.compare(measure, "% of a core", many.coreShare(), fmt.Sprint(few.crowd, " spectators"), few.coreShare(), under(1.2))
}
