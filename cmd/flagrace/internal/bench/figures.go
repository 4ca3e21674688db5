package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

const (
	// tick is how often spectators are sent news.
	tick = 200 * time.Millisecond
	// keepingUp is the least share of the offered work that a server must do. Racers rest between rounds.
	keepingUp = 0.9
)

// failure says why a sample is no measurement at all.
func (s sample) failure() error {
	switch {
	case len(s.Errors)+len(s.bystanders.Errors) > 0:
		return fmt.Errorf("clients stopped early: %.500s", fmt.Sprint(s.Errors, s.bystanders.Errors))
	case s.plan.Rate > 0 && s.Moves == 0:
		return errors.New("no move was answered")
	}
	return nil
}

// figure marks a value with the share of the work done, if that was too small.
func (s sample) figure(value float64) figure {
	if share := float64(s.Moves) / s.Elapsed.Seconds() / s.plan.Offered(); s.plan.Rate > 0 && share < keepingUp {
		return figure{value, fmt.Sprintf("answered %.0f%% of the moves", 100*share)}
	}
	if share := s.bystanders.PerSecond[framesHeard] * tick.Seconds() / float64(s.crowd); s.crowd > 0 && !s.moving && share < keepingUp {
		return figure{value, fmt.Sprintf("sent %.0f%% of the ticks", 100*share)}
	}
	return figure{value: value}
}

// cpuPerMove is in microseconds, summed over all processes.
func (s sample) cpuPerMove() figure {
	var cpu time.Duration
	for _, u := range s.used {
		cpu += u.cpu
	}
	return s.figure(cpu.Seconds() * 1e6 / float64(s.Moves))
}

// coreShare is the first process's CPU time as a percentage of one core.
func (s sample) coreShare() figure {
	return s.figure(100 * s.used[0].cpu.Seconds() / s.Elapsed.Seconds())
}

// writesPerTick is for each socket, and leaves out one write for each reply.
func (s sample) writesPerTick() figure {
	ticks := float64(s.Elapsed) / float64(tick)
	return s.figure((s.used[0].writes - float64(s.Moves)) / float64(s.sockets()) / ticks)
}

// bytesToRacer and bytesToSpectator are for each, in a second.
func (s sample) bytesToRacer() figure     { return s.bytesEach(s.ToRacers, s.plan.Racers) }
func (s sample) bytesToSpectator() figure { return s.bytesEach(s.ToSpectators, s.plan.Spectators) }

func (s sample) bytesEach(all int64, inRoom int) figure {
	return s.figure(float64(all) / float64(s.plan.Rooms*inRoom) / s.Elapsed.Seconds())
}

func (s sample) sockets() int { return s.plan.Sockets() + s.crowd }

// answered and watched are percentiles, in milliseconds.
func (s sample) answered(p float64) figure { return s.percentile(s.Answered, p) }

func (s sample) watched(p float64) figure { return s.percentile(s.Watched, p) }

func (s sample) percentile(sorted []time.Duration, p float64) figure {
	if len(sorted) == 0 {
		return figure{doubt: "no move was timed"}
	}
	return s.figure(load.Percentile(sorted, p).Seconds() * 1e3)
}

func (s sample) megabytes() figure { return s.figure(s.used[0].resident / 1e6) }

// kilobytesEach is how much the process has grown for each socket.
func (s sample) kilobytesEach() figure {
	return s.figure((s.used[0].resident - s.idleBytes) / 1e3 / float64(s.sockets()))
}

func median(all []float64) figure {
	return figure{value: slices.Sorted(slices.Values(all))[len(all)/2]}
}

func (s sample) summary() string {
	parts := []string{fmt.Sprintf("%d sockets, %.0f MB, %.1f%% of a core", s.sockets(), s.megabytes().value, s.coreShare().value)}
	if s.Moves > 0 {
		parts = append(parts, fmt.Sprintf("%.0f of %.0f moves a second, %.2f writes a move, %d rounds, p50 %.2f ms, p99 %.2f ms",
			float64(s.Moves)/s.Elapsed.Seconds(), s.plan.Offered(), s.used[0].writes/float64(s.Moves),
			s.Rounds, s.answered(50).value, s.answered(99).value))
	}
	for _, u := range s.used[1:] {
		parts = append(parts, fmt.Sprintf("next process %.1f%%", 100*u.cpu.Seconds()/s.Elapsed.Seconds()))
	}
	for _, name := range slices.Sorted(maps.Keys(s.bystanders.PerSecond)) {
		parts = append(parts, fmt.Sprintf("%s %.1f a second", name, s.bystanders.PerSecond[name]))
	}
	return strings.Join(parts, ", ")
}
