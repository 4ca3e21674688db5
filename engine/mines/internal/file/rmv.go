package file

// RMV is Viennasweeper's, as github.com/ralokt/rmv_spec describes it.

const rmvMark = "*rmv"

// The events beside those of the mouse.
const (
	rmvTimestamp                = 0
	rmvLost, rmvEndedOtherwise  = 15, 17
	rmvFirstLook, rmvLastLook   = 9, 27
	rmvShortMove                = 28
	rmvBoardLeft, rmvBoardTop   = 12, 56 // in version 1, points count from the window's corner
	rmvCellSide, rmvCellSideAt2 = 16, 6
)

func readRMV(data []byte) (Game, error) {
	r := &reader{format: "RMV", rest: data[len(rmvMark):], part: "header"}
	version := r.uint(2)
	if r.err == nil && version != 1 && version != 2 {
		r.fail("file_version", "is of version %d, and Flagrace reads 1 and 2", version)
	}
	only := func(v, size int) int {
		if version != v {
			return 0
		}
		return r.uint(size)
	}
	only(2, 2) // the program
	r.uint(4)  // the file's size, which some versions count wrongly
	resultSize, programSize, playerSize, boardSize, flagsSize := only(1, 2), r.uint(2), r.uint(2), r.uint(2), r.uint(2)
	propertiesSize, extensionsSize, eventsSize, checksumSize := r.uint(2), only(2, 2), r.uint(4), r.uint(2)
	r.bytes(resultSize + programSize)

	game := Game{Replay: &Replay{}}
	m := mouse{reader: r, side: rmvCellSide}
	r.section("player", playerSize, func() {
		if r.uint(2) > 0 {
			game.Replay.Name = string(r.bytes(r.uint(1)))
		}
	})
	r.section("board", boardSize, func() {
		r.uint(4) // when it was made
		width, height := r.uint(1), r.uint(1)
		game.Board = r.board(width, height, r.places(r.uint(2)))
		m.board = game.Grid
	})
	r.section("early flags", flagsSize, func() {
		if flagsSize == 0 {
			return
		}
		for _, place := range r.places(r.uint(2)) {
			m.take(earlyFlag, 0, place[0]*m.side, place[1]*m.side)
		}
	})
	r.section("properties", propertiesSize, func() {
		if game.Replay.QuestionMarks = r.uint(1) != 0; version == 2 {
			r.bytes(rmvCellSideAt2 - 1)
			m.side = r.uint(1)
		}
	})
	r.bytes(extensionsSize)
	r.section("events", eventsSize, func() { readRMVEvents(&m, version) })
	r.part = "checksum"
	r.bytes(checksumSize)
	game.Replay.Clicks = m.clicks
	return game, r.err
}

// section reads a part whose size is known, and skips what is left of it.
func (r *reader) section(part string, size int, read func()) {
	r.part = part
	own := r.bytes(size)
	after := r.rest
	r.rest = own
	if read(); r.err == nil {
		r.rest = after
	}
}

func readRMVEvents(m *mouse, version int) {
	for m.err == nil {
		switch code := m.uint(1); {
		case code == rmvTimestamp:
			m.bytes(4)
		case code <= int(middleUp):
			at, _, x, y := m.uint(3), m.uint(1), m.int16(), m.int16()
			if version == 1 {
				x, y = x-rmvBoardLeft, y-rmvBoardTop
			}
			m.take(event(code), at, x, y)
		case rmvLost <= code && code <= rmvEndedOtherwise:
			return
		case rmvFirstLook <= code && code <= rmvLastLook, code == rmvShortMove:
			m.bytes(2)
		default:
			m.corrupt("there is no event %d", code)
		}
	}
}
