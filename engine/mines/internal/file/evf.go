package file

import (
	"encoding/binary"
	"math"
	"strings"
)

// EVF is Metasweeper's, as github.com/eee555/ms-toollib specifies it.

const (
	evfVersion, evfOldestRead = 4, 3
	// In the second byte.
	evfWon, evfFair, evfNoFlags, evfConverted = 0x80, 0x20, 0x10, 0x08
	// evfNoSettings is the third byte. The specification sets its top bit for a game without question marks, but ms-toollib
	// and so Metasweeper leave it clear for that. Neither can play question marks, so the bit is written clear and never read.
	evfNoSettings = 0
	// Modes.
	evfStandard, evfKnownBoard, evfNoGuess = 0, 1, 5
	evfPause, evfNoChecksum                = 255, 255
	evfCellSide                            = 16
)

// isEVF goes by the version, which is less than any board's width, and by a size that can hold the mines.
func isEVF(data []byte) bool {
	const side = 7
	return len(data) > side && data[0] <= evfVersion && data[side] >= 5 && int(binary.BigEndian.Uint16(data[5:])) < int(data[3])*int(data[4])
}

func readEVF(data []byte) (Game, error) {
	r := &reader{format: "EVF", rest: data, part: "header"}
	version, summary, _ := r.uint(1), r.uint(1), r.uint(1)
	if version < evfOldestRead {
		r.fail("file_version", "is of version %d, and Flagrace reads %d and %d: save it again in a newer Metasweeper", version, evfOldestRead, evfVersion)
	}
	height, width, count, side := r.uint(1), r.uint(1), r.uint(2), r.uint(1)
	r.bytes(2 + 2) // the mode and the 3BV
	game := Game{Replay: &Replay{Name: readEVFName(r, version, summary&evfConverted != 0)}}

	r.part = "board"
	game.Width, game.Height = width, height
	game.Mines = game.Unpack(r.bytes((game.Cells() + 7) / 8))
	if len(game.Mines) != count {
		r.corrupt("it announces %d mines and has %d", count, len(game.Mines))
	}

	r.part = "events"
	m := mouse{reader: r, board: game.Grid, side: side}
	if version == evfVersion {
		readEVF4Events(&m)
	} else {
		readEVF3Events(&m)
	}
	game.Replay.Clicks = m.clicks
	return game, r.err
}

// readEVFName reads the rest of the header.
func readEVFName(r *reader, version int, converted bool) string {
	texts := func(count int) (last []byte) {
		for range count {
			last = r.upTo("\x00")
		}
		return last
	}
	if version < evfVersion {
		r.bytes(3) // the time
		name := texts(2)
		texts(6)
		return string(name)
	}
	r.bytes(4 + 2 + 8 + 8) // the time, the country, the start and the end
	if converted {
		texts(2)
	}
	name := texts(2)
	texts(2)
	r.bytes(r.uint(2)) // the device
	return string(name)
}

func readEVF3Events(m *mouse) {
	for m.err == nil {
		switch code := m.uint(1); {
		case code == evfNoChecksum:
			return
		case code == 0:
			m.part = "checksum"
			m.bytes(32)
			return
		case code <= int(middleChanges):
			m.take(event(code), m.uint(3), m.uint(2), m.uint(2))
		default:
			m.corrupt("there is no event %d", code)
		}
	}
}

func readEVF4Events(m *mouse) {
	for metrics := m.uint(2); metrics > 0; metrics-- {
		m.upTo("\x00")
	}
	for at, x, y, code := 0, 0, 0, m.uint(1); code != 0; code = m.uint(1) {
		if code == evfPause {
			at += m.uint(2)
			continue
		}
		switch at += m.uint(1); {
		case code <= int(middleChanges):
			x, y = x+m.int16(), y+m.int16()
			m.take(event(code), at, x, y)
		case 81 <= code && code <= 99: // how the game stands
		case 100 <= code && code <= 121: // a cell's look
			m.bytes(2)
		case code == 200: // a metric that is a number
			m.bytes(2 + 8)
		case code == 201: // one that is text
			m.bytes(2)
			m.upTo("\x00")
		default:
			m.corrupt("there is no event %d", code)
		}
	}
	m.part = "checksum"
	m.bytes(m.uint(2))
}

// A Summary is what an EVF file says of a game beside its board and clicks.
type Summary struct {
	Won, NoFlags, NoGuess bool
	// Aided says that there were hints or teammates, and Known that the board may have been seen before.
	Aided, Known     bool
	ThreeBV          int
	StartsAt, TimeMs int64
}

// EVF writes version 4, with each click in the middle of its cell. It is never marked official, and has no checksum.
func (g Game) EVF(about Summary) []byte {
	bit := func(on bool, value int) int {
		if on {
			return value
		}
		return 0
	}
	var data []byte
	put := func(size int, value int64) {
		data = append(data, binary.BigEndian.AppendUint64(nil, uint64(value))[8-size:]...)
	}
	mode := evfStandard
	if about.Known {
		mode = evfKnownBoard
	} else if about.NoGuess {
		mode = evfNoGuess
	}
	summary := bit(about.Won, evfWon) | bit(about.Won && !about.Aided, evfFair) | bit(about.NoFlags, evfNoFlags)
	data = append(data, evfVersion, byte(summary), evfNoSettings, byte(g.Height), byte(g.Width))
	put(2, int64(len(g.Mines)))
	put(1, evfCellSide)
	put(2, int64(mode))
	put(2, int64(about.ThreeBV))
	put(4, about.TimeMs)
	data = append(data, "XX"...) // no country
	put(8, about.StartsAt*1000)
	put(8, (about.StartsAt+about.TimeMs)*1000)
	data = append(data, "Flagrace\x00"+strings.ReplaceAll(g.Replay.Name, "\x00", "")+"\x00\x00\x00"...)
	put(2, 0) // no device
	data = append(data, g.Pack(g.Mines)...)
	put(2, 0) // no metrics

	at, x, y := 0, 0, 0
	for _, click := range g.Replay.Clicks {
		for ; click.At-at > math.MaxUint8; at += min(click.At-at, math.MaxUint16) {
			put(1, evfPause)
			put(2, int64(min(click.At-at, math.MaxUint16)))
		}
		toX, toY := click.Cell%g.Width*evfCellSide+evfCellSide/2, click.Cell/g.Width*evfCellSide+evfCellSide/2
		for _, e := range buttonsOf[click.Gesture] {
			data = append(data, byte(e), byte(click.At-at))
			put(2, int64(toX-x))
			put(2, int64(toY-y))
			at, x, y = click.At, toX, toY
		}
	}
	return append(data, 0, 0, 0) // the end of the events, and no checksum
}

var buttonsOf = map[Gesture][]event{
	Open: {leftDown, leftUp}, Mark: {rightDown, rightUp}, Chord: {leftDown, rightDown, leftUp, rightUp},
}
