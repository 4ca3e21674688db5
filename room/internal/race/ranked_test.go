package race

import (
	"testing"

	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

func TestARankedRunTakesTwoStepsAtAHumanPace(t *testing.T) {
	solo := Race{Terms: Terms{Solo: true}}
	solo.Variant, _ = mines.Game.Variant(nil)
	for _, test := range []struct {
		steps  int
		timeMs int64
		want   string
	}{
		{1, 60_000, "one_click"},
		{2, 60_000, ""},
		{21, 999, "too_fast"},
		{21, 1000, ""},
	} {
		ranked, why := solo.rank(&Racer{Side: &Side{status: protocol.Finished, steps: test.steps, timeMs: test.timeMs}})
		if why != test.want || ranked != (test.want == "") {
			t.Errorf("%d steps in %d ms: ranked %t, %q; want %q", test.steps, test.timeMs, ranked, why, test.want)
		}
	}
}
