package protocol

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zlib"
)

// An Unpacker reads the frames of one connection, in either form. Packed records name racers by their
// places and leave out what has not changed, so it must be given every frame, in order. The zero one is ready for the first.
type Unpacker struct {
	// known is the latest that the connection has been told of the round's racers.
	known Progress
}

// largestInflated is far above the largest snapshot.
const largestInflated = 16 << 20

// Read returns the messages in a frame, and skips those of unknown types.
func (u *Unpacker) Read(frame []byte, packed bool) (received []Received, err error) {
	if !packed {
		return u.readJSON(frame)
	}
	for in := (reader{rest: frame}); len(in.rest) > 0 && err == nil; {
		var more []Received
		switch kind := in.int(); kind {
		case jsonRecord:
			more, err = u.readJSON(in.text())
		case zlibRecord:
			more, err = u.inflate(in.text())
		case progressRecord:
			more = []Received{{Message: u.progress(&in)}}
		case movedRecord:
			more = u.moves(&in)
		default:
			in.fail()
		}
		if received = append(received, more...); in.broken {
			err = errors.New("reading a frame: a packed record is damaged, or names a racer who is not known")
		}
	}
	return received, err
}

func (u *Unpacker) inflate(deflated []byte) ([]Received, error) {
	var object []byte
	inflater, err := zlib.NewReader(bytes.NewReader(deflated))
	if err == nil {
		object, err = io.ReadAll(io.LimitReader(inflater, largestInflated))
	}
	if err != nil {
		return nil, fmt.Errorf("inflating a message: %w", err)
	}
	return u.readJSON(object)
}

func (u *Unpacker) readJSON(frame []byte) ([]Received, error) {
	received, err := DecodeFrame(frame)
	for _, r := range received {
		switch m := r.Message.(type) {
		case *Room:
			u.know(m.Racers, m.StartsAt, m.EndsAt)
		case *Started:
			u.know(m.Racers, m.StartsAt, m.EndsAt)
		case *Progress:
			u.know(m.Racers, m.StartsAt, m.EndsAt)
		}
	}
	return received, err
}

func (u *Unpacker) know(racers []Racer, startsAt, endsAt int64) {
	u.known = Progress{Racers: slices.Clone(racers), StartsAt: startsAt, EndsAt: endsAt}
	for i := range racers {
		racer := &u.known.Racers[i]
		racer.Name, racer.Seat, racer.Team = "", 0, 0
	}
}

func (u *Unpacker) progress(in *reader) *Progress {
	known, steps, head := &u.known, in.int(), in.int()
	if head&1 != 0 {
		known.StartsAt, known.EndsAt = in.number(), in.number()
	}
	changed := in.take((head/2 + 7) / 8)
	if head/2 != len(known.Racers) {
		in.fail()
	}
	for i := 0; i < len(known.Racers) && !in.broken; i++ {
		if changed[i/8]>>(i%8)&1 == 0 {
			continue
		}
		racer, taken := &known.Racers[i], in.int()
		if racer.Progress = float64(taken/2) / float64(max(steps, 1)); taken&1 != 0 {
			state := in.int()
			racer.Ghost, racer.Bot, racer.Assisted, racer.Removed = state&isGhost != 0, state&isBot != 0, state&isAssisted != 0, state&isRemoved != 0
			racer.Status, racer.TimeMs = pick(in, PackedStatuses, state/statusUnit), in.number()
		}
	}
	return &Progress{Racers: slices.Clone(known.Racers), StartsAt: known.StartsAt, EndsAt: known.EndsAt}
}

func (u *Unpacker) moves(in *reader) (received []Received) {
	steps, fields, at := in.int(), hasAt|hasCells, int64(0)
	optional := func(field int) int64 {
		if fields&field == 0 {
			return 0
		}
		return in.number()
	}
	for left := in.int(); left > 0 && !in.broken; left-- {
		m, who := &Moved{Player: Common}, in.int()
		if who&1 != 0 {
			fields = in.int()
		}
		if who/2 > 0 {
			m.Player = pick(in, u.known.Racers, who/2-1).Player
		}
		if m.N, m.Progress = in.int(), float64(in.int())/float64(max(steps, 1)); fields&hasAt != 0 {
			later := in.number()
			at += later>>1 ^ -(later & 1)
			m.At = at
		}
		r := Received{Message: m}
		if fields&hasCells != 0 {
			m.Change = in.cells(nil)
		}
		if fields&hasRe != 0 {
			r.Re = new(in.number())
		}
		if fields&hasDurable != 0 {
			m.Durable = new(m.N - in.int())
		}
		if fields&hasAhead != 0 && m.Change != nil {
			m.Change = append(in.cells(append(m.Change[:len(m.Change)-1], `,"ahead":`...)), '}')
		}
		if fields&hasLast != 0 {
			m.Last = in.last(len(u.known.Racers))
		}
		m.Seen, m.Status = int(optional(hasSeen)), pick(in, PackedStatuses, int(optional(hasStatus)))
		if m.FrozenUntil, m.StartsAt, m.Lives = optional(hasFrozenUntil), optional(hasStartsAt), int(optional(hasLives)); fields&hasChange != 0 {
			m.Change = bytes.Clone(in.text())
		}
		received = append(received, r)
	}
	return received
}

// UnpackMove reads a client's binary frame, as [DecodeRequest] does one of text.
func UnpackMove(frame []byte) (*int64, Request, *Error) {
	in := reader{rest: frame}
	kind, id, move := in.int(), in.number(), &Move{Round: in.int(), N: in.int()}
	words := pick(&in, PackedActions, in.int())
	if move.Action, move.Mark, move.Cell = words[0], words[1], in.int(); len(in.rest) > 0 {
		move.Seen = new(in.int())
	}
	if kind != moveRecord || in.broken || len(in.rest) > 0 {
		return nil, nil, Errorf(BadMessage, "a binary frame must be one packed move: send any other request as JSON, in a text frame")
	}
	return &id, move, nil
}

// A reader returns zeros once it has found its frame damaged.
type reader struct {
	rest   []byte
	broken bool
}

func (in *reader) fail() { *in = reader{broken: true} }

func (in *reader) number() int64 {
	number, size := binary.Uvarint(in.rest)
	if size <= 0 || number > 2*largestNumber {
		in.fail()
		return 0
	}
	in.rest = in.rest[size:]
	return int64(number)
}

// int is for counts and cells, which fit an int on every platform.
func (in *reader) int() int {
	number := in.number()
	if number > math.MaxInt32 {
		in.fail()
		return 0
	}
	return int(number)
}

func (in *reader) take(size int) (taken []byte) {
	if size > len(in.rest) {
		in.fail()
		return nil
	}
	taken, in.rest = in.rest[:size], in.rest[size:]
	return taken
}

func (in *reader) text() []byte { return in.take(in.int()) }

func pick[T any](in *reader, list []T, i int) (picked T) {
	if i >= len(list) {
		in.fail()
		return picked
	}
	return list[i]
}

func (in *reader) last(racers int) []int {
	cells := slices.Repeat([]int{-1}, racers)
	for i := in.int(); i > 0; i = in.int() {
		if pick(in, cells, i-1); !in.broken {
			cells[i-1] = in.int()
		}
	}
	return cells
}

// cells appends a list of them as a JSON object.
func (in *reader) cells(to []byte) []byte {
	var faces []byte
	to = append(to, `{"cells":[`...)
	for cell, more := -1, true; more; {
		number := in.int()
		cell, more = cell+1+number/2/len(PackedFaces), number&1 != 0
		to, faces = append(strconv.AppendInt(to, int64(cell), 10), ','), append(faces, PackedFaces[number/2%len(PackedFaces)])
	}
	return append(append(append(to[:len(to)-1], `],"faces":"`...), faces...), `"}`...)
}
