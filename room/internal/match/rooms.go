package match

import (
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
)

// roomWait is how long a room waits for those whom it was opened for.
const roomWait = 10 * time.Second

// HubRooms are the [Rooms] of the process that holds the queue.
type HubRooms struct{ *hub.Hub }

// Meeting names a pool's quick races, as a room does.
func (p Pool) Meeting() string { return room.MeetingFor(p.Game, p.Bots) }

// Vacancies is for [Rooms].
func (h HubRooms) Vacancies(pool Pool) []Vacancy { return h.Hub.Vacancies(pool.Meeting()) }

// Open is for [Rooms].
func (h HubRooms) Open(code string, tickets []Ticket) *protocol.Error {
	pool, until := tickets[0].Pool, h.Clock.Now().Add(roomWait).UnixMilli()
	game, err := h.Games.Find(pool.Game)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	if !pool.Rated {
		plan := hub.Plan{Spec: room.Quick, Settings: arrange.Quick(game)}
		if plan.Spec.ForBots = pool.Bots; tickets[0].Puzzle != "" {
			plan.Settings.Puzzle = []byte(tickets[0].Puzzle)
		}
		return h.OpenEmpty(code, plan, tickets[0].Address, until)
	}
	order := room.Order{ID: uuid.Must(uuid.NewV7()).String(), Guests: []protocol.Guest{tickets[0].Guest, tickets[1].Guest}, Until: until}
	_, refusal := h.Book(hub.Booking{Code: code, Spec: room.Duel, Settings: arrange.Duel(game), Order: order})
	return refusal
}
