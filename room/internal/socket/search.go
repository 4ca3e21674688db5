package socket

import (
	"cmp"
	"math"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
)

// A socket that asks for a quick race or a duel shows a ticket to the queue, and joins the room that it is given.

// seatTries is how often a seat is asked for before the ticket is given up. A room may fill or move meanwhile.
const seatTries = 8

func (se *session) newTicket(quick *protocol.Quick) match.Ticket {
	return match.Ticket{
		ID: uuid.NewString(), Pool: match.Pool{Game: quick.Game, Rated: quick.Rated, Bots: se.who.Bot},
		Guest: protocol.Guest{Player: se.who.Player}, Address: se.who.Address, Puzzle: string(quick.Puzzle),
	}
}

// takeSeat joins a room that the queue has given. It needs the session's turn.
func (se *session) takeSeat(call *hub.Call, code string) *protocol.Error {
	call.Who = se.who
	call.Who.AskedAt = se.Clock.Millis()
	return se.visitor.Do(*call.With(&protocol.Join{Code: code, Role: protocol.Player}))
}

// quickRace answers with the room in which the socket has been seated.
func (se *session) quickRace(call *hub.Call, quick *protocol.Quick) *protocol.Error {
	game, err := se.Games.Find(quick.Game)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	if quick.Puzzle, err = arrange.QuickPuzzle(game, quick.Puzzle); err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	quick.Game = game.Name()
	ticket, refusal := se.newTicket(quick), hub.ErrCutOff
	for range seatTries {
		asked := time.Now()
		switch answer := se.Rooms.Seek(se.Stopping, ticket); {
		case answer.Refusal != nil:
			return answer.Refusal
		case answer.Code == "":
			time.Sleep(match.SeekEvery - time.Since(asked))
		default:
			if refusal = se.takeSeat(call, answer.Code); refusal == nil || refusal.Code != protocol.RoomFull && refusal.Code != protocol.NoSuchRoom {
				return refusal
			}
			ticket = se.newTicket(quick)
		}
	}
	return refusal
}

// A search is a socket's wait for a duel. It lasts until the socket enters or leaves a room.
type search struct {
	ticket match.Ticket
	began  time.Time
	timer  *time.Timer
	// refused counts the tries at the seat that the ticket was given.
	refused int
}

// queueForDuel answers with a room to wait in, and then looks for a rival.
func (se *session) queueForDuel(call *hub.Call, quick *protocol.Quick) *protocol.Error {
	if se.who.Bot {
		return protocol.Errorf(protocol.NotAllowed, "a bot has no rating: leave out rated")
	}
	quick.Puzzle = nil
	se.Rooms.CatchUp()
	rating, err := se.Ratings.Of(se.who.Player, quick.Game, se.Clock.Now())
	leaving, leavingErr := se.Ratings.LeavingOf(se.who.Player)
	if err = cmp.Or(err, leavingErr); err != nil {
		se.Log.Error("a rating could not be read", "error", err)
		return protocol.Errorf(protocol.Internal, "your rating cannot be read just now")
	}
	if wait := int(math.Ceil(leaving.Wait(se.Clock.Now()).Seconds())); wait > 0 {
		refusal := protocol.Errorf(protocol.RateLimited, "too many duels were left before they were played: wait %d seconds for the next", wait)
		refusal.Reason, refusal.RetryAfter = "left_duels", wait
		return refusal
	}
	if refusal := se.visitor.Do(*call); refusal != nil || se.search != nil && se.search.ticket.Pool.Game == quick.Game {
		return refusal
	}
	se.stopSearch()
	s := &search{ticket: se.newTicket(quick), began: time.Now()}
	s.ticket.Guest.Rating = &rating
	se.search, s.timer = s, se.Supervisor.After(0, socketsWork, func() { se.guard(func() { se.seek(s) }) })
	return nil
}

// ticketOf returns the search's ticket as it stands, and reports whether the search is still on.
func (se *session) ticketOf(s *search) (match.Ticket, bool) {
	se.turn.Lock()
	defer se.turn.Unlock()
	ticket := s.ticket
	if ticket.Guest.Name, ticket.WaitedMs = se.who.Name, time.Since(s.began).Milliseconds(); se.who.Rude {
		ticket.Guest.Name = se.who.Alias
	}
	return ticket, se.search == s
}

// seek shows the ticket to the queue, and takes the seat that it is given, if any.
func (se *session) seek(s *search) {
	ticket, seeking := se.ticketOf(s)
	if !seeking {
		return
	}
	asked := time.Now()
	answer := se.Rooms.Seek(se.Stopping, ticket) // a ghost may be being raced meanwhile, and its moves must not wait
	se.turn.Lock()
	defer se.turn.Unlock()
	if se.search != s {
		return
	}
	if answer.Code != "" {
		if se.takeSeat(&hub.Call{}, answer.Code) == nil {
			se.search = nil
			return
		}
		if s.refused++; s.refused == seatTries {
			s.ticket.ID, s.refused = uuid.NewString(), 0
		}
	}
	s.timer.Reset(match.SeekEvery - time.Since(asked))
}

// stopSearch needs the session's turn.
func (se *session) stopSearch() {
	if s := se.search; s != nil {
		s.timer.Stop()
		se.search, s.ticket.Leaving = nil, true
		se.Rooms.Seek(se.Stopping, s.ticket)
	}
}
