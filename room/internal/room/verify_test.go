package room

import (
	"strings"
	"testing"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

func TestVerifySaysWhereAResultDiffers(t *testing.T) {
	honest := encode(newTable(t).run(`create ada MINES,NOW,"onMine":"penalty"; join lin; join bob; start ada
		mine lin; safe lin; wait 6s; win ada; wait 1s; win lin; safe bob; wait 1s; resign bob`).saved[0])
	for want, forge := range map[string]func(*protocol.Result){
		"":                                 func(*protocol.Result) {},
		"not the commitment":               func(r *protocol.Result) { r.Seed = strings.Repeat("0", 32) },
		"the challenge has the seed":       func(r *protocol.Result) { r.Challenge = "mines-0481001802ghr89wqr626pjtdn86c1pgma0kbry15ddg" },
		"has no challenge code":            func(r *protocol.Result) { r.Challenge = "" },
		"not what the settings":            func(r *protocol.Result) { r.Category = "expert" },
		"the solution is not":              func(r *protocol.Result) { r.Solution = []byte(`{}`) },
		"the start is cell":                func(r *protocol.Result) { r.Start.Cell++ },
		"5000 ms, but the moves give 6000": func(r *protocol.Result) { r.Standings[0].TimeMs = 5000 },
		"leave the racer playing":          func(r *protocol.Result) { r.Moves["ada"] = r.Moves["ada"][:1] },
		"move 1 cannot be played":          func(r *protocol.Result) { r.Moves["bob"][0].Cell = -1 },
		"move 2 is timed":                  func(r *protocol.Result) { r.Moves["ada"][1].At = 0 },
		"the penalties make it true":       func(r *protocol.Result) { r.Moves["lin"][1].Frozen = false },
		"after the racer was finished":     func(r *protocol.Result) { r.Moves["ada"] = append(r.Moves["ada"], r.Moves["bob"][0]) },
		"but the moves hit 1":              func(r *protocol.Result) { r.Standings[1].Mines = 0 },
		`"bob" at rank 3: the progress`:    func(r *protocol.Result) { r.Standings[2].Progress += 0.01 },
		"marked as ranked":                 func(r *protocol.Result) { r.Standings[0].Ranked = true },
		"the rank should be 3":             func(r *protocol.Result) { r.Standings[2].Rank = 2 },
		"has moves but no standing":        func(r *protocol.Result) { r.Standings = r.Standings[:2] },
		"ahead of the one before": func(r *protocol.Result) {
			r.Standings[0], r.Standings[1] = r.Standings[1], r.Standings[0]
			r.Standings[0].Rank, r.Standings[1].Rank = 1, 2
		},
	} {
		result := decode[protocol.Result](honest)
		forge(&result)
		if err := race.Verify(games, &result); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
