package cluster

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
)

type closeCounter struct{ closes atomic.Int32 }

func (*closeCounter) Send([]byte, int)    {}
func (*closeCounter) Flush()              {}
func (c *closeCounter) Close(int, string) { c.closes.Add(1) }

// The node that runs an event books a heat's room, and so does any node at which an entrant is there first.
func TestRoomBookedOnSeveralNodesAtOnceIsOneRoom(t *testing.T) {
	url := startNATS(t)
	first, _ := join(t, url, t.TempDir())
	second, _ := join(t, url, t.TempDir())
	for len(must(first.members())) < 2 {
		pause(t.Context(), retryEvery)
	}
	for _, letter := range "BCDFGHJK" {
		booking := hub.Booking{Code: strings.Repeat(string(letter), 6), Spec: room.Heat, Settings: protocol.Settings{Game: "maze"}, Order: room.Order{ID: "heat"}}
		nodes := []*term{first, second, first, second}
		for range nodes {
			booking.Order.Guests = append(booking.Order.Guests, protocol.Guest{Player: uuid.NewString(), Name: "Guest"})
		}
		var sockets closeCounter
		var coming sync.WaitGroup
		for i, node := range nodes {
			coming.Go(func() {
				_, refusal := node.Book(booking)
				if refusal == nil {
					refusal = node.Visit(&sockets).Do(hub.Call{Who: hub.Identity{Player: booking.Order.Guests[i].Player}, Request: &protocol.Join{Code: booking.Code}})
				}
				if refusal != nil {
					t.Errorf("%s, guest %d: %v", booking.Code, i, refusal)
				}
			})
		}
		coming.Wait()
		if attendance, refusal := first.Book(booking); len(attendance.Present) != len(nodes) || sockets.closes.Load() > 0 {
			t.Errorf("%s has %+v (%v), and %d sockets were closed", booking.Code, attendance, refusal, sockets.closes.Load())
		}
	}
}
