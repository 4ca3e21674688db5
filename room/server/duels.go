package server

import (
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

// duelWait is how long a duel's room waits for its two players.
const duelWait = 10 * time.Second

// joinTries is how often a seat is asked for before its player queues afresh. A room that has just been booked is not yet known on other nodes.
const joinTries = 8

// openDuel books a room for two whom the queue has paired, and returns its code, or "".
func (s *server) openDuel(a, b protocol.Guest) string {
	game, err := s.Games.Find(a.Rating.Game)
	code, refusal := s.rooms.FreeCode()
	if err != nil || refusal != nil {
		return ""
	}
	order := room.Order{ID: uuid.Must(uuid.NewV7()).String(), Guests: []protocol.Guest{a, b}, Until: time.Now().Add(duelWait).UnixMilli()}
	if _, refusal := s.rooms.Book(hub.Booking{Code: code, Spec: room.Duel, Settings: arrange.Duel(game), Order: order}); refusal != nil {
		return ""
	}
	return code
}

// A search is a socket's wait for a duel. It lasts until the socket enters or leaves a room.
type search struct {
	ticket duel.Ticket
	began  time.Time
	timer  *time.Timer
	// refused counts the tries at the seat that the ticket was given.
	refused int
}

// queue answers a rated quick, and then looks for a rival.
func (se *session) queue(who hub.Identity, id *int64, quick *protocol.Quick, frame []byte) *protocol.Error {
	if who.Bot {
		return protocol.Errorf(protocol.NotAllowed, "a bot has no rating: leave out rated")
	} else if !se.rooms.Upgraded() {
		return errUpgrading
	}
	se.rooms.CatchUp()
	rating, err := se.ratings.Of(who.Player, quick.Game, time.Now())
	if err != nil {
		se.Log.Error("a rating could not be read", "error", err)
		return protocol.Errorf(protocol.Internal, "your rating cannot be read just now")
	}
	if refusal := se.visitor.Do(who, id, quick, frame); refusal != nil || se.search != nil && se.search.ticket.Guest.Rating.Game == quick.Game {
		return refusal
	}
	se.stopSearch()
	s := &search{ticket: duel.Ticket{ID: uuid.NewString(), Guest: protocol.Guest{Player: who.Player, Rating: &rating}}, began: time.Now()}
	se.search, s.timer = s, time.AfterFunc(0, func() { se.seek(s) })
	return nil
}

// seek shows the ticket to the queue, and takes the seat that it is given, if any.
func (se *session) seek(s *search) {
	defer se.survivePanic()
	se.turn.Lock()
	ticket := s.ticket
	ticket.Guest.Name, ticket.WaitedMs = se.who.Name, time.Since(s.began).Milliseconds()
	if se.who.Rude {
		ticket.Guest.Name = se.who.Alias
	}
	seeking := se.search == s
	se.turn.Unlock()
	if !seeking {
		return
	}
	code := se.rooms.Seek(ticket) // a ghost may be being raced meanwhile, and its moves must not wait
	se.turn.Lock()
	defer se.turn.Unlock()
	if se.search != s {
		return
	}
	if code != "" {
		join, who := &protocol.Join{Code: code, Role: protocol.Player}, se.who
		who.AskedAt = time.Now().UnixMilli()
		frame, _ := protocol.EncodeRequest(0, join) // it is strings
		if se.visitor.Do(who, nil, join, frame) == nil {
			se.search = nil
			return
		}
		if s.refused++; s.refused == joinTries {
			s.ticket.ID, s.refused = uuid.NewString(), 0
		}
	}
	s.timer.Reset(duel.SeekEvery)
}

// stopSearch needs the session's turn.
func (se *session) stopSearch() {
	if s := se.search; s != nil {
		s.timer.Stop()
		se.search, s.ticket.Leaving = nil, true
		se.rooms.Seek(s.ticket)
	}
}

func (s *server) ratingsOf(player string) (ratings []protocol.Rating, err error) {
	for _, game := range s.Games {
		rating, err := s.ratings.Of(player, game.Name(), time.Now())
		if err != nil {
			return nil, err
		}
		ratings = append(ratings, rating)
	}
	return ratings, nil
}

func (s *server) ratingTable(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	limit, err := pageLimit(c)
	if err != nil {
		return nil, err
	}
	rows, err := s.ratings.Table(game.Name(), limit, time.Now(), func(player string) bool {
		_, banned := s.desk.Banned(player)
		return !banned
	})
	for i := range rows {
		rows[i].Name = s.publicName(rows[i].Name)
	}
	return fiber.Map{"rows": rows}, err
}

func (s *server) duels(c *fiber.Ctx) (any, error) {
	player, err := idParam(c, "player")
	if err != nil {
		return nil, err
	}
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	duels, err := s.ratings.Latest(player.String(), game.Name(), false)
	for i := range duels.Rivals {
		duels.Rivals[i].Name = s.publicName(duels.Rivals[i].Name)
	}
	return duels, err
}

// nearGhost gives the settings for a race against a finished run of someone near the caller's rating, on a puzzle that is new to the caller.
func (s *server) nearGhost(c *fiber.Ctx) (any, error) {
	player, err := s.bearer(c)
	if err != nil {
		return nil, err
	}
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	runs, err := s.ratings.RunsNear(player.String(), game.Name())
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		result, logs, err := s.Store.ResultWithLogs(uuid.MustParse(run.Result))
		if _, banned := s.desk.Banned(run.Player); banned || err != nil || logs[run.Player] == nil {
			continue
		}
		tries, err := s.Store.Page(storage.Tries(result.Challenge), "", 1, player)
		if standing, _ := result.StandingOf(run.Player); err == nil && tries.Own == nil && standing.Status == protocol.Finished {
			return protocol.Settings{Game: game.Name(), Ghost: &run, OnMine: protocol.OnMinePenalty, Hints: new(false)}, nil
		}
	}
	return nil, refusal(fiber.StatusNotFound, protocol.NoSuchGhost, "nobody near your rating has left a run that is new to you")
}
