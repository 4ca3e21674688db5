package live

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

const exhibitionRacers = 4

// Exhibition works out a race among bots on a new puzzle, with no room and no waiting. It is stored nowhere.
func Exhibition(game engine.Game) (protocol.Replay, error) {
	variant, err := game.Variant(game.Quick())
	if err != nil {
		return protocol.Replay{}, err
	}
	puzzle, err := variant.Generate(engine.NewSeed(), engine.AnyStart)
	if err != nil {
		return protocol.Replay{}, err
	}
	result := protocol.Result{
		Ended:    protocol.Ended{Round: 1, Solution: puzzle.Solution()},
		Settings: protocol.Settings{Game: game.Name(), Puzzle: variant.Options(), OnMine: protocol.OnMineOut}, Category: variant.Category(),
	}
	tracks := map[string]protocol.Track{}
	for seat := 1; seat <= exhibitionRacers; seat++ {
		standing := protocol.Standing{Player: fmt.Sprint("bot-", seat), Name: room.BotName, Seat: seat, Bot: true}
		if seat > 1 {
			standing.Name = fmt.Sprintf("%s %d", room.BotName, seat)
		}
		if tracks[standing.Player], err = run(game, engine.OpenedBoard(puzzle), &standing); err != nil {
			return protocol.Replay{}, err
		}
		result.Standings = append(result.Standings, standing)
	}
	slices.SortFunc(result.Standings, func(a, b protocol.Standing) int {
		return cmp.Or(cmp.Compare(b.Progress, a.Progress), cmp.Compare(a.TimeMs, b.TimeMs))
	})
	for i := range result.Standings {
		result.Standings[i].Rank = i + 1
	}
	return protocol.Replay{Result: result, Tracks: tracks}, nil
}

// run has a bot play a board until it stops, and fills in how it did.
func run(game engine.Game, board engine.Board, s *protocol.Standing) (protocol.Track, error) {
	track := protocol.Track{View: board.View(), Progress: board.Progress(), Frames: []protocol.Frame{}}
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	err := bot.Rehearse(game.Name(), track.View, protocol.Hard, random, func(move engine.Move, thought time.Duration) (change []byte, goOn bool) {
		mines, _ := board.Play(move) // a move that is refused only loses its time
		s.TimeMs, s.Mines, s.Progress = s.TimeMs+max(thought.Milliseconds(), 1), mines, board.Progress()
		if change = board.Change(); change != nil {
			track.Frames = append(track.Frames, protocol.Frame{At: s.TimeMs, Progress: s.Progress, Change: change, Mine: mines > 0})
		}
		switch {
		case mines > 0:
			s.Status = protocol.Out
		case s.Progress == 1:
			s.Status = protocol.Finished
		case s.TimeMs > longestMs:
			s.Status = protocol.Timeout
		}
		return change, s.Status == ""
	})
	return track, err
}
