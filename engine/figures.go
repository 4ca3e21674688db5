package engine

// Figures count how economically a run was played.
type Figures struct {
	// Needed is the fewest plain moves that solve the puzzle, which Minesweeper's players call its 3BV.
	Needed int
	// Cleared is how many of those the run has made unnecessary, and Clicks how many moves it took.
	Cleared, Clicks int
	// NoFlags says that the run marked no cell.
	NoFlags bool
}

// Speed is what a run of that length cleared in a second.
func (f Figures) Speed(timeMs int64) Ratio { return Ratio{1000 * int64(f.Cleared), timeMs} }

// Efficiency is what the run cleared with each move.
func (f Figures) Efficiency() Ratio { return Ratio{int64(f.Cleared), int64(f.Clicks)} }

// A Ratio is kept as two integers, so that every machine ranks runs in the same order.
type Ratio struct{ over, under int64 }

// Float is the ratio for people to read. It is 0 for a run that took no time or no move.
func (r Ratio) Float() float64 {
	if r.under <= 0 {
		return 0
	}
	return float64(r.over) / float64(r.under)
}

// Millionths is the ratio as leaderboards compare it.
func (r Ratio) Millionths() int64 { return 1e6 * r.over / max(r.under, 1) }
