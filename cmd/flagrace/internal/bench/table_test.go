package main

import "testing"

func TestVerdictFollowsTheRatioAndAServerThatFellBehindMisses(t *testing.T) {
	for want, ours := range map[string]figure{
		"| solo | CPU | 25 µs | floor: 20 µs | 1.25 | ≤ 1.25 | met |\n":             {value: 25},
		"| solo | CPU | 26 µs | floor: 20 µs | 1.30 | ≤ 1.25 | MISSED |\n":          {value: 26},
		"| solo | CPU | 10 µs (behind) | floor: 20 µs | 0.50 | ≤ 1.25 | MISSED |\n": {10, "behind"},
	} {
		if got := (row{"CPU", "µs", ours, "floor", figure{value: 20}, atMost(1.25)}).line("solo"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
