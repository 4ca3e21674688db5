package file

import (
	"bytes"
	"regexp"
)

// AVF is Minesweeper Arbiter's. It has no specification: the layout is as the rawvf project's parser reads it.

const (
	avfLevelAt, avfCustom = 5, 6
	avfCellSide           = 16
	avfEventBytes         = 8
	// These bound the search for the summary.
	avfMostBoardBytes, avfMostFiller = 20 << 10, 2 << 10
	// avfMarksOn stands two bytes before the summary, where question marks are on.
	avfMarksOn = 17
)

var (
	avfLevels = map[int][3]int{3: {8, 8, 10}, 4: {16, 16, 40}, 5: {30, 16, 99}}
	// avfSummary is like [0|17.4.2018.19:45:57:5503|17.19:46:00:5576|B28T4.07]. The filler before it may hold a bracket too.
	avfSummary = regexp.MustCompile(`\[[0-3]\|[ -~]{10,200}?B\d+T[-\d.,]+\]`)
	avfEvents  = map[byte]event{
		1: moved, 3: leftDown, 11: middleDown, 5: leftUp, 21: leftUp, 9: rightDown, 17: rightUp, 145: rightUp, 33: middleDown, 65: middleUp, 193: middleUp,
	}
)

// isAVF goes by the level and the summary or, in a file that is cut before that, by the program's version.
func isAVF(data []byte) bool {
	if len(data) <= avfLevelAt || data[avfLevelAt] < 3 || data[avfLevelAt] > avfCustom {
		return false
	}
	return avfSummary.Match(data[:min(len(data), avfMostBoardBytes+avfMostFiller)]) || 40 <= data[0] && data[0] <= 60 && !isMBF(data)
}

func readAVF(data []byte) (Game, error) {
	r := &reader{format: "AVF", rest: data[avfLevelAt:], part: "board"}
	size, standard := avfLevels[r.uint(1)]
	if !standard {
		size = [3]int{r.uint(1) + 1, r.uint(1) + 1, r.uint(2)}
	}
	places := r.places(size[2])
	for i, place := range places {
		places[i] = [2]int{place[1] - 1, place[0] - 1}
	}
	game := Game{r.board(size[0], size[1], places), &Replay{}}

	r.part = "summary"
	summary := avfSummary.FindIndex(r.rest[:min(len(r.rest), avfMostFiller)])
	if summary == nil {
		r.cut()
		return game, r.err
	}
	game.Replay.QuestionMarks = summary[0] >= 2 && r.rest[summary[0]-2] == avfMarksOn
	r.bytes(summary[1])

	// More filler follows. Seconds count from 1, so the first event is known by its third byte.
	r.part = "events"
	for len(r.rest) >= avfEventBytes && (r.rest[1] > 6 || r.rest[2] != 1 || r.rest[6] != 0 || avfEvents[r.rest[0]] == 0) {
		r.bytes(1)
	}
	m := mouse{reader: r, board: game.Grid, side: avfCellSide}
	for e := r.bytes(avfEventBytes); e != nil && (e[2] != 0 || e[6] != 0); e = r.bytes(avfEventBytes) {
		kind, known := avfEvents[e[0]]
		if !known {
			r.corrupt("there is no event %d", e[0])
		} else if kind == leftUp && m.middle && !m.left { // it went down with Shift, as 11, which chords
			kind = middleUp
		}
		seconds := (int(e[6])<<8 | int(e[2])) - 1
		m.take(kind, 1000*seconds+10*int(e[4]), int(e[1])<<8|int(e[3]), int(e[5])<<8|int(e[7]))
	}
	game.Replay.Clicks = m.clicks

	// The trailer's lines end with the player and the program.
	r.part = "trailer"
	r.upTo("cs=")
	if end := bytes.LastIndex(r.rest, []byte("\rMinesweeper Arbiter")); end >= 0 {
		name := r.rest[bytes.LastIndexByte(r.rest[:end], '\r')+1 : end]
		if !bytes.HasPrefix(name, []byte("Anonymous!")) {
			game.Replay.Name = string(name)
		}
	} else {
		r.cut()
	}
	return game, r.err
}
