package load

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// seatTimeout is how long one client may take to get its seat.
const seatTimeout = 20 * time.Second

// A race is one room that plays the same Expert board round after round. The
// board is a challenge, so its racers know which cells to open and nothing that
// they do is ranked.
type race struct {
	plan               Plan
	tally              *tally
	settings           protocol.Settings
	route              []int
	racers, spectators []*client.Client
	// due maps each racer's move to when it was due, for the spectator who keeps time.
	due sync.Map
}

type moveID struct {
	player   string
	round, n int
}

// chart makes a board, and the order of clicks that clears it with none wasted.
func (r *race) chart() error {
	variant, err := mines.Game.Variant(json.RawMessage(`{"level":"expert"}`))
	if err != nil {
		return err
	}
	puzzle, err := variant.Generate(engine.NewSeed(), engine.AnyStart)
	if err != nil {
		return err
	}
	var solution mines.Solution
	if err := json.Unmarshal(puzzle.Solution(), &solution); err != nil {
		return err
	}
	board := engine.OpenedBoard(puzzle)
	for cell, under := range solution.Layout {
		if under == '*' {
			continue
		}
		if _, _ = board.Play(engine.Move{Action: mines.Reveal, Cell: cell}); board.Change() != nil {
			r.route = append(r.route, cell)
		}
	}
	r.settings = protocol.Settings{Challenge: puzzle.Challenge(), CountdownMs: new(int64(0))}
	return nil
}

func (r *race) seat(ctx context.Context) error {
	err, code := r.chart(), ""
	for i := 0; i < r.plan.Racers+r.plan.Spectators && err == nil; i++ {
		if i < r.plan.Racers {
			code, err = r.enter(ctx, code, protocol.Player, &r.racers)
		} else {
			code, err = r.enter(ctx, code, protocol.Spectator, &r.spectators)
		}
	}
	return err
}

// enter joins the room with that code or, with none, creates it.
func (r *race) enter(ctx context.Context, code string, role protocol.Role, among *[]*client.Client) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, seatTimeout)
	defer cancel()
	c, err := client.Dial(ctx, r.plan.Address, client.Options{Name: "Load"})
	if err != nil {
		return "", err
	}
	*among = append(*among, c)
	var room *protocol.Room
	if code == "" {
		room, err = c.Create(ctx, r.settings)
	} else {
		room, err = c.Join(ctx, code, role)
	}
	if err != nil {
		return "", err
	}
	return room.Code, nil
}

func (r *race) run(ctx context.Context, running *sync.WaitGroup) {
	for i, c := range r.racers {
		running.Go(func() { r.tally.fail(ctx, r.play(ctx, c, i == 0)) })
	}
	for i, c := range r.spectators {
		running.Go(func() { r.tally.fail(ctx, r.watch(ctx, c, i == 0)) })
	}
}

func (r *race) play(ctx context.Context, c *client.Client, hosting bool) error {
	interval := time.Duration(float64(time.Second) / r.plan.Rate)
	for {
		if hosting {
			if err := c.Configure(ctx, r.settings); err != nil {
				return err
			}
			if err := c.Start(ctx); err != nil {
				return err
			}
		}
		started, err := client.Await[*protocol.Started](ctx, c)
		if err != nil {
			return err
		}
		due := time.Now().Add(rand.N(interval)) // racers do not click in step
		for i, cell := range r.route {
			select {
			case <-time.After(time.Until(due)):
			case <-ctx.Done():
			}
			r.due.Store(moveID{c.Player(), started.Round, i + 1}, due)
			if _, err := c.Move(ctx, mines.Reveal, cell); err != nil {
				return err
			}
			late := time.Since(due)
			r.tally.add(func(report *Report) { report.Moves, report.Answered = report.Moves+1, append(report.Answered, late) })
			due = due.Add(interval)
		}
		if _, err := client.Await[*protocol.Ended](ctx, c); err != nil {
			return err
		}
		if hosting {
			r.tally.add(func(report *Report) { report.Rounds++ })
		}
	}
}

// watch reads all that a spectator is sent. One in each room also times it.
func (r *race) watch(ctx context.Context, c *client.Client, timing bool) error {
	round, seen := 0, map[string]int{}
	for {
		message, err := c.Next(ctx)
		switch message := message.(type) {
		case nil:
			return err
		case *protocol.Error:
			return message
		case *protocol.Started:
			round, seen = message.Round, map[string]int{}
		case *protocol.Moved:
			for ; timing && seen[message.Player] < message.N; seen[message.Player]++ {
				if due, ok := r.due.LoadAndDelete(moveID{message.Player, round, seen[message.Player] + 1}); ok {
					late := time.Since(due.(time.Time))
					r.tally.add(func(report *Report) { report.Watched = append(report.Watched, late) })
				}
			}
		}
	}
}

// close leaves the room, so that it does not linger on the server.
func (r *race) close() {
	ctx, cancel := context.WithTimeout(context.Background(), seatTimeout)
	defer cancel()
	for _, c := range slices.Concat(r.spectators, r.racers) {
		_ = c.Leave(ctx) // the seat lapses by itself otherwise
		_ = c.Close()
	}
}
