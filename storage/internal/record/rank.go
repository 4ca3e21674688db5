package record

import "slices"

// RankLast marks a racer as removed and ranks the rest without them. The racers keep their numbers, by which logs and rows know them.
func (r *Result) RankLast(number int) {
	removed := &r.Racers[number]
	if removed.Removed {
		return
	}
	was, last := *removed, 0
	hasTeammate := slices.ContainsFunc(slices.Delete(slices.Clone(r.Racers), number, number+1), func(other Racer) bool { return other.Rank == was.Rank })
	for i := range r.Racers {
		other := &r.Racers[i]
		if !hasTeammate && other.Rank > was.Rank {
			other.Rank--
			// The next one is now behind whoever was ahead, and level with them only if the removed racer was.
			other.Level = other.Level && (other.Rank > was.Rank || was.Level)
		}
		if i != number {
			last = max(last, other.Rank)
		}
	}
	removed.Removed, removed.Level, removed.Rank = true, false, last+1
}
