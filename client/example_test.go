package client_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/server"
	"github.com/flagrace/flagrace/storage"
)

// Ada plays a challenge by following hints while Eve watches.
func Example() {
	ctx := context.Background()
	address, stop := startServer()
	defer stop()

	ada := must(client.Dial(ctx, address, client.Options{Name: "Ada"}))
	defer func() { _ = ada.Close() }()
	room := must(ada.Solo(ctx, protocol.Settings{Challenge: "mines-044gj00a001nr077s3hr1edfj8nebjtm0bs2wtaf46a0"}))

	eve := must(client.Dial(ctx, address, client.Options{Name: "Eve"}))
	defer func() { _ = eve.Close() }()
	must(eve.Join(ctx, room.Code, protocol.Spectator))

	for status := protocol.Playing; status == protocol.Playing; {
		hint := must(ada.Hint(ctx))
		if hint.Kind != engine.HintSafe {
			panic("this board needs a guess")
		}
		status = must(ada.Move(ctx, mines.Reveal, *hint.Cell)).Status
	}

	for _, standing := range must(client.Await[*protocol.Ended](ctx, eve)).Standings {
		fmt.Println(standing.Rank, standing.Name, standing.Status)
	}
	// Output: 1 Ada finished
}

// startServer stands in for "flagrace serve".
func startServer() (address string, stop func()) {
	dir := must(os.MkdirTemp("", "flagrace"))
	store := must(storage.Open(dir, slog.New(slog.DiscardHandler)))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() {
		stopped <- server.Serve(ctx, listener, server.Config{Games: engine.Games{mines.Game}, Store: store})
	}()
	return "http://" + listener.Addr().String(), func() {
		cancel()
		must(0, <-stopped)
		_ = store.Close()
		_ = os.RemoveAll(dir)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
