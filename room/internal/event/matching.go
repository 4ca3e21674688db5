package event

import "slices"

const unmatched = -1

// perfectMatching returns each vertex's mate, or nil if they cannot all have one. It prefers mates that are near in number.
//
// It first takes the vertices in order, each with the next that is free and allowed. That can strand a few near the end. Each of
// those is then matched along an augmenting path, found by Edmonds's blossom algorithm, which finds one whenever there is one.
func perfectMatching(size int, allowed func(a, b int) bool) []int {
	m := matching{allowed: allowed, mate: slices.Repeat([]int{unmatched}, size)}
	for a := range size {
		for b := a + 1; b < size && m.mate[a] == unmatched; b++ {
			if m.mate[b] == unmatched && allowed(a, b) {
				m.mate[a], m.mate[b] = b, a
			}
		}
	}
	for a := range size {
		if m.mate[a] == unmatched && !m.augment(a) {
			return nil
		}
	}
	return m.mate
}

type matching struct {
	allowed func(a, b int) bool
	mate    []int
	// These are of one search. An outer vertex is an even number of steps from the root, parent leads back from an
	// inner one, and base is the vertex that stands for the odd cycle (the blossom) that a vertex has been shrunk into.
	outer        []bool
	parent, base []int
	queue        []int
}

// augment searches breadth first for a path from a free vertex to another whose edges are in turn out of the matching
// and in it, and swaps them. It looks at near vertices first, so that the change stays among players with like scores.
func (m *matching) augment(root int) bool {
	size := len(m.mate)
	m.outer, m.parent, m.base = make([]bool, size), make([]int, size), make([]int, size)
	for reach := 4; ; reach *= 2 {
		if m.search(root, reach) {
			return true
		} else if reach >= size {
			return false
		}
	}
}

// search uses only the edges between vertices that are at most reach apart.
func (m *matching) search(root, reach int) bool {
	for v := range m.mate {
		m.outer[v], m.parent[v], m.base[v] = false, unmatched, v
	}
	m.queue = m.queue[:0]
	m.enqueue(root)
	for next := 0; next < len(m.queue); next++ {
		v := m.queue[next]
		for to := min(v+reach, len(m.mate)-1); to >= max(v-reach, 0); to-- {
			switch {
			case m.base[v] == m.base[to] || m.mate[v] == to || !m.allowed(v, to):
			case m.outer[to]:
				m.shrink(v, to)
			case m.parent[to] != unmatched:
			case m.mate[to] == unmatched:
				m.parent[to] = v
				m.swapPath(to)
				return true
			default:
				m.parent[to] = v
				m.enqueue(m.mate[to])
			}
		}
	}
	return false
}

func (m *matching) enqueue(v int) {
	if !m.outer[v] {
		m.outer[v], m.queue = true, append(m.queue, v)
	}
}

func (m *matching) swapPath(end int) {
	for end != unmatched {
		before := m.parent[end]
		next := m.mate[before]
		m.mate[end], m.mate[before], end = before, end, next
	}
}

// shrink treats the odd cycle that an edge between two outer vertices closes as one outer vertex.
func (m *matching) shrink(a, b int) {
	top, inCycle := m.commonBase(a, b), make([]bool, len(m.mate))
	for _, ends := range [][2]int{{a, b}, {b, a}} {
		for v, from := ends[0], ends[1]; m.base[v] != top; v = m.parent[from] {
			inCycle[m.base[v]], inCycle[m.base[m.mate[v]]] = true, true
			m.parent[v], from = from, m.mate[v]
		}
	}
	for v := range m.mate {
		if inCycle[m.base[v]] {
			m.base[v] = top
			m.enqueue(v)
		}
	}
}

// commonBase is where the ways from two outer vertices back to the root meet.
func (m *matching) commonBase(a, b int) int {
	onTheWay := make([]bool, len(m.mate))
	for a = m.base[a]; ; a = m.base[m.parent[m.mate[a]]] {
		if onTheWay[a] = true; m.mate[a] == unmatched {
			break
		}
	}
	for b = m.base[b]; !onTheWay[b]; {
		b = m.base[m.parent[m.mate[b]]]
	}
	return b
}
