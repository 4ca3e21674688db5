package maze

import (
	"math/rand/v2"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

func TestScriptIsDoubtedUnlessItIsBothSlowAndUneven(t *testing.T) {
	const runs, steps = 1000, 10
	random := rand.New(rand.NewPCG(1, 2))
	for _, pace := range []struct {
		name                         string
		leastMs, mostMs, least, most int64
	}{
		{"even and slow", 900, 910, 0, 0},
		{"jittered", 100, 600, 0, runs / 5},
		{"jittered and slow, as a person is", 400, 2000, runs * 99 / 100, runs},
	} {
		var passed int64
		for range runs {
			run := engine.Run{Moves: make([]engine.Move, steps)}
			for range steps {
				run.TimeMs += pace.leastMs + random.Int64N(pace.mostMs-pace.leastMs)
				run.At = append(run.At, run.TimeMs)
			}
			if (game{}).Doubts(nil, run) == nil {
				passed++
			}
		}
		if t.Logf("%s: %d of %d get through", pace.name, passed, runs); passed < pace.least || passed > pace.most {
			t.Errorf("want from %d to %d", pace.least, pace.most)
		}
	}
}
