package room

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

const (
	// pingEvery is the least time between one racer's pings. A pointer goes out at most once a tick.
	pingEvery = second
	// mostCells is more than any board has. A room does not know a board's size, and a page shows no pointer that is off it.
	mostCells = 1 << 16
)

// pointers are where teammates are looking. They are never stored.
type pointers struct {
	// moved has those that wait for the tick.
	moved    map[*race.Racer]protocol.Pointer
	pingedAt map[*race.Racer]int64
}

func (p *pointers) point(rc *race.Racer, to *protocol.Point, now int64) *protocol.Error {
	switch {
	case rc.Team == 0:
		return protocol.Errorf(protocol.NotAllowed, "pointing is for those who share a board")
	case to.Cell < -1 || to.Cell >= mostCells:
		return protocol.Errorf(protocol.BadMessage, "cell cannot be %d: give one of the board's, or -1", to.Cell)
	case to.Ping && now < p.pingedAt[rc]+pingEvery:
		return protocol.Errorf(protocol.RateLimited, "too many pings: wait a second")
	case to.Ping:
		p.pingedAt[rc] = now
	case p.moved[rc].Ping:
		return nil // it must not replace a ping that has yet to go out
	}
	p.moved[rc] = protocol.Pointer{Player: rc.Player, Cell: to.Cell, Ping: to.Ping}
	return nil
}

// teamNews is what a racer has yet to hear of their teammates: their moves, and their pointers.
func (ro *round) teamNews(rc *race.Racer) (news []protocol.Message) {
	if rc == nil || rc.Team == 0 {
		return nil
	}
	if rc.Behind() {
		news = append(news, ro.Answer(rc))
	}
	var pointed protocol.Pointed
	for _, mate := range rc.Side.Racers {
		if pointer, moved := ro.moved[mate]; moved && mate != rc {
			pointed.Pointers = append(pointed.Pointers, pointer)
		}
	}
	if pointed.Pointers != nil {
		news = append(news, &pointed)
	}
	return news
}

func (j *judge) point(req Request, to *protocol.Point) *protocol.Error {
	rc, err := j.activeRacer(req.Player)
	if err == nil {
		err = j.round.point(rc, to, j.now)
	}
	if err != nil {
		return err
	}
	if j.relayDue(j.now); req.ID != nil {
		j.reply(req.Sender, &protocol.OK{})
	}
	return nil
}
