package protocol

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// AppendPacked appends some messages to a binary frame. With a request's id in re, the one message is its reply.
// It calls other for each row of messages that have no packed form of their own, and [PackJSON] makes their record.
func AppendPacked(to []byte, re *int64, messages []Message, other func([]Message) []byte) []byte {
	for len(messages) > 0 {
		w, taken := packer{bytes: to}, 1
		switch m := messages[0].(type) {
		case *Progress:
			w.progress(m, re)
		case *Moved:
			for taken < len(messages) && sharesRecord(m, messages[taken]) {
				taken++
			}
			w.moves(messages[:taken], re)
		default:
			for w.unfit = true; taken < len(messages) && !isFrequent(messages[taken]); {
				taken++
			}
		}
		if !w.unfit {
			to = w.bytes
		} else {
			to = append(to, other(messages[:taken])...)
		}
		messages = messages[taken:]
	}
	return to
}

func isFrequent(message Message) bool {
	switch message.(type) {
	case *Moved, *Progress:
		return true
	}
	return false
}

func sharesRecord(first *Moved, next Message) bool {
	moved, ok := next.(*Moved)
	return ok && moved.Steps == first.Steps
}

var deflaters = sync.Pool{New: func() any {
	deflater, _ := zlib.NewWriterLevel(nil, 4) // higher levels cost twice the time for a few bytes in a hundred
	return deflater
}}

// PackJSON returns the record of what a text frame could hold: one message, or an array of them.
func PackJSON(object []byte) []byte {
	kind := byte(jsonRecord)
	if len(object) >= leastDeflated {
		var deflated bytes.Buffer
		deflater := deflaters.Get().(*zlib.Writer)
		defer deflaters.Put(deflater)
		deflater.Reset(&deflated)
		_, _ = deflater.Write(object) // a buffer takes all
		_ = deflater.Close()
		kind, object = zlibRecord, deflated.Bytes()
	}
	return append(binary.AppendUvarint([]byte{kind}, uint64(len(object))), object...)
}

// PackMove returns the binary frame of a move, or nil if only JSON can hold it.
func PackMove(id int64, move *Move) []byte {
	w := packer{bytes: append(make([]byte, 0, 16), moveRecord)}
	w.number(id)
	w.ints(move.Round, move.N, slices.Index(PackedActions, [2]string{move.Action, move.Mark}), move.Cell)
	if move.Seen != nil {
		w.ints(*move.Seen)
	}
	if w.unfit {
		return nil
	}
	return w.bytes
}

// A packer writes one record. If a value turns out not to fit, the message goes as JSON, so packing never alters one.
type packer struct {
	bytes []byte
	unfit bool
}

func (w *packer) number(n int64) {
	w.bytes, w.unfit = binary.AppendUvarint(w.bytes, uint64(n)), w.unfit || n < 0 || n > largestNumber
}

func (w *packer) ints(numbers ...int) {
	for _, n := range numbers {
		w.number(int64(n))
		w.unfit = w.unfit || n > math.MaxInt32
	}
}

// stepsOf returns a progress as a whole number of steps, or -1 if it is none.
func stepsOf(progress float64, steps int) int {
	if taken := int(math.Round(progress * float64(steps))); steps > 0 && float64(taken)/float64(steps) == progress {
		return taken
	}
	return -1
}

func bit(set bool, value int) int {
	if set {
		return value
	}
	return 0
}

func (r *Racer) state() int {
	return bit(r.Ghost, isGhost) | bit(r.Bot, isBot) | bit(r.Assisted, isAssisted) | bit(r.Removed, isRemoved) | statusUnit*slices.Index(PackedStatuses, r.Status)
}

// progress writes what differs from the one that the reader is known to have.
func (w *packer) progress(p *Progress, re *int64) {
	known := p.Known
	if known != nil && len(known.Racers) != len(p.Racers) {
		known = nil
	}
	moved := known == nil || known.StartsAt != p.StartsAt || known.EndsAt != p.EndsAt
	w.unfit = re != nil
	if w.ints(progressRecord, p.Steps, 2*len(p.Racers)+bit(moved, 1)); moved {
		w.number(p.StartsAt)
		w.number(p.EndsAt)
	}
	changed := len(w.bytes)
	w.bytes = append(w.bytes, make([]byte, (len(p.Racers)+7)/8)...)
	for i := range p.Racers {
		racer := &p.Racers[i]
		if known != nil && known.Racers[i] == *racer {
			continue
		}
		w.bytes[changed+i/8] |= 1 << (i % 8)
		state := racer.state()
		more := known == nil || known.Racers[i].state() != state || known.Racers[i].TimeMs != racer.TimeMs
		if w.ints(2*stepsOf(racer.Progress, p.Steps) + bit(more, 1)); more {
			w.ints(state)
			w.number(racer.TimeMs)
		}
	}
}

// moves writes a row of [Moved]. Each has the same fields as the one before, unless it says otherwise.
func (w *packer) moves(messages []Message, re *int64) {
	w.ints(movedRecord, messages[0].(*Moved).Steps, len(messages))
	usual, at := hasAt|hasCells, int64(0)
	for _, message := range messages {
		m := message.(*Moved)
		cells, ahead := splitChange(m.Change)
		fields := bit(m.At != 0, hasAt) | bit(cells.faces != nil, hasCells) | bit(re != nil, hasRe) | bit(m.Durable != nil, hasDurable) |
			bit(ahead.faces != nil, hasAhead) | bit(len(m.Last) > 0, hasLast) | bit(m.Seen != 0, hasSeen) | bit(m.Status != Playing, hasStatus) |
			bit(m.FrozenUntil != 0, hasFrozenUntil) | bit(m.StartsAt != 0, hasStartsAt) | bit(m.Lives != 0, hasLives) | bit(cells.faces == nil && len(m.Change) > 0, hasChange)
		if w.ints(2*m.Racer + bit(fields != usual, 1)); fields != usual {
			usual = fields
			w.ints(fields)
		}
		if w.ints(m.N, stepsOf(m.Progress, m.Steps)); m.At != 0 {
			w.bytes, w.unfit, at = binary.AppendVarint(w.bytes, m.At-at), w.unfit || m.At < 0 || m.At > largestNumber, m.At
		}
		if w.cells(cells); re != nil {
			w.number(*re)
		}
		if m.Durable != nil {
			w.ints(m.N - *m.Durable)
		}
		w.cells(ahead)
		w.last(m.Last)
		for _, number := range [...]int64{int64(m.Seen), int64(slices.Index(PackedStatuses, m.Status)), m.FrozenUntil, m.StartsAt, int64(m.Lives)} {
			if number != 0 {
				w.number(number)
			}
		}
		if fields&hasChange != 0 {
			w.ints(len(m.Change))
			w.bytes = append(w.bytes, m.Change...)
		}
	}
}

// last leaves out the racers whose latest move is not on the board, who in a large race are nearly all.
func (w *packer) last(cells []int) {
	if len(cells) == 0 {
		return
	}
	for i, cell := range cells {
		if cell != -1 {
			w.ints(i+1, cell)
		}
	}
	w.ints(0)
}

// A cellList is a change's cells as the digits and commas of their JSON, with a character for each. It is empty where there is none.
type cellList struct{ cells, faces []byte }

// splitChange returns no cells unless a change is exactly {"cells":[…],"faces":"…"}, with perhaps another such under "ahead".
func splitChange(change []byte) (cells, ahead cellList) {
	cells, rest := cutCellList(change, `{"cells":[`)
	if string(rest) == "}" {
		return cells, ahead
	}
	if ahead, rest = cutCellList(rest, `,"ahead":{"cells":[`); string(rest) == "}}" {
		return cells, ahead
	}
	return cellList{}, cellList{}
}

func cutCellList(text []byte, opening string) (list cellList, rest []byte) {
	rest, opened := bytes.CutPrefix(text, []byte(opening))
	if !opened {
		return list, nil
	}
	list.cells, rest, _ = bytes.Cut(rest, []byte(`],"faces":"`))
	list.faces, rest, _ = bytes.Cut(rest, []byte(`"`))
	return list, rest
}

// cells writes a number for each cell, of its distance from the one before, its face, and whether another follows. They must ascend.
func (w *packer) cells(list cellList) {
	if list.faces == nil {
		return
	}
	faces, next := list.faces, 0
	for digits := range bytes.SplitSeq(list.cells, []byte(",")) {
		var cell int
		if len(faces) == 0 || !readNumber(digits, &cell) || cell < next || strings.IndexByte(PackedFaces, faces[0]) < 0 {
			w.unfit = true
			return
		}
		w.ints(2*((cell-next)*len(PackedFaces)+strings.IndexByte(PackedFaces, faces[0])) + bit(len(faces) > 1, 1))
		faces, next = faces[1:], cell+1
	}
	w.unfit = w.unfit || len(faces) > 0
}
