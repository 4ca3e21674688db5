package file

import "github.com/flagrace/flagrace/engine/mines/internal/grid"

// A Gesture is what some presses of the buttons ask for.
type Gesture byte

// The gestures. What Mark does depends on the cell's face.
const (
	Open Gesture = iota
	Mark
	Chord
)

// A Click is a gesture on a cell, at a time in milliseconds.
type Click struct {
	Gesture Gesture
	Cell    int
	At      int
	// BeginsChord says of a mark that the left button followed while the right one was down.
	BeginsChord bool
}

// An event is one of the mouse, by the code that EVF and RMV share.
type event int

const (
	moved event = 1 + iota
	leftDown
	leftUp
	rightDown
	rightUp
	middleDown
	middleUp
	earlyFlag
	secondDown
	leftChanges
	rightChanges
	middleChanges
)

// A mouse turns buttons into clicks by the classic rules. The left button opens as it comes up, and the right one marks as it goes down.
// With both down, or the middle one, the first to come up chords, and the other then does nothing.
type mouse struct {
	*reader
	board grid.Grid
	// side is a cell's, in pixels.
	side                int
	left, right, middle bool
	// spent says that the button that is still down has made a chord.
	spent bool
	// marking says that the last click is a mark whose button is still down.
	marking bool
	last    int
	clicks  []Click
}

// take follows an event at a point, which counts from the board's corner.
func (m *mouse) take(e event, at, x, y int) {
	if at > longestMs {
		m.fail("file_long", "records a game of more than a day")
	}
	m.last = max(m.last, at) // some programs' clocks step back a little
	cell := -1
	if x >= 0 && y >= 0 && x < m.board.Width*m.side && y < m.board.Height*m.side {
		cell = y/m.side*m.board.Width + x/m.side
	}
	e = m.resolve(e)
	if m.marking && (e == leftDown || e == secondDown) && m.err == nil {
		m.clicks[len(m.clicks)-1].BeginsChord = true
	}
	m.marking = m.marking && e == moved
	switch e {
	case leftDown:
		m.left, m.spent = true, false
	case rightDown:
		if m.right, m.spent = true, false; !m.left {
			m.click(Mark, cell)
			m.marking = cell >= 0
		}
	case secondDown:
		m.left, m.right, m.spent = true, true, false
	case leftUp:
		m.release(&m.left, m.right, cell)
	case rightUp:
		m.release(&m.right, m.left, cell)
	case middleDown:
		m.middle = true
	case middleUp:
		m.middle = false
		m.click(Chord, cell)
	case earlyFlag:
		m.click(Mark, cell)
	}
}

// resolve says which way a button goes that is only said to change.
func (m *mouse) resolve(e event) event {
	if e < leftChanges {
		return e
	}
	down := []event{leftDown, rightDown, middleDown}[e-leftChanges]
	if []bool{m.left, m.right, m.middle}[e-leftChanges] {
		return down + 1
	}
	return down
}

func (m *mouse) release(button *bool, otherIsDown bool, cell int) {
	switch {
	case m.spent:
	case otherIsDown:
		m.click(Chord, cell)
	case button == &m.left: // a file may begin after the press
		m.click(Open, cell)
	}
	*button, m.spent = false, otherIsDown
}

func (m *mouse) click(gesture Gesture, cell int) {
	if len(m.clicks) == mostClicks {
		m.fail("file_long", "records more than %d clicks", mostClicks)
	} else if cell >= 0 {
		m.clicks = append(m.clicks, Click{Gesture: gesture, Cell: cell, At: m.last})
	}
}
