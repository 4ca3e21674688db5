package load

import "math"

// A timekeeper is the one spectator in a room who times what it is shown.
type timekeeper struct {
	*race
	// round is 0 until the first has started, when racers may still be taking their seats.
	round int
}

func (t *timekeeper) Started(round int) { t.round = round }

func (t *timekeeper) Answered() {}

func (t *timekeeper) Saw(player string, n int) {
	if t.round == 0 {
		return
	}
	for _, r := range t.racers {
		if r.seat.Player == player {
			r.seen(t.round, n)
		}
	}
}

// Ended counts the last moves as seen, since every board comes with the result.
func (t *timekeeper) Ended() {
	for _, r := range t.racers {
		r.seen(t.round, math.MaxInt)
	}
}
