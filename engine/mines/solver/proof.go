package solver

import "slices"

// A proof shows that a claim holds for a cell. Its clues are indexes into the problem's.
type proof struct {
	cell      int
	clues     []int
	usesTotal bool
}

// shortProofSize is the most clues for which every combination is tried.
const shortProofSize = 4

// A prover looks for small sets of clues that prove one kind of claim.
type prover struct {
	problem
	claim    verdict
	work     budget
	touching [][]int   // by cell, the clues over it
	assumed  []verdict // by cell, scratch for fits
}

func newProver(p problem, claim verdict) *prover {
	return &prover{problem: p, claim: claim, work: proofBudget, touching: p.cluesByCell(), assumed: make([]verdict, p.grid.Cells())}
}

// simplestProof picks among cells for which the claim is known to hold. A short
// proof is the shortest there is. A longer one has no clue to spare, unless the
// budget ran out. The mine total is the last resort, as it is for people.
func (pr *prover) simplestProof(cells []int) *proof {
	if len(cells) == 0 {
		return nil
	}
	if found := pr.shortProof(cells); found != nil {
		return found
	}
	pr.work = proofBudget
	var best *proof
	for _, cell := range cells {
		if found := pr.localProof(cell); found != nil && (best == nil || len(found.clues) < len(best.clues)) {
			best = found
		}
	}
	if best != nil {
		return best
	}
	pr.work = proofBudget
	return pr.totalProof(cells[0])
}

// shortProof tries every connected set of one clue, then of two, and so on.
func (pr *prover) shortProof(cells []int) *proof {
	for size := 1; size <= shortProofSize; size++ {
		for _, cell := range cells {
			if clues := pr.extend(cell, nil, pr.touching[cell], nil, size); clues != nil {
				return &proof{cell: cell, clues: clues}
			}
		}
	}
	return nil
}

// extend grows chosen to size clues, out of the candidates and the clues tied
// to them. Passing over a candidate bars it, so no set is tried twice.
func (pr *prover) extend(cell int, chosen, candidates, barred []int, size int) []int {
	if len(chosen) == size {
		if pr.proves(chosen, cell) {
			return chosen
		}
		return nil
	}
	for i, next := range candidates {
		if !pr.work.spend(len(candidates)) {
			return nil
		}
		seen := slices.Concat(barred, candidates[:i+1])
		var rest []int
		if len(chosen)+1 < size {
			rest = pr.appendTied(slices.Clone(candidates[i+1:]), next, seen)
		}
		if found := pr.extend(cell, append(slices.Clip(chosen), next), rest, seen, size); found != nil {
			return found
		}
	}
	return nil
}

// appendTied adds the clues that share a cell with one, unless they are there or barred.
func (pr *prover) appendTied(list []int, one int, barred []int) []int {
	for _, cell := range pr.clues[one].cells {
		for _, tied := range pr.touching[cell] {
			if !slices.Contains(list, tied) && !slices.Contains(barred, tied) {
				list = append(list, tied)
			}
		}
	}
	return list
}

// localProof takes in clues ring by ring around the cell until they prove it,
// and then drops those that it can do without.
func (pr *prover) localProof(cell int) *proof {
	clues := slices.Clone(pr.touching[cell])
	for done := 0; done < len(clues) && pr.work.spend(len(clues)); {
		if pr.proves(clues, cell) {
			return &proof{cell: cell, clues: trim(clues, func(fewer []int) bool { return pr.proves(fewer, cell) })}
		}
		for ring := len(clues); done < ring; done++ {
			clues = pr.appendTied(clues, clues[done], nil)
		}
	}
	return nil
}

// totalProof starts from every clue and the mine total, which are known to be enough.
func (pr *prover) totalProof(cell int) *proof {
	all := make([]int, len(pr.clues))
	for i := range all {
		all[i] = i
	}
	return &proof{cell: cell, usesTotal: true, clues: trim(all, func(fewer []int) bool {
		part := pr.problem
		part.clues = make([]clue, len(fewer))
		for i, c := range fewer {
			part.clues[i] = pr.clues[c]
		}
		findings, _, err := part.solve(&pr.work)
		return err == nil && findings[cell].verdict == pr.claim
	})}
}

// trim drops each clue, last first, that leaves the rest enough.
func trim(clues []int, enough func([]int) bool) []int {
	for i := range slices.Backward(clues) {
		if fewer := slices.Concat(clues[:i], clues[i+1:]); enough(fewer) {
			clues = fewer
		}
	}
	return clues
}

// proves reports whether the opposite of the claim fits no layout of these
// clues. Out of budget it says no.
func (pr *prover) proves(clues []int, cell int) bool {
	pr.assumed[cell] = safe + mine - pr.claim
	defer func() { pr.assumed[cell] = unknown }()
	return !pr.fits(clues)
}

// fits searches for a layout of the clues that agrees with what is assumed. It
// branches in the clue with the least freedom, so forced cells come first.
func (pr *prover) fits(clues []int) bool {
	if !pr.work.spend(4 * len(clues)) {
		return true
	}
	branch, freedom := -1, 0
	for _, i := range clues {
		need, free, first := pr.clues[i].need, 0, -1
		for _, cell := range pr.clues[i].cells {
			switch pr.assumed[cell] {
			case mine:
				need--
			case unknown:
				free, first = free+1, cell
			case safe:
			}
		}
		if need < 0 || need > free {
			return false
		}
		if own := need * (free - need); free > 0 && (branch < 0 || own < freedom) {
			branch, freedom = first, own
		}
	}
	if branch < 0 {
		return true
	}
	defer func() { pr.assumed[branch] = unknown }()
	for _, guess := range [...]verdict{safe, mine} {
		if pr.assumed[branch] = guess; pr.fits(clues) {
			return true
		}
	}
	return false
}
