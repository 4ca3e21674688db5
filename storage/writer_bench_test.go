package storage

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// BenchmarkResults saves results from 64 rooms at once: through Save, and with
// the same work in an Update of its own for each.
func BenchmarkResults(b *testing.B) {
	for _, room := range []struct {
		name   string
		racers int
	}{{"solo", 1}, {"race", 8}} {
		b.Run(room.name, func(b *testing.B) {
			shared, apart := open(b, b.TempDir()), open(b, b.TempDir())
			var inShared, inApart time.Duration
			for b.Loop() {
				inShared += saveFromRooms(b, room.racers, func(result *protocol.Result) error { return shared.Save(b.Context(), result) })
				inApart += saveFromRooms(b, room.racers, func(result *protocol.Result) error {
					return apart.db.Update(must(pack(result)).insert)
				})
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(b.N*resultsATurn)/inShared.Seconds(), "shared/s")
			b.ReportMetric(float64(b.N*resultsATurn)/inApart.Seconds(), "apart/s")
		})
	}
}

const savingRooms, resultsATurn = 64, 1024

// saveFromRooms returns how long one turn's results took to save.
func saveFromRooms(b *testing.B, racers int, save func(*protocol.Result) error) time.Duration {
	results := make([]*protocol.Result, resultsATurn)
	for i := range results {
		results[i] = expertResult(racers)
	}
	var rooms sync.WaitGroup
	var taken atomic.Int64
	began := time.Now()
	for range savingRooms {
		rooms.Go(func() {
			for i := taken.Add(1); i <= resultsATurn; i = taken.Add(1) {
				if err := save(results[i-1]); err != nil {
					b.Error(err)
				}
			}
		})
	}
	rooms.Wait()
	return time.Since(began)
}

// expertResult has new players, each with the moves that clear an Expert board.
func expertResult(racers int) *protocol.Result {
	result := solo(uuid.New(), "expert", 40_000)
	result.Solo, result.Standings, result.Moves = racers == 1, nil, map[string][]protocol.TimedMove{}
	for rank := 1; rank <= racers; rank++ {
		player, moves := uuid.NewString(), make([]protocol.TimedMove, 200)
		for i := range moves {
			moves[i] = protocol.TimedMove{At: int64(i * (197 + rank)), Move: engine.Move{Action: "reveal", Cell: i * (36 + rank) % 480}}
		}
		result.Moves[player] = moves
		result.Standings = append(result.Standings, protocol.Standing{Player: player, Name: "Ada", Rank: rank, Status: protocol.Finished, TimeMs: 40_000})
	}
	return result
}
