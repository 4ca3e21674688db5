package main

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// Operations in a patch of @colyseus/schema.
const (
	switchTo = 255
	add      = 128
	remove   = 64
	clearAll = 10
)

// A peerState follows the patches of the schema in peer/state.js, as far as to
// tell which move of each racer a spectator has been shown.
type peerState struct {
	// readers has, for each object's reference, what reads one change to it.
	readers map[int]func(*reader, load.Listener)
}

func newPeerState() *peerState {
	s := &peerState{}
	s.readers = map[int]func(*reader, load.Listener){0: s.readRoot}
	return s
}

func (s *peerState) apply(r *reader, to load.Listener) {
	for read := s.readers[0]; len(r.rest) > 0 && r.err == nil; {
		if r.rest[0] != switchTo {
			read(r, to)
			continue
		}
		r.byte()
		reference := r.index()
		if read = s.readers[reference]; read == nil {
			r.err = fmt.Errorf("the peer's patch changes object %d, which it has not sent", reference)
		}
	}
}

// field returns which of an object's fields the next change sets.
func (r *reader) field() byte { return r.byte() &^ (add | remove) }

func (s *peerState) readRoot(r *reader, _ load.Listener) {
	const round, racers = 0, 1
	switch r.field() {
	case round:
		r.take(2)
	case racers:
		s.readers[r.index()] = s.readRacers
	default:
		r.err = errStrange
	}
}

// readRacers knows only additions, since the peer keeps a racer who has left.
func (s *peerState) readRacers(r *reader, _ load.Listener) {
	if r.byte() != add {
		r.err = errStrange
		return
	}
	r.index()
	player := r.text()
	s.readers[r.index()] = func(r *reader, to load.Listener) { s.readRacer(r, player, to) }
}

func (s *peerState) readRacer(r *reader, player string, to load.Listener) {
	const name, status, progress, n, opened = 0, 1, 2, 3, 4
	switch r.field() {
	case name, status:
		r.text()
	case progress:
		r.take(4)
	case n:
		to.Saw(player, int(binary.LittleEndian.Uint16(r.take(2))))
	case opened:
		s.readers[r.index()] = readOpened
	default:
		r.err = errStrange
	}
}

func readOpened(r *reader, _ load.Listener) {
	if operation := r.byte(); operation != clearAll {
		if r.index(); operation != remove {
			r.take(2)
		}
	}
}

var errStrange = errors.New("the peer's frame does not fit the schema in state.js")

// A reader takes values from a frame. Past its end it sets err and returns zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) take(count int) []byte {
	if count > len(r.rest) {
		r.err = errStrange
		return make([]byte, count)
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// number reads an integer below 65,536, as MessagePack marks it.
func (r *reader) number(order binary.ByteOrder) int {
	switch mark := r.byte(); {
	case mark < 0x80:
		return int(mark)
	case mark == 0xcc:
		return int(r.byte())
	case mark == 0xcd:
		return int(order.Uint16(r.take(2)))
	}
	r.err = errStrange
	return 0
}

// index reads a number in a patch, where MessagePack's bytes are the other way round.
func (r *reader) index() int { return r.number(binary.LittleEndian) }

// text reads a string of under 32 bytes.
func (r *reader) text() string { return string(r.take(int(r.byte() & 0x1f))) }
