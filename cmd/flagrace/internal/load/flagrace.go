package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// Flagrace is the target that speaks package protocol.
type Flagrace struct {
	// Ahead asks for faces to be sent ahead, as the page does.
	Ahead bool
}

// Enter says hello, then creates or joins.
func (f Flagrace) Enter(ctx context.Context, entry Entry) (*Seat, error) {
	seat := &Seat{}
	// Spectators get every move, which is the most that a room can be asked for.
	settings := protocol.Settings{Challenge: entry.Puzzle.Challenge, CountdownMs: new(int64(0)), Watch: protocol.WatchLive}
	var request protocol.Request = &protocol.Create{Settings: settings, Solo: entry.Solo}
	if entry.Spectator {
		request = &protocol.Join{Code: entry.Code, Role: protocol.Spectator}
	} else if entry.Code != "" {
		request = &protocol.Join{Code: entry.Code, Role: protocol.Player}
	}
	socket, err := f.Greet(ctx, entry.HTTP, entry.Address, func(s *Socket, player string) error {
		room, err := s.Ask(request)
		seat.Player, seat.Code = player, RoomCode(room)
		if entry.Solo {
			seat.Round = number(room, `"round":`)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	seat.Socket, seat.Dialect = socket, &flagraceDialect{socket: socket, settings: settings}
	return seat, nil
}

// RoomCode returns the code in a snapshot from [Socket.Ask].
func RoomCode(room []byte) string { return text(room, `"code":"`) }

// Greet dials a Flagrace server, says hello, and has enter do the rest, as in [Dial].
func (f Flagrace) Greet(ctx context.Context, from *http.Client, address string, enter func(s *Socket, player string) error) (*Socket, error) {
	url, err := client.SocketURL(address)
	if err != nil {
		return nil, err
	}
	return Dial(ctx, from, url, websocket.MessageText, func(s *Socket) error {
		welcome, err := s.Ask(&protocol.Hello{Name: "Load", Ahead: f.Ahead})
		if err != nil {
			return err
		}
		return enter(s, text(welcome, `"player":"`))
	})
}

// Tell sends a request to a Flagrace server.
func (s *Socket) Tell(request protocol.Request) error {
	frame, err := protocol.EncodeRequest(0, request)
	if err != nil {
		return err
	}
	return s.Send(frame)
}

// Ask sends a request to a Flagrace server and skips all before the next reply,
// which is valid as a frame from [Socket.Receive] is. A refusal is a [*protocol.Error].
func (s *Socket) Ask(request protocol.Request) ([]byte, error) {
	if err := s.Tell(request); err != nil {
		return nil, err
	}
	for {
		frame, err := s.Receive()
		if err != nil {
			return nil, err
		}
		for kind, message := range messages(frame) {
			if isReply(message) {
				return message, refusal(kind, message)
			}
		}
	}
}

type flagraceDialect struct {
	socket   *Socket
	settings protocol.Settings
	move     []byte
}

func (d *flagraceDialect) Start() error {
	return cmp.Or(d.socket.Tell(&protocol.Configure{Settings: d.settings}), d.socket.Tell(&protocol.Start{}))
}

func (d *flagraceDialect) Move(round, n, cell int) error {
	d.move = AppendMove(d.move[:0], round, n, cell)
	return d.socket.Send(d.move)
}

// AppendMove appends Flagrace's request to reveal a cell.
func AppendMove(to []byte, round, n, cell int) []byte {
	return fmt.Appendf(to, `{"type":"move","id":%d,"round":%d,"n":%d,"action":"reveal","cell":%d}`, n, round, n, cell)
}

func (d *flagraceDialect) Resign() error { return d.socket.Tell(&protocol.Resign{}) }

func (d *flagraceDialect) Leave() error { return d.socket.Tell(&protocol.Leave{}) }

func (d *flagraceDialect) Hear(frame []byte, to Listener) error {
	for kind, message := range messages(frame) {
		switch string(kind) {
		case "moved":
			if isReply(message) {
				to.Answered()
			} else {
				to.Saw(text(message, `"player":"`), number(message, `"n":`))
			}
		case "started":
			to.Started(number(message, `"round":`))
		case "ended":
			to.Ended()
		case "error":
			return refusal(kind, message)
		}
	}
	return nil
}

// DecodeExcept is [protocol.DecodeFrame], but spends no time on the messages of one type.
func DecodeExcept(frame []byte, skipped string) (all []protocol.Received, err error) {
	for kind, message := range messages(frame) {
		if string(kind) == skipped {
			continue
		}
		one, err := protocol.DecodeFrame(append([]byte(opening), bytes.TrimRight(message, ",]")...))
		if err != nil {
			return nil, err
		}
		all = append(all, one...)
	}
	return all, nil
}

// opening is how each of the server's messages begins.
const opening = `{"type":"`

// messages yields the type and the text of each message in a frame. Decoding
// them would cost the load more than the server spends on them, so it relies on
// the server putting the type first, and on no inner object doing so.
func messages(frame []byte) func(yield func(kind, message []byte) bool) {
	return func(yield func(kind, message []byte) bool) {
		for message := range bytes.SplitSeq(frame, []byte(opening)) {
			if kind, _, ok := bytes.Cut(message, []byte(`"`)); ok && !yield(kind, message) {
				return
			}
		}
	}
}

func isReply(message []byte) bool { return bytes.Contains(message, []byte(`"re":`)) }

func refusal(kind, message []byte) error {
	if string(kind) != "error" {
		return nil
	}
	var refused protocol.Error
	whole := strings.NewReader(opening + string(message))
	if err := json.NewDecoder(whole).Decode(&refused); err != nil {
		return fmt.Errorf("reading a refusal: %w", err)
	}
	return &refused
}

// text returns the string that follows the first such key, or "".
func text(message []byte, key string) string {
	_, rest, _ := bytes.Cut(message, []byte(key))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

// number returns the integer that follows the first such key, or 0.
func number(message []byte, key string) int {
	_, rest, _ := bytes.Cut(message, []byte(key))
	n, _ := strconv.Atoi(string(rest[:max(0, bytes.IndexAny(rest, ",}"))]))
	return n
}
