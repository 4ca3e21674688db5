//go:build unix

package main

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func post[T any](n *node, token, path, body string) (answer T) {
	n.t.Helper()
	request := must(http.NewRequestWithContext(n.t.Context(), http.MethodPost, n.address+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := oneOff.Do(request)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	if must(0, json.NewDecoder(response.Body).Decode(&answer)); response.StatusCode != http.StatusOK {
		n.t.Fatalf("%s gave %s", path, response.Status)
	}
	return answer
}

// attend goes to each race that a player is called to, and resigns it, until ctx is done.
func attend(ctx context.Context, c *client.Client) {
	for wanted := ""; ctx.Err() == nil; {
		soon, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
		message, _ := c.Next(soon)
		cancel()
		if called, ok := message.(*protocol.Called); ok && len(called.Calls) > 0 {
			wanted = called.Calls[0].Room
		} else if message == nil && wanted != "" {
			if room, err := c.Join(ctx, wanted, protocol.Player); err == nil && room.Phase == protocol.PhasePlaying {
				_ = c.Resign(ctx) // or the next turn does
			}
		}
	}
}

// Each round loses one node in turn, so one of them is the node that runs the event and has its rooms.
func TestEventOutlastsTheLossOfEachNode(t *testing.T) {
	t.Parallel()
	c := startCluster(t, startNATS(t).url())
	boss := c.dial(0).Token()
	path := "/api/events/" + post[protocol.Event](c.nodes[0], boss, "/api/events", `{"name":"Cup","format":"swiss","rounds":3,"breakMs":0,"settings":{"game":"maze"}}`).ID
	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	for i := range 7 {
		entrant := c.dial(i % 3)
		post[protocol.Event](c.nodes[i%3], entrant.Token(), path+"/entrants", `{"name":"Sam"}`)
		playing.Go(func() { attend(ctx, entrant) })
	}
	var seen []protocol.Pairing
	look := func(n *node) protocol.Event {
		event := fetch[protocol.Event](n, path)
		for i, was := range seen {
			if is := event.Pairings[i]; is.Room != was.Room || !slices.Equal(is.Players, was.Players) || was.Result != "" && is.Result != was.Result {
				t.Fatalf("%+v has become %+v", was, is)
			}
		}
		seen = event.Pairings
		return event
	}
	post[protocol.Event](c.nodes[1], boss, path+"/start", "")
	for i, n := range c.nodes {
		eventually(t, "the round is paired", func() bool { return look(n).Round > i })
		time.Sleep(time.Duration(i) * 1500 * time.Millisecond) // before, during and after its countdown
		n.kill()
		n.start()
	}
	eventually(t, "the event is over", func() bool { return look(c.nodes[0]).State == protocol.EventOver })
	for _, n := range c.nodes {
		event := look(n)
		if raced := slices.DeleteFunc(slices.Clone(event.Pairings), func(p protocol.Pairing) bool { return p.Result == "" }); len(event.Pairings) != 12 || len(raced) != 9 {
			t.Errorf("got %+v", event.Pairings)
		}
	}
}
