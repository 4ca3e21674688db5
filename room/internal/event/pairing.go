package event

import (
	"math/bits"
	"slices"
)

// pair takes a field with the best first, and pairs each with the next whom they have not met (the Monrad system), in a way that
// leaves the rounds after it playable. An odd field's bye is chosen first: it goes to the last who has had none, and without whom the
// rest can be paired. met(p, p) reports whether p has had one. rounds counts this one too. It returns nil if there is no way.
func pair(field []int, rounds int, met func(a, b int) bool) (pairs [][]int) {
	if len(field) < 2 {
		return nil
	}
	// The bye is one more vertex, behind all the others.
	size := len(field) + len(field)%2
	allowed := func(a, b int) bool {
		if a, b = min(a, b), max(a, b); b == len(field) {
			return a != b && !met(field[a], field[a])
		}
		return a != b && !met(field[a], field[b])
	}
	mates := planAhead(len(field), rounds, allowed)
	if mates == nil && size == len(field) {
		mates = perfectMatching(size, allowed)
	}
	for bye := len(field) - 1; mates == nil && size > len(field) && bye >= 0; bye-- {
		if allowed(bye, len(field)) {
			mates = matchingWithout(bye, len(field), allowed)
		}
	}
	var byes [][]int
	for a, b := range mates {
		if b == len(field) {
			byes = [][]int{{field[a]}}
		} else if a < b {
			pairs = append(pairs, []int{field[a], field[b]})
		}
	}
	return append(pairs, byes...)
}

// matchingWithout matches an odd number of players, of whom one has the bye.
func matchingWithout(bye, players int, allowed func(a, b int) bool) []int {
	player := func(vertex int) int { return vertex + min(max(vertex+1-bye, 0), 1) }
	mates := perfectMatching(players-1, func(a, b int) bool { return allowed(player(a), player(b)) })
	if mates == nil {
		return nil
	}
	for vertex, mate := range mates {
		mates[vertex] = player(mate)
	}
	return slices.Insert(mates, bye, players)
}

// halfAgainstHalf pairs a first round: the best of the top half with the best of the bottom half, and so on. The last of an odd field has the bye.
func halfAgainstHalf(field []int) (pairs [][]int) {
	half := len(field) / 2
	for i := range half {
		pairs = append(pairs, []int{field[i], field[half+i]})
	}
	if half > 0 && len(field)%2 == 1 {
		pairs = append(pairs, field[2*half:])
	}
	return pairs
}

const (
	// mostPlanned is the largest field that needs planning. By Dirac's theorem a field can be paired while everyone
	// has yet to meet half of it, and in a larger one that holds through [MaxRounds].
	mostPlanned = 2 * MaxRounds
	// stepsPerPairing bounds the search for the rounds that follow one pairing, and stepsInAll that for one bye. They count steps
	// and not time, so that every node pairs alike.
	stepsPerPairing, stepsInAll = 2000, 100_000
)

// A planner searches for several rounds at once. A set of vertices is a word with a bit for each.
type planner struct {
	// unmet has those whom each vertex may still be paired with.
	unmet []uint32
	all   uint32
	// steps is how many have been taken, and limit that at which the search for later rounds gives up.
	steps, limit int
	mates        []int
}

// planAhead returns each vertex's mate in the first pairing that leaves room for as many of the rounds as any does. It returns nil
// if the field is too large to need that, or if it finds no two rounds.
func planAhead(players, rounds int, allowed func(a, b int) bool) []int {
	size := players + players%2
	if size > mostPlanned {
		return nil
	}
	p := planner{unmet: make([]uint32, size), all: 1<<size - 1, mates: make([]int, size)}
	for a := range size {
		for b := range size {
			if allowed(a, b) {
				p.unmet[a] |= 1 << b
			}
		}
	}
	for rounds = min(rounds, p.fewestUnmet()); rounds > 1; rounds-- {
		if p.steps = 0; size == players && p.pairNow(p.all, rounds) {
			return p.mates
		}
		for bye := players - 1; size > players && bye >= 0; bye-- {
			p.steps, p.mates[bye], p.mates[players] = 0, players, bye
			if allowed(bye, players) && p.with(bye, players, p.all, func(rest uint32) bool { return p.pairNow(rest, rounds) }) {
				return p.mates
			}
		}
	}
	return nil
}

func (p *planner) fewestUnmet() int {
	return bits.OnesCount32(slices.MinFunc(p.unmet, func(a, b uint32) int { return bits.OnesCount32(a) - bits.OnesCount32(b) }))
}

// with tries the rest of a search with two of the free vertices paired.
func (p *planner) with(a, b int, free uint32, rest func(free uint32) bool) bool {
	p.steps++
	p.unmet[a], p.unmet[b] = p.unmet[a]&^(1<<b), p.unmet[b]&^(1<<a)
	found := rest(free &^ (1<<a | 1<<b))
	p.unmet[a], p.unmet[b] = p.unmet[a]|1<<b, p.unmet[b]|1<<a
	return found
}

// pairNow pairs the free vertices for this round, the best first and each with the nearest that will do.
func (p *planner) pairNow(free uint32, rounds int) bool {
	if free == 0 {
		p.limit = p.steps + stepsPerPairing
		return p.pairLater(0, rounds-1)
	}
	a := bits.TrailingZeros32(free)
	for others := p.unmet[a] & free; others != 0 && p.steps < stepsInAll; others &= others - 1 {
		b := bits.TrailingZeros32(others)
		if p.mates[a], p.mates[b] = b, a; p.with(a, b, free, func(rest uint32) bool { return p.pairNow(rest, rounds) }) {
			return true
		}
	}
	return false
}

// pairLater reports whether the free vertices can be paired in any way, and then so many more rounds. It takes the one with the least choice first.
func (p *planner) pairLater(free uint32, rounds int) bool {
	if free == 0 {
		return rounds == 0 || p.fewestUnmet()-(rounds-1) >= len(p.unmet)/2 || p.pairLater(p.all, rounds-1)
	}
	a, least := 0, len(p.unmet)
	for left := free; left != 0; left &= left - 1 {
		if v := bits.TrailingZeros32(left); bits.OnesCount32(p.unmet[v]&free) < least {
			a, least = v, bits.OnesCount32(p.unmet[v]&free)
		}
	}
	for others := p.unmet[a] & free; others != 0 && p.steps < p.limit; others &= others - 1 {
		if p.with(a, bits.TrailingZeros32(others), free, func(rest uint32) bool { return p.pairLater(rest, rounds) }) {
			return true
		}
	}
	return false
}
