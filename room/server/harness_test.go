package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/uuid"
	"go.uber.org/goleak"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/storage"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, // fasthttp's housekeeping sleeps on past a shutdown
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp.updateServerDate.func1"),
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp.(*workerPool).Start.func2"),
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp/stackless.funcWorker"),
	)
}

var games = engine.Games{mines.Game, maze.Game}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decode[T any](raw []byte) (value T) {
	if err := json.Unmarshal(raw, &value); err != nil {
		panic(string(raw) + ": " + err.Error())
	}
	return value
}

// A testSite is a real server, with a real data file, on a port of its own.
type testSite struct {
	testing.TB
	ctx      context.Context
	url, dir string
	store    *storage.Store
	stop     func()
	turn     atomic.Int64
	// answered lists the described operations that have succeeded.
	answered map[string]bool
}

// clusterNodes are set by the command's tests, which run these on three real processes.
var clusterNodes = strings.Fields(os.Getenv("TEST_NODES"))

var toNoon = time.Until(time.Now().Truncate(24 * time.Hour).Add(12 * time.Hour))

// aboutNoon is the clock of every site that is not given another, so that no test meets midnight by chance.
func aboutNoon() time.Time { return time.Now().Add(toNoon) }

var resultIDs atomic.Uint32

// newResultID sorts after those that a site has made so far.
func newResultID() string {
	id := must(uuid.NewV7())
	binary.BigEndian.PutUint64(id[:], uint64(aboutNoon().UnixMilli()+1)<<16|0x7000|uint64(resultIDs.Add(1)))
	return id.String()
}

func startSite(t testing.TB, dir string, config Config) *testSite {
	t.Helper()
	if len(clusterNodes) > 0 {
		t.Skip("it needs a server of its own")
	}
	if config.WallClock == nil {
		config.WallClock = aboutNoon
	}
	config.MetricsToken = cmp.Or(config.MetricsToken, "secret")
	// The race detector makes all work dearer, so at the usual rates much of it would be refused.
	work := &config.Limits
	work.WorkPerPlayer, work.WorkPerAddress, work.WorkInAll = cmp.Or(work.WorkPerPlayer, 1000), cmp.Or(work.WorkPerAddress, 1000), cmp.Or(work.WorkInAll, 10_000)
	config.Store, config.Log = must(storage.Open(dir, slog.New(slog.DiscardHandler))), cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Games == nil {
		config.Games = games
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	serving, stop := context.WithCancel(context.Background())
	stopped, ready := make(chan error), make(chan struct{})
	config.Ready = func() { close(ready) }
	go func() { stopped <- Serve(serving, listener, config) }()
	select {
	case <-ready:
	case err := <-stopped:
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	s := &testSite{TB: t, ctx: ctx, answered: map[string]bool{}, store: config.Store, dir: dir, url: "http://" + listener.Addr().String(), stop: sync.OnceFunc(func() {
		stop()
		check(t, <-stopped)
		check(t, config.Store.Close())
	})}
	t.Cleanup(cancel)
	t.Cleanup(s.stop)
	return s
}

func newSite(t *testing.T) *testSite {
	if len(clusterNodes) == 0 {
		return ownSite(t)
	}
	t.Log("it runs on the cluster") // the command's test counts these lines
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	return &testSite{TB: t, ctx: ctx, answered: map[string]bool{}, url: clusterNodes[0]}
}

// ownSite is for tests that reach into the server or stop it.
func ownSite(t *testing.T) *testSite { return startSite(t, t.TempDir(), Config{NoHolding: true}) }

// next is the site's address, which on a cluster is each node's in turn.
func (s *testSite) next() string {
	if len(clusterNodes) == 0 {
		return s.url
	}
	return clusterNodes[int(s.turn.Add(1))%len(clusterNodes)]
}

func (s *testSite) dial(options client.Options) *client.Client {
	s.Helper()
	c, err := client.Dial(s.ctx, s.next(), options)
	check(s.TB, err)
	s.Cleanup(func() { _ = c.Close() })
	return c
}

func (s *testSite) player(name string) *client.Client { return s.dial(client.Options{Name: name}) }

var plainHTTP = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DisableCompression: true}}

func (s *testSite) get(path string, headers ...string) (int, http.Header, []byte) {
	return s.do(http.MethodGet, path, nil, headers...)
}

func (s *testSite) do(method, path string, sent []byte, headers ...string) (int, http.Header, []byte) {
	request := must(http.NewRequestWithContext(s.ctx, method, s.next()+path, bytes.NewReader(sent)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := plainHTTP.Do(request)
	check(s.TB, err)
	defer func() { _ = response.Body.Close() }()
	body := must(io.ReadAll(response.Body))
	if response.Header.Get("Content-Encoding") != "" { // the test has asked for that itself
		return response.StatusCode, response.Header, body
	}
	if operation := holdToDescription(s.TB, request, response, body); response.StatusCode/100 == 2 {
		s.answered[operation] = true
	}
	return response.StatusCode, response.Header, body
}

// A rawSocket is any WebSocket tool: it writes text and reads messages.
type rawSocket struct {
	*websocket.Conn
	ctx   context.Context
	queue []protocol.Received
}

func dialRaw(ctx context.Context, url string, options *websocket.DialOptions) (*rawSocket, string, error) {
	ws, response, err := websocket.Dial(ctx, url+"/ws", options) //nolint:bodyclose // Dial closes it
	if err != nil && response != nil {
		return nil, string(must(io.ReadAll(response.Body))), err
	}
	return &rawSocket{Conn: ws, ctx: ctx}, "", err
}

func (s *testSite) raw() *rawSocket {
	r, _, err := dialRaw(s.ctx, s.next(), nil)
	check(s.TB, err)
	s.Cleanup(func() { _ = r.CloseNow() })
	return r
}

func (r *rawSocket) write(frame string) {
	must(0, r.Write(r.ctx, websocket.MessageText, []byte(frame)))
}

// reply returns the next message that is a reply or an error.
func (r *rawSocket) reply() protocol.Received {
	for {
		for len(r.queue) == 0 {
			_, frame, err := r.Read(r.ctx)
			r.queue = must(protocol.DecodeFrame(must(frame, err)))
		}
		next := r.queue[0]
		r.queue = r.queue[1:]
		if _, refused := next.Message.(*protocol.Error); refused || next.Re != nil {
			return next
		}
	}
}

func (r *rawSocket) ask(frame string) protocol.Message {
	r.write(frame)
	return r.reply().Message
}

// A badLine is a network that can lose the next write or the next read, and the connection with it.
type badLine struct{ loseWrite, loseRead atomic.Bool }

func (b *badLine) client() *http.Client {
	return &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, addr)
		return badConn{conn, b}, err
	}}}
}

type badConn struct {
	net.Conn
	line *badLine
}

func (c badConn) Write(p []byte) (int, error) {
	if c.line.loseWrite.Swap(false) {
		return len(p), c.Close()
	}
	return c.Conn.Write(p)
}

func (c badConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 && c.line.loseRead.Swap(false) {
		return 0, io.ErrUnexpectedEOF
	}
	return n, err
}

// challenge returns settings for a puzzle that the test knows.
func challenge[Solution any](game engine.Game, options string) (protocol.Settings, Solution) {
	puzzle := must(must(game.Variant([]byte(options))).Generate(engine.Seed{9}, engine.AnyStart))
	return protocol.Settings{Challenge: puzzle.Challenge(), CountdownMs: new(int64(0))}, decode[Solution](puzzle.Solution())
}

// sweep opens every safe cell.
func (s *testSite) sweep(c *client.Client, layout string) {
	for cell, under := range layout {
		if under != '*' && must(c.Move(s.ctx, "reveal", cell)).Status == protocol.Finished {
			return
		}
	}
	s.Fatal("the board was not cleared")
}

func (s *testSite) awaitRoom(c *client.Client, wanted func(*protocol.Room) bool) *protocol.Room {
	for {
		if room := must(client.Await[*protocol.Room](s.ctx, c)); wanted(room) {
			return room
		}
	}
}

// largestFrame is the size over which a frame closes its socket.
const largestFrame = 1 << 20

// These are what the tests read of answers that have no type in protocol.
type (
	overview struct {
		moderation.Queue
		SignIn   moderation.SignIn
		Nodes    []nodes.State
		Settings moderation.Settings
		Log      []moderation.Entry
		Names    map[string]string
		Racers   map[string]int
	}
	importedRun struct {
		Won             bool
		TimeMs          int64
		ThreeBV         int
		Name, Recording string
		Replay          protocol.Replay
		Review          json.RawMessage
	}
	trend struct {
		Points  []struct{ Values map[string]float64 }
		Spreads map[string][5]float64
	}
)
