// Package file reads and writes the Minesweeper community's boards and replays. It knows
// their bytes and the classic rules of the mouse, and nothing of how a board is played.
// docs/files.md describes the formats.
package file

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"

	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

const (
	// MostBytes holds about twenty minutes of play in the format that needs the most.
	MostBytes = 1 << 20
	// mostClicks is as many as a racer may make, and longestMs is a day.
	mostClicks = 30_000
	longestMs  = 24 * 60 * 60 * 1000
)

// A Board is a size and the cells that hold mines.
type Board struct {
	grid.Grid
	Mines []int
}

// A Game is what a file holds.
type Game struct {
	Board
	// Replay is nil for a file that has only a board.
	Replay *Replay
}

// A Replay is what a player did on a board.
type Replay struct {
	// Name is the file's own bytes. Older programs wrote their system's code page, and do not say which.
	Name          string
	QuestionMarks bool
	// Clicks are in order of time, which counts from when the file began.
	Clicks []Click
}

// Read tells the formats apart by their contents, since few have a mark of their own. Text must be UTF-8.
func Read(data []byte) (Game, error) {
	if len(data) > MostBytes {
		return Game{}, wire.Refuse("file_size", MostBytes, "the file has %d bytes, and a board or a replay may have at most %d", len(data), MostBytes)
	}
	if board, err := readMBF(data); err == nil {
		return Game{Board: board}, nil
	}
	if decoded, isHex, err := fromHex(data); isHex {
		board, boardErr := readMBF(decoded)
		return Game{Board: board}, cmp.Or(err, boardErr)
	}
	switch kind := otherKind(data); {
	case bytes.HasPrefix(data, []byte(rmvMark)):
		return readRMV(data)
	case kind != "":
		return Game{}, wire.Refuse("file_"+kind, 0, "this file is %s, not a Minesweeper board or replay: open MBF, AVF, RMV or EVF", kindNames[kind])
	case isAVF(data):
		return readAVF(data)
	case isEVF(data):
		return readEVF(data)
	case isMBF(data):
		_, err := readMBF(data)
		return Game{}, err
	}
	return Game{}, wire.Refuse("file_unknown", 0, "this file is of no kind that Flagrace reads, or its beginning is damaged: open MBF, AVF, RMV or EVF")
}

var kindNames = map[string]string{
	"picture": "a picture", "media": "a sound or a video", "archive": "an archive", "document": "a document",
	"text": "text", "position": "a position, with no mines to play on", "mvf": "a replay from Minesweeper Clone (MVF)",
}

// otherKind returns one of kindNames, or "" for bytes that might be one of our formats.
func otherKind(data []byte) string {
	text := string(bytes.TrimLeft(data[:min(len(data), 64)], " \r\n"))
	switch mime := http.DetectContentType(data); {
	case len(data) == 0:
	case bytes.HasPrefix(data, []byte{0x11, 0x4d}):
		return "mvf"
	case strings.HasPrefix(text, "# MINESWEEPER-BOARD"), positionHeader.MatchString(text):
		return "position"
	case strings.HasPrefix(mime, "text/"):
		return "text"
	case strings.HasPrefix(mime, "image/") && mime != "image/x-icon":
		return "picture"
	case strings.HasPrefix(mime, "audio/"), strings.HasPrefix(mime, "video/"), mime == "application/ogg":
		return "media"
	case strings.Contains(mime, "zip"), strings.Contains(mime, "rar"), strings.HasPrefix(text, "7z\xbc\xaf"):
		return "archive"
	case mime == "application/pdf":
		return "document"
	}
	return ""
}
