package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"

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

func (v *visitor) act(ctx context.Context, event, kind string) {
	v.request(ctx, http.MethodPost, "/api/events/"+event+"/acts", protocol.EventAct{Kind: kind}, io.Discard)
}

func (v *visitor) enter(ctx context.Context, event string) {
	v.request(ctx, http.MethodPost, "/api/events/"+event+"/entrants", map[string]string{"name": "Load"}, io.Discard)
}

// startEvent has the first visitor make an event, and start it once they have all entered. It returns the event's id.
func startEvent(ctx context.Context, plan protocol.EventPlan, entrants []*visitor) string {
	var answer bytes.Buffer
	entrants[0].request(ctx, http.MethodPost, "/api/events", plan, &answer)
	var event protocol.EventSummary
	check(json.Unmarshal(answer.Bytes(), &event))
	inParallel(ctx, len(entrants), fewAtOnce, func(ctx context.Context, i int) { entrants[i].enter(ctx, event.ID) })
	entrants[0].act(ctx, event.ID, "start")
	return event.ID
}

// ownAddresses gives each player of a server an address to themselves.
func ownAddresses(p *process) func(int) caller {
	return func(i int) caller { return callerAt(playersFrom, i, p.address) }
}

// answerCall waits to be called to a round of a Swiss, and begins that race.
func (v *visitor) answerCall(ctx context.Context, round int) {
	v.until(ctx, "a call", func() bool { return len(v.calls) > 0 && v.calls[0].Round == round })
	v.begin(ctx, v.calls[0].Room)
}

// awaitTry follows an event briefly, as the page does after a try, until it names the room of that puzzle.
func (v *visitor) awaitTry(ctx context.Context, event string, puzzle int) {
	v.ask(ctx, &protocol.Follow{Event: event, Brief: true})
	v.until(ctx, "the next puzzle", func() bool { return v.own != nil && v.own.Round == puzzle && v.own.Room != "" })
}

// beginTry stops following, and begins the try that [visitor.awaitTry] has found.
func (v *visitor) beginTry(ctx context.Context) {
	code := v.own.Room
	v.ask(ctx, &protocol.Follow{})
	v.begin(ctx, code)
}

// begin joins a room, and makes a few moves at "go". They are flags, since an event's board is secret and a mine would end the race.
func (v *visitor) begin(ctx context.Context, code string) {
	const moves = 5
	v.ask(ctx, &protocol.Join{Code: code})
	v.until(ctx, `"go"`, v.isRacing)
	for n := 1; n <= moves; n++ {
		v.ask(ctx, &protocol.Move{Round: v.room.Round, N: n, Action: mines.Mark, Cell: n, Mark: "flag"})
	}
}

func (v *visitor) isRacing() bool { return v.room.Phase == protocol.PhasePlaying }

// giveUp resigns, and waits for the race to end.
func (v *visitor) giveUp(ctx context.Context) {
	before := v.endedAt
	v.ask(ctx, &protocol.Resign{})
	v.until(ctx, "the end of a race", func() bool { return v.endedAt.After(before) })
}
