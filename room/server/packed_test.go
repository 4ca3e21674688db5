package server

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// hearRound returns all that a socket is sent until a round's last snapshot, as JSON, and the bytes that it came in.
func (r *rawSocket) hearRound() (heard []string, size int) {
	var unpacker protocol.Unpacker
	for {
		kind, frame, err := r.Read(r.ctx)
		size += len(frame)
		for _, got := range must(unpacker.Read(must(frame, err), kind == websocket.MessageBinary)) {
			switch message := got.Message.(type) {
			case *protocol.Room:
				if message.Ended != nil {
					return append(heard, string(must(json.Marshal(message)))), size
				}
			case *protocol.Moved, *protocol.Progress, *protocol.Started, *protocol.Ended:
				heard = append(heard, string(must(protocol.AppendReply(nil, nil, nil, message))))
			}
		}
	}
}

func (s *testSite) packed() *rawSocket {
	r, _, err := dialRaw(s.ctx, s.next(), &websocket.DialOptions{Subprotocols: []string{protocol.Subprotocol, protocol.PackedSubprotocol}})
	check(s.TB, err)
	s.Cleanup(func() { _ = r.CloseNow() })
	return r
}

func TestAPackedSocketHearsWhatAPlainOneDoesInAFractionOfTheBytes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	settings, solution := challenge[mines.Solution](mines.Game, `{"level":"intermediate"}`)
	settings.Watch = protocol.WatchLive
	ada, lin := s.player("Ada"), s.player("Lin")
	code := must(ada.Create(s.ctx, settings)).Code
	must(lin.Join(s.ctx, code, protocol.Player))
	_, _, body := s.get("/api/rooms/" + code + "/watch")
	watchCode := decode[struct{ Code string }](body).Code
	plain, packed, masked := s.raw(), s.packed(), s.packed()
	for socket, code := range map[*rawSocket]string{plain: code, packed: code, masked: watchCode} {
		socket.ask(`{"type":"hello","id":1}`)
		socket.write(`{"type":"join","id":2,"role":"spectator","code":"` + code + `"}`)
	}
	s.awaitRoom(ada, func(room *protocol.Room) bool { return room.Spectators == 3 })
	check(t, ada.Start(s.ctx))
	for _, racer := range []*client.Client{ada, lin} {
		must(client.Await[*protocol.Started](s.ctx, racer))
		s.sweep(racer, solution.Layout)
	}

	want, plainSize := plain.hearRound()
	got, packedSize := packed.hearRound()
	if !slices.Equal(got, want) || !slices.ContainsFunc(want, func(message string) bool { return strings.Contains(message, `"at":`) }) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if packedSize*2 > plainSize {
		t.Errorf("it took %d bytes, against %d as JSON", packedSize, plainSize)
	}
	if heard, _ := masked.hearRound(); strings.Contains(heard[len(heard)-1], `"`+code+`"`) || !strings.Contains(heard[len(heard)-1], watchCode) {
		t.Errorf("the holder of a watch code got %s", heard[len(heard)-1])
	}
}

func TestABinaryFrameThatIsNoPackedMoveIsRefusedInWords(t *testing.T) {
	t.Parallel()
	r := newSite(t).packed()
	for _, frame := range [][]byte{{}, []byte(`{"type":"ping"}`), {4, 1, 1}, {4, 1, 1, 1, 99, 0}} {
		check(t, r.Write(r.ctx, websocket.MessageBinary, frame))
		if refusal, _ := r.reply().Message.(*protocol.Error); refusal == nil || !strings.Contains(refusal.Message, "one packed move") {
			t.Errorf("%v: got %v", frame, refusal)
		}
	}
}
