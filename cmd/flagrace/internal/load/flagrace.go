package load

import (
	"cmp"
	"context"
	"net/http"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// Flagrace is the target that speaks package protocol.
type Flagrace struct {
	// Ahead asks for faces to be sent ahead, as the page does.
	Ahead bool
	// JSON does without the packed form, which the page and the Go client ask for.
	JSON bool
	// Listed has each host list their room.
	Listed bool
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
		reply, err := s.Ask(request)
		if room, seated := reply.(*protocol.Room); seated {
			if seat.Player, seat.Code = player, room.Code; entry.Solo {
				seat.Round = room.Round
			}
		}
		if err == nil && f.Listed && entry.Code == "" {
			_, err = s.Ask(&protocol.Access{Listed: new(true)})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	seat.Socket, seat.Dialect = socket, &flagraceDialect{socket: socket, settings: settings}
	return seat, nil
}

// Greet dials a Flagrace server, says hello, and has enter do the rest, as in [Dial].
func (f Flagrace) Greet(ctx context.Context, from *http.Client, address string, enter func(s *Socket, player string) error) (*Socket, error) {
	url, err := client.SocketURL(address)
	if err != nil {
		return nil, err
	}
	subprotocol := protocol.PackedSubprotocol
	if f.JSON {
		subprotocol = protocol.Subprotocol
	}
	return Dial(ctx, from, url, []string{subprotocol}, func(s *Socket) error {
		welcome, err := s.Ask(&protocol.Hello{Name: "Load", Ahead: f.Ahead})
		if err != nil {
			return err
		}
		return enter(s, welcome.(*protocol.Welcome).Player)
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

// Ask sends a request to a Flagrace server and skips all before the next reply. A refusal is a [*protocol.Error].
func (s *Socket) Ask(request protocol.Request) (protocol.Message, error) {
	if err := s.Tell(request); err != nil {
		return nil, err
	}
	for {
		frame, err := s.Receive()
		if err != nil {
			return nil, err
		}
		received, err := s.unpacker.Read(frame, s.binary)
		if err != nil {
			return nil, err
		}
		for _, r := range received {
			if refusal, refused := r.Message.(*protocol.Error); refused {
				return nil, refusal
			} else if r.Re != nil {
				return r.Message, nil
			}
		}
	}
}

type flagraceDialect struct {
	socket   *Socket
	settings protocol.Settings
}

func (d *flagraceDialect) Start() error {
	return cmp.Or(d.socket.Tell(&protocol.Configure{Settings: d.settings}), d.socket.Tell(&protocol.Start{}))
}

func (d *flagraceDialect) Move(round, n, cell int) error {
	if d.socket.ws.Subprotocol() != protocol.PackedSubprotocol {
		return d.socket.Tell(&protocol.Move{Round: round, N: n, Action: mines.Reveal, Cell: cell})
	}
	return d.socket.Send(PackedMove(round, n, cell))
}

// PackedMove is Flagrace's request to reveal a cell.
func PackedMove(round, n, cell int) []byte {
	return protocol.PackMove(int64(n), &protocol.Move{Round: round, N: n, Action: mines.Reveal, Cell: cell})
}

func (d *flagraceDialect) Resign() error { return d.socket.Tell(&protocol.Resign{}) }

func (d *flagraceDialect) Leave() error { return d.socket.Tell(&protocol.Leave{}) }

func (d *flagraceDialect) Hear(frame []byte, to Listener) error {
	received, err := d.socket.unpacker.Read(frame, d.socket.binary)
	for _, r := range received {
		switch message := r.Message.(type) {
		case *protocol.Moved:
			if r.Re != nil {
				to.Answered()
			} else {
				to.Saw(message.Player, message.N)
			}
		case *protocol.Started:
			to.Started(message.Round)
		case *protocol.Ended:
			to.Ended()
		case *protocol.Error:
			return message
		}
	}
	return err
}
