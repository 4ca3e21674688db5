package solver

// A weight is a number of layouts: value × 2^(256×scale). The layouts of a large
// board overflow a float64, and a float that underflowed would pass for a proof.
// Weights are only added and multiplied, so one is zero exactly when there is
// no layout.
type weight struct {
	value float64 // 0, or in [1, 2^256)
	scale int
}

const (
	scaleUp   = 0x1p256
	scaleDown = 0x1p-256
)

var one = weight{value: 1}

func (w weight) isZero() bool { return w.value == 0 }

func (w weight) normal() weight {
	if w.value >= scaleUp {
		return weight{w.value * scaleDown, w.scale + 1}
	}
	return w
}

func (w weight) times(v weight) weight {
	if w.isZero() || v.isZero() {
		return weight{}
	}
	return weight{w.value * v.value, w.scale + v.scale}.normal()
}

func (w weight) plus(v weight) weight {
	if w.scale < v.scale {
		w, v = v, w
	}
	switch w.scale - v.scale {
	case 0:
		w.value += v.value
	case 1:
		w.value += v.value * scaleDown
	}
	return w.normal()
}

// scaled multiplies a weight that is not zero by a positive factor of modest size.
func (w weight) scaled(factor float64) weight {
	w.value *= factor
	if w.value < 1 {
		return weight{w.value * scaleUp, w.scale - 1}
	}
	return w.normal()
}

// shareOf returns w/whole, where w is no greater than whole but for rounding.
func (w weight) shareOf(whole weight) float64 {
	if w.scale > whole.scale {
		return 1
	}
	share := w.value / whole.value
	for range min(whole.scale-w.scale, 5) {
		share *= scaleDown
	}
	return share
}

// A tally holds a weight for each number of mines from least upward.
type tally struct {
	least   int
	weights []weight
}

func (t tally) end() int { return t.least + len(t.weights) }

// addShifted adds factor × from, with shift more mines in each of its layouts.
func (t *tally) addShifted(from tally, shift int, factor weight) {
	least, end := from.least+shift, from.end()+shift
	if t.weights == nil {
		*t = tally{least, make([]weight, end-least)}
	} else if least < t.least || end > t.end() {
		wider := tally{least: min(least, t.least)}
		wider.weights = make([]weight, max(end, t.end())-wider.least)
		copy(wider.weights[t.least-wider.least:], t.weights)
		*t = wider
	}
	into := t.weights[least-t.least:]
	for i, w := range from.weights {
		into[i] = into[i].plus(w.times(factor))
	}
}

// blank returns a tally of zeros over the same numbers of mines.
func (t tally) blank() tally { return tally{t.least, make([]weight, len(t.weights))} }

// binomials returns C(n, k) for k from 0 to most.
func binomials(n, most int) []weight {
	row := make([]weight, max(min(n, most), 0)+1)
	row[0] = one
	for k := 1; k < len(row); k++ {
		row[k] = row[k-1].scaled(float64(n-k+1) / float64(k))
	}
	return row
}

// smallBinomials[n][k] is C(n, k) for the at most eight cells of a box.
var smallBinomials = func() (rows [9][]weight) {
	for n := range rows {
		rows[n] = binomials(n, n)
	}
	return rows
}()
