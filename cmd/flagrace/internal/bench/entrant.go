package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// These are the limits of an event.
const mostEntrants, mostRounds, mostPuzzles = 512, 15, 10

// eventPlan is for Beginner boards, with no countdown and no breaks.
func eventPlan(format protocol.EventFormat, rounds int) protocol.EventPlan {
	settings := protocol.Settings{Game: "mines", Puzzle: []byte(`{"level":"beginner"}`), CountdownMs: new(int64(0))}
	return protocol.EventPlan{Name: "Bench", Format: format, Settings: settings, Rounds: rounds, BreakMs: new(int64(0))}
}

// organise makes an event, and returns its id.
func (v *visitor) organise(ctx context.Context, plan protocol.EventPlan) (string, error) {
	var answer bytes.Buffer
	if err := v.request(ctx, http.MethodPost, "/api/events", plan, &answer); err != nil {
		return "", err
	}
	var made protocol.EventSummary
	err := json.Unmarshal(answer.Bytes(), &made)
	return made.ID, err
}

func (v *visitor) act(ctx context.Context, event, kind string) error {
	return v.request(ctx, http.MethodPost, "/api/events/"+event+"/acts", protocol.EventAct{Kind: kind}, io.Discard)
}

func (v *visitor) enter(ctx context.Context, event string) error {
	return v.request(ctx, http.MethodPost, "/api/events/"+event+"/entrants", map[string]string{"name": "Load"}, io.Discard)
}

// startEvent has the first visitor make an event, and start it once they have all entered.
func startEvent(ctx context.Context, plan protocol.EventPlan, entrants []*visitor) (event string, err error) {
	if event, err = entrants[0].organise(ctx, plan); err != nil {
		return "", err
	}
	if err := load.InParallel(ctx, len(entrants), func(ctx context.Context, i int) error { return entrants[i].enter(ctx, event) }); err != nil {
		return "", err
	}
	return event, entrants[0].act(ctx, event, "start")
}

// ownAddresses gives each player of a server an address to themselves.
func ownAddresses(p *process) func(int) caller {
	return func(i int) caller { return callerAt(playersFrom, i, p.address) }
}

// answerCall waits to be called to a round of a Swiss, and begins that race.
func (v *visitor) answerCall(ctx context.Context, round int) error {
	if err := v.until(ctx, "a call", func() bool { return len(v.calls) > 0 && v.calls[0].Round == round }); err != nil {
		return err
	}
	return v.begin(ctx, v.calls[0].Room)
}

// awaitTry follows an event briefly, as the page does after a try, until it names the room of that puzzle.
func (v *visitor) awaitTry(ctx context.Context, event string, puzzle int) error {
	if err := v.ask(ctx, &protocol.Follow{Event: event, Brief: true}); err != nil {
		return err
	}
	return v.until(ctx, "the next puzzle", func() bool { return v.own != nil && v.own.Round == puzzle && v.own.Room != "" })
}

// beginTry stops following, and begins the try that [visitor.awaitTry] has found.
func (v *visitor) beginTry(ctx context.Context) error {
	code := v.own.Room
	if err := v.ask(ctx, &protocol.Follow{}); err != nil {
		return err
	}
	return v.begin(ctx, code)
}

// begin joins a room, and makes a few moves at "go". They are flags, since an event's board is secret and a mine would end the race.
func (v *visitor) begin(ctx context.Context, code string) error {
	const moves = 5
	err := v.ask(ctx, &protocol.Join{Code: code})
	if err == nil {
		err = v.until(ctx, `"go"`, v.isRacing)
	}
	for n := 1; n <= moves && err == nil; n++ {
		err = v.ask(ctx, &protocol.Move{Round: v.room.Round, N: n, Action: mines.Mark, Cell: n, Mark: "flag"})
	}
	return err
}

func (v *visitor) isRacing() bool { return v.room.Phase == protocol.PhasePlaying }

// giveUp resigns, and waits for the race to end.
func (v *visitor) giveUp(ctx context.Context) error {
	before := v.endedAt
	if err := v.ask(ctx, &protocol.Resign{}); err != nil {
		return err
	}
	return v.until(ctx, "the end of a race", func() bool { return v.endedAt.After(before) })
}
