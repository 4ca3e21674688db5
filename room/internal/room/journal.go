package room

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A room's journal is a list of pages. A page is the time, the room's head if
// that has changed, and the moves that are new:
//
//	page = instant, text (the head as JSON, or nothing), run...
//	run  = racer's index, arrival, count, move...
//	move = time, cell, text (action), text (mark)
//
// A crossed move has its time with all bits flipped, which is negative. Numbers are varints,
// and a text is its length and its bytes. Only moves are
// kept as commands. All else is kept as the state that it led to, so that a
// later release with other rules of the house reads the same room from it.
const (
	// clockEvery is how often a running clock is noted though nobody moves. A
	// crash is taken to have come at the latest page.
	clockEvery = 2 * second
	// wholeEvery lets the pages of a long round be trimmed.
	wholeEvery = minute
	// fewMoves is how many are written again rather than have pages pile up after a round.
	fewMoves = 2000
)

// A ledger is how far a room is ahead of its journal.
type ledger struct {
	// pagedRound is the round of the latest whole page, and appended says that others have followed it.
	pagedRound *round
	appended   bool
	// pagedRacing says that the round was on at the latest page.
	pagedRacing bool
	// stopped says that the process is ending, so that nothing can have happened after the next page.
	stopped         bool
	wholeAt, pageAt int64
}

// Journaled reports whether the room will have no page before its next command.
func (r *Room) Journaled() bool {
	return !r.stale && !r.appended && !r.clockWatched() && !r.unpagedMoves()
}

func (r *Room) clockWatched() bool {
	return r.judge.racing() && r.judge.round.StartsAt != 0 && len(r.seating.byConn) > 0
}

func (r *Room) unpagedMoves() bool {
	return r.judge.round != nil && slices.ContainsFunc(r.judge.round.Racers, func(rc *race.Racer) bool { return r.judge.round.book(rc).paged < rc.N() })
}

// Page returns what the journal lacks, or nil. A whole page replaces all before
// it. [Room.Written] or [Room.Rewrite] must come before the next call.
func (r *Room) Page(now int64) (page []byte, whole bool) {
	now = max(now, r.now)
	overdue := now >= r.wholeAt+wholeEvery
	switch {
	case r.stale, r.unpagedMoves(), r.appended && overdue:
	case r.clockWatched() && now >= r.pageAt+clockEvery:
	default:
		return nil, false
	}
	if r.standsUntil != 0 {
		now = r.now
	}
	whole = overdue || r.judge.round != r.pagedRound || !r.judge.racing() && (r.pagedRacing || r.judge.round.moves() <= fewMoves)
	var head []byte
	if whole || r.stale {
		head, _ = json.Marshal(r.head()) // it holds nothing that JSON cannot
	}
	page = appendText(binary.AppendVarint(make([]byte, 0, 64+len(head)), now), head)
	if r.judge.round != nil {
		for _, rc := range r.judge.round.Racers {
			page = r.judge.round.appendRun(page, rc, whole)
		}
		r.judge.round.pagedMilestones = r.judge.round.Milestones()
	}
	if r.stale, r.appended, r.pagedRacing, r.pageAt = false, !whole, r.judge.racing(), now; whole {
		r.pagedRound, r.wholeAt = r.judge.round, now
	}
	return page, whole
}

// Written says that the latest page has reached the disk.
func (r *Room) Written() {
	if r.judge.round != nil {
		for i, book := range r.judge.round.books {
			r.judge.round.books[i].durable = book.paged
		}
		r.judge.round.Keep(r.judge.round.pagedMilestones)
	}
}

// Rewrite has the next page be a whole one, whether or not anything has changed.
func (r *Room) Rewrite() { r.stale, r.wholeAt = true, 0 }

// Stop says that the next page is the last that this process writes.
func (r *Room) Stop() {
	r.Rewrite()
	r.stopped = true
}

func (ro *round) moves() (count int) {
	if ro != nil {
		for _, rc := range ro.Racers {
			count += rc.N()
		}
	}
	return count
}

func (ro *round) appendRun(page []byte, rc *race.Racer, whole bool) []byte {
	from := ro.book(rc).paged
	if whole {
		from = 0
	}
	if from == rc.N() {
		return page
	}
	ro.book(rc).paged = rc.N()
	for _, number := range []int{rc.Index, rc.Side.Arrival(), rc.N() - from} {
		page = binary.AppendVarint(page, int64(number))
	}
	for i := from; i < rc.N(); i++ {
		move := rc.Move(i)
		if move.Crossed {
			move.At = ^move.At
		}
		page = binary.AppendVarint(binary.AppendVarint(page, move.At), int64(move.Cell))
		page = appendText(appendText(page, move.Action), move.Mark)
	}
	return page
}

func appendText[T string | []byte](page []byte, text T) []byte {
	return append(binary.AppendVarint(page, int64(len(text))), text...)
}

// A journal is what a room's pages say.
type journal struct {
	at   int64
	head []byte
	runs map[int]race.Log
}

func readJournal(pages [][]byte) (j journal, ok bool) {
	j.runs = map[int]race.Log{}
	for _, page := range pages {
		in := pageReader{Buffer: bytes.NewBuffer(page)}
		j.at = in.number()
		if head := in.text(); len(head) > 0 {
			j.head = head
		}
		for in.Len() > 0 && !in.cut {
			index := int(in.number())
			next := race.Log{Arrival: int(in.number()), Moves: j.runs[index].Moves}
			for count := in.number(); count > 0 && !in.cut; count-- {
				move := protocol.TimedMove{At: in.number()}
				if move.At < 0 {
					move.At, move.Crossed = ^move.At, true
				}
				move.Cell, move.Action, move.Mark = int(in.number()), string(in.text()), string(in.text())
				next.Moves = append(next.Moves, move)
			}
			j.runs[index] = next
		}
		if in.cut {
			return j, false
		}
	}
	return j, true
}

// A pageReader notes whether its page was cut short. What it has returned is then not to be used.
type pageReader struct {
	*bytes.Buffer
	cut bool
}

func (p *pageReader) number() int64 {
	number, err := binary.ReadVarint(p)
	p.cut = p.cut || err != nil
	return number
}

func (p *pageReader) text() []byte {
	size := p.number()
	if p.cut = p.cut || size < 0 || size > int64(p.Len()); p.cut {
		return nil
	}
	return p.Next(int(size))
}
