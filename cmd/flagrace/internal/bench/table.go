package main

import (
	"fmt"
	"strings"
)

const heading = "| Scenario | Measure | Flagrace | Against | Ratio | Target | Verdict |\n| --- | --- | --- | --- | --- | --- | --- |\n"

// A row sets one of Flagrace's figures against another, or with no other against its target alone.
type row struct {
	measure, unit string
	ours          figure
	// against names theirs.
	against string
	theirs  figure
	target  target
}

// compare adds a row whose target bounds the ratio of our figure to theirs.
func (b *bench) compare(measure, unit string, ours figure, against string, theirs figure, t target) {
	b.rows = append(b.rows, row{measure, unit, ours, against, theirs, t})
}

// show adds a row whose target bounds the figure itself.
func (b *bench) show(measure, unit string, ours figure, t target) {
	b.compare(measure, unit, ours, "", figure{}, t)
}

// A figure has a doubt when its server did not do all the work that was offered.
type figure struct {
	value float64
	doubt string
}

// A target bounds a ratio. The zero target is for a row that only informs.
type target struct {
	words string
	holds func(float64) bool
}

func atMost(limit float64) target {
	return target{fmt.Sprint("≤ ", limit), func(x float64) bool { return x <= limit }}
}

func under(limit float64) target {
	return target{fmt.Sprint("< ", limit), func(x float64) bool { return x < limit }}
}

func atLeast(limit float64) target {
	return target{fmt.Sprint("≥ ", limit), func(x float64) bool { return x >= limit }}
}

func (r row) line(scenario string) string {
	judged, against, ratio := r.ours.value, "", ""
	if r.against != "" {
		judged /= r.theirs.value
		against, ratio = r.against+": "+r.theirs.in(r.unit), fmt.Sprintf("%.2f", judged)
	}
	verdict := ""
	if r.target.holds != nil {
		// A server that falls behind merges its work, which would flatter it. A difference below zero has measured nothing.
		if verdict = "MISSED"; r.target.holds(judged) && judged >= 0 && r.ours.doubt == "" {
			verdict = "met"
		}
	}
	return "| " + strings.Join([]string{scenario, r.measure, r.ours.in(r.unit), against, ratio, r.target.words, verdict}, " | ") + " |\n"
}

func (f figure) in(unit string) string {
	text := fmt.Sprintf("%.3g %s", f.value, unit)
	if f.value >= 100 {
		text = fmt.Sprintf("%.0f %s", f.value, unit)
	}
	if text = strings.TrimSpace(text); f.doubt != "" {
		text += " (" + f.doubt + ")"
	}
	return text
}
