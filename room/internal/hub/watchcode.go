package hub

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// Someone who has joined by a watch code must not learn the room's own, from the server or from the chat.

// codeShaped matches a code in capitals wherever it stands, and one in any case or spacing that is not part of a longer word.
var codeShaped = regexp.MustCompile(strings.ReplaceAll(`@{6,}|(?i:\b_*@(?:[ ._-]*@){5}_*\b)`, "@", "["+codeLetters+"]"))

// blanked returns chat without anything that is shaped like a code: to blank only the right one would confirm a guess.
func blanked(lines []protocol.Line) []protocol.Line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Text = codeShaped.ReplaceAllString(lines[i].Text, "••••••")
	}
	return lines
}

// masked returns a message as it is sent to the holder of a watch code.
func masked(message protocol.Message, watchCode string) protocol.Message {
	switch message := message.(type) {
	case *protocol.Room:
		copied := *message
		copied.Code, copied.Chat = watchCode, blanked(message.Chat)
		return &copied
	case *protocol.Said:
		copied := *message
		copied.Lines = blanked(message.Lines)
		return &copied
	}
	return message
}
