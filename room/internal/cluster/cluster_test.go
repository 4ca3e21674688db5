package cluster

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// These tests reach what whole processes cannot be steered into. The command's tests have those.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startNATS(t *testing.T) string {
	s := must(server.NewServer(&server.Options{Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, MaxPayload: 4096}))
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return s.ClientURL()
}

func join(t *testing.T, url, dir string) (_ *term, stop func()) {
	n, stop := start(t, url, dir)
	<-n.Tried()
	// A test writes journals of its own, which the first sweep would otherwise come upon.
	for n.current().sweptFor.Load() == nil {
		time.Sleep(time.Millisecond)
	}
	return n.current(), stop
}

// A bystander is the rest of a server, which has no events and takes no notice of the cluster.
type bystander struct {
	hub.Organiser
	Process
}

func (bystander) Reserved(string) bool { return false }
func (bystander) Announce(bool)        {}

func start(t *testing.T, url, dir string) (_ *Node, stop func()) {
	store, log := must(storage.Open(dir, slog.New(slog.DiscardHandler))), slog.New(slog.NewTextHandler(t.Output(), nil))
	now := clock.New(nil)
	supervisor := supervise.New(log, now)
	n := New(Config{NATS: Access{URL: url}, Store: store, Log: log, Supervisor: supervisor})
	rooms := hub.New(hub.Config{Games: engine.Games{maze.Game}, Store: n.Rooms(), Organiser: bystander{}, Log: log, Clock: now, Quota: quota.New(quota.Limits{Rooms: 9}, false), Supervisor: supervisor})
	stop = sync.OnceFunc(func() { rooms.Close(); n.Close(); must(0, store.Close()) })
	t.Cleanup(stop)
	must(0, n.Join(t.Context(), rooms, bystander{}))
	return n, stop
}

func result(player uuid.UUID) *protocol.Result {
	return &protocol.Result{
		Ended:    protocol.Ended{Result: must(uuid.NewV7()).String(), Standings: []protocol.Standing{{Player: player.String(), Status: protocol.Resigned}}},
		Settings: protocol.Settings{Game: "maze"},
	}
}

func played(t *term, player uuid.UUID) (rounds int) {
	must(0, t.caughtUp(t.ctx))
	for _, stats := range must(t.Store.Profile(player)).Stats {
		rounds += stats.Played
	}
	return rounds
}

// A machine that was suspended may not even know that time has passed.
func TestOwnerThatStillBelievesInItsLeaseIsFencedOut(t *testing.T) {
	url, ctx, player := startNATS(t), t.Context(), uuid.New()
	old, _ := join(t, url, t.TempDir())
	heir, _ := join(t, url, t.TempDir())
	const code = "BBBBBB"
	for _, stale := range []storage.Entry{{Page: []byte("late")}, {Page: []byte("late"), Whole: true, Result: result(player)}, {Whole: true}} {
		must(0, old.write(ctx, storage.Entry{Room: code, Page: []byte("first"), Whole: true}))
		if _, err := heir.unowned(ctx, code); !errors.Is(err, errOwned) {
			t.Fatalf("a leased room gave %v", err)
		}
		owned, _ := old.journalOf(code)
		last := must(heir.appendAfter(ctx, owned.last, heir.id, claimed, nats.NewMsg(journalSubject+code)))
		stale.Room = code
		err := old.write(ctx, stale)
		if pages, _, _ := heir.read(ctx, code, last); !errors.Is(err, errFenced) || len(pages) != 1 || string(pages[0]) != "first" || played(heir, player) != 0 {
			t.Errorf("%+v gave %v, and left %q", stale, err, pages)
		}
		old.setJournal(code, ownedJournal{last: last})
	}
}

func TestWriteWhoseAnswerWasLostIsNotMadeTwice(t *testing.T) {
	node, _ := join(t, startNATS(t), t.TempDir())
	page := nats.NewMsg(journalSubject + "BBBBBB")
	write := func() uint64 { return must(node.appendAfter(t.Context(), 0, node.id, furtherPage, page)) }
	player := uuid.New()
	twice := result(player)
	must(0, errors.Join(node.Store.Save(t.Context(), twice), node.Store.Save(t.Context(), twice)))
	if first, second := write(), write(); first != second || played(node, player) != 1 || must(node.changes.Info(t.Context())).State.Msgs != 1 {
		t.Errorf("the page is %d and %d", first, second)
	}
}

func TestLargePagesGoThroughObjectsWhichGoWithThem(t *testing.T) {
	node, _ := join(t, startNATS(t), t.TempDir())
	ctx, large := t.Context(), bytes.Repeat([]byte("x"), 20_000)
	for _, whole := range []bool{true, false, true, false} {
		must(0, node.write(ctx, storage.Entry{Room: "BBBBBB", Page: large, Whole: whole}))
	}
	owned, _ := node.journalOf("BBBBBB")
	if pages, _, err := node.read(ctx, "BBBBBB", owned.last); err != nil || len(pages) != 2 || !bytes.Equal(pages[1], large) {
		t.Errorf("got %d pages and %v", len(pages), err)
	}
	must(0, node.write(ctx, storage.Entry{Room: "BBBBBB", Whole: true}))
	if objects, pages := must(node.objects.List(ctx)), must(node.journal.Info(ctx)).State.Msgs; len(objects) != 1 || pages != 0 {
		t.Errorf("a closed room has left %d messages, and there are %d objects with the snapshot", pages, len(objects))
	}
}

func TestNodeCatchesUpFromTheStreamOrOnceThatIsTrimmedFromTheSnapshot(t *testing.T) {
	url, dir, ctx, ada, lin := startNATS(t), t.TempDir(), t.Context(), uuid.New(), uuid.New()
	staying, _ := join(t, url, t.TempDir())
	must(0, staying.Store.Save(ctx, result(lin)))
	for days := range 3 {
		returning, stop := join(t, url, dir)
		if played(returning, ada) != days {
			t.Fatalf("after %d days it has %d results", days, played(returning, ada))
		}
		stop()
		must(0, staying.Store.Save(ctx, result(ada)))
		if days == 1 {
			must(0, staying.Store.Erase(ctx, lin))
			must(0, errors.Join(staying.tidy(time.Now().Add(snapshotEvery)), staying.tidy(time.Now().Add(snapshotEvery))))
		}
	}
	returning, _ := join(t, url, dir)
	if state := must(staying.changes.Info(ctx)).State; state.Msgs != 1 || played(returning, lin) != 0 || len(must(staying.objects.List(ctx))) != 1 {
		t.Errorf("the stream has %d changes, and the erased player %d results", state.Msgs, played(returning, lin))
	}
}

// A socket notes why it was closed.
type socket struct{ closed chan int }

func (socket) Send([]byte, int) {}
func (socket) Flush()           {}
func (s socket) Close(code int, _ string) {
	select {
	case s.closed <- code:
	default:
	}
}

func TestLostMessageCutsTheLineAndSendsItsClientsBack(t *testing.T) {
	url := startNATS(t)
	edge, _ := join(t, url, t.TempDir())
	owner, _ := join(t, url, t.TempDir())
	l, s := edge.linkTo(owner.id), socket{make(chan int, 1)}
	if seated, refusal := l.newOutbound(s).do(hub.Call{Who: hub.Identity{Player: "ada"}, Request: &protocol.Create{Settings: protocol.Settings{Game: "maze"}}}); !seated {
		t.Fatal(refusal)
	}
	must(0, owner.conn.Publish(l.inbox, []byte{0, 0, 0, 0, 0, 0, 9, 9}))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	select {
	case code := <-s.closed:
		if code != hub.CloseMoved || edge.linkTo(owner.id) == l || owner.hub.Rooms() != 1 {
			t.Errorf("the socket was closed with %d, and %d rooms are left", code, owner.hub.Rooms())
		}
	case <-ctx.Done():
		t.Error("the line went on")
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(record{kindSend, 2, 1, []byte("{}")}.appendTo(nil))
	f.Add([]byte{1, 2, 3, 200})
	f.Fuzz(func(t *testing.T, stream []byte) {
		r, rest, ok := cutRecord(stream)
		if !ok {
			if !bytes.Equal(rest, stream) {
				t.Fatal("part of a record was used up")
			}
			return
		}
		if again, _, _ := cutRecord(r.appendTo(nil)); again.kind != r.kind || again.conn != r.conn || again.number != r.number || !bytes.Equal(again.body, r.body) {
			t.Fatalf("%+v came back as %+v", r, again)
		}
	})
}

func TestRoomThatCannotBeReadIsLeftForANewerNode(t *testing.T) {
	node, _ := join(t, startNATS(t), t.TempDir())
	const code = "BBBBBB"
	must(0, node.carry(code, [][]byte{[]byte("of a later release")}))
	before := must(node.lastOf(t.Context(), journalSubject+code)).Sequence
	if err := node.adopt(code); !errors.Is(err, errOwned) || node.runs(code) {
		t.Errorf("adopting it gave %v", err)
	}
	if after := must(node.lastOf(t.Context(), journalSubject+code)).Sequence; after != before {
		t.Errorf("its journal went from message %d to %d", before, after)
	}
	if node.dropUnreadable(time.Now().Add(time.Second)); !errors.Is(node.adopt(code), errNoRoom) {
		t.Error("it stays though nobody has come for it")
	}
}

func TestEmptyNodeWaitsForAFounderWhoseUploadFails(t *testing.T) {
	url, ctx, dir, player := startNATS(t), t.Context(), t.TempDir(), uuid.New()
	store := must(storage.Open(dir, slog.New(slog.DiscardHandler)))
	must(0, errors.Join(store.Save(ctx, result(player)), store.Close()))
	conn := must(nats.Connect(url))
	defer conn.Close()
	js, objects := must(jetstream.New(conn)), jetstream.ObjectStoreConfig{Bucket: "flagrace_objects", MaxBytes: 1}
	must(js.CreateObjectStore(ctx, objects))

	nodes := []*Node{}
	for _, dir := range []string{dir, t.TempDir()} {
		n, _ := start(t, url, dir)
		select {
		case <-n.Tried():
			t.Fatalf("node %d is ready, and is in a cluster: %v", len(nodes), n.Whole())
		default:
			nodes = append(nodes, n)
		}
	}
	objects.MaxBytes = -1
	must(js.UpdateObjectStore(ctx, objects))
	for i, n := range nodes {
		if <-n.Tried(); !n.Whole() || played(n.current(), player) != 1 {
			t.Errorf("node %d lacks the founder's result", i)
		}
	}
}

func TestRenewingMetadataThatHasChangedIsAConflict(t *testing.T) {
	node, _ := join(t, startNATS(t), t.TempDir())
	read := must(node.readMetadata(t.Context()))
	must(0, node.renewMetadata(read))
	if err := node.renewMetadata(read); !isConflict(err) {
		t.Errorf("the second renewal got %v", err)
	}
}

func TestNodeRefusesToJoinBesideOneOfAnotherFormat(t *testing.T) {
	running, _ := join(t, startNATS(t), t.TempDir())
	must(0, running.checkFormats())
	var answers atomic.Bool
	must(running.conn.Subscribe(surveySubject+"other", func(m *nats.Msg) {
		if answers.Load() {
			respond(m, nodeStatus{Node: "other", Format: storage.Format + 1})
		}
	}))
	must(running.leases.Put(t.Context(), "other", nil))
	if err := running.checkFormats(); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("beside a node that is silent, it got %v", err)
	}
	answers.Store(true)
	must(running.leases.Put(t.Context(), "other", nil))
	_, err := running.beginTerm()
	if _, fatal := errors.AsType[mistake](err); !fatal || !strings.Contains(err.Error(), "stop all nodes") {
		t.Errorf("got %v", err)
	}
}
