package cluster

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/storage"
)

const (
	// appendTimeout is well inside the two minutes for which NATS drops a message whose id it has seen.
	appendTimeout = 10 * time.Second
	// applyTimeout is how long a write waits to be applied here, and readTimeout a read for what it lacks.
	applyTimeout = time.Minute
	readTimeout  = 2 * time.Second
	// changesPerCommit bounds a batch.
	changesPerCommit = 256
	// refusalsKept is how many changes back a refusal can still be asked for.
	refusalsKept = 100_000
)

// sharedLog is the stream of changes, for the store.
type sharedLog struct{ node *Node }

func (l sharedLog) Append(ctx context.Context, id string, change []byte) (uint64, error) {
	t := l.node.current()
	if t == nil {
		return 0, hub.ErrCutOff
	}
	ctx, cancel := context.WithTimeout(ctx, appendTimeout)
	defer cancel()
	message, err := t.pack(ctx, changesSubject, change)
	if err != nil {
		return 0, errors.Join(hub.ErrCutOff, err)
	}
	for {
		ack, err := t.publish(ctx, message, jetstream.WithMsgID(id))
		if err == nil {
			return ack.Sequence, nil
		} else if !pause(ctx, retryEvery) || !t.leased() {
			return 0, errors.Join(hub.ErrCutOff, err)
		}
	}
}

func (l sharedLog) Await(ctx context.Context, number uint64) error {
	ctx, cancel := context.WithTimeout(ctx, applyTimeout)
	defer cancel()
	t := l.node.term.Load()
	if err := t.reach(ctx, number); err != nil {
		return err
	}
	t.followMu.Lock()
	defer t.followMu.Unlock()
	return t.refused[number]
}

// A follower keeps the node's file from the stream of changes.
type follower struct {
	newest fresh[uint64]

	followMu sync.Mutex
	// next is the first change that the file lacks, and moved is closed when that changes.
	next    uint64
	moved   chan struct{}
	refused map[uint64]error
}

func (f *follower) advance(next uint64, refused map[uint64]error) {
	f.followMu.Lock()
	defer f.followMu.Unlock()
	close(f.moved)
	f.next, f.moved = max(f.next, next), make(chan struct{})
	maps.Copy(f.refused, refused)
	maps.DeleteFunc(f.refused, func(number uint64, _ error) bool { return number+refusalsKept < next })
}

var errBehind = &protocol.Error{Code: protocol.Unavailable, Reason: "not_saving", Message: "this server cannot keep its data file up to date: try again in a moment"}

// reach returns once the file has a change.
func (t *term) reach(ctx context.Context, number uint64) error {
	for {
		t.followMu.Lock()
		next, moved := t.next, t.moved
		t.followMu.Unlock()
		if next > number {
			return nil
		} else if t.stuck.Load() {
			return errBehind
		}
		select {
		case <-moved:
		case <-ctx.Done():
			return hub.ErrCutOff
		case <-t.ctx.Done():
			return hub.ErrCutOff
		}
	}
}

// caughtUp returns once the file has every change that had been made when it was called.
func (t *term) caughtUp(ctx context.Context) error {
	newest, err := t.newest.get(func() (uint64, error) {
		ctx, cancel := context.WithTimeout(t.ctx, patience)
		defer cancel()
		info, err := t.changes.Info(ctx)
		if err != nil {
			return 0, err
		}
		return info.State.LastSeq, nil
	})
	if err != nil {
		return err
	}
	return t.reach(ctx, newest)
}

// CatchUp comes before a read, so that what any node has announced can be seen on
// this one. Without NATS, or with a stuck disk, the read gets what the file has.
func (n *Node) CatchUp() {
	if t := n.current(); t != nil {
		ctx, cancel := context.WithTimeout(t.ctx, readTimeout)
		defer cancel()
		_ = t.caughtUp(ctx)
	}
}

// An unapplied error is one that will not pass when NATS is back.
type unapplied struct{ error }

func (t *term) follow() {
	for t.ctx.Err() == nil {
		err := t.followFromPlace()
		if _, ours := errors.AsType[unapplied](err); ours && t.ctx.Err() == nil && !t.stuck.Swap(true) {
			t.Log.Error("this node's file falls behind the cluster's records", "error", err)
			t.advance(0, nil) // so that nobody waits for it
		}
		pause(t.ctx, rejoinEvery)
	}
}

// followFromPlace starts from the file's own place, so nothing rests on NATS
// remembering what it has delivered. It returns at the first thing amiss.
func (t *term) followFromPlace() error {
	place, err := t.closeGap()
	if err != nil {
		return err
	}
	t.advance(place.Next, nil)
	consumer, err := t.changes.OrderedConsumer(t.ctx, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: place.Next, InactiveThreshold: 30 * time.Second,
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	arrived := make(chan jetstream.Msg, changesPerCommit)
	consuming, err := consumer.Consume(func(message jetstream.Msg) {
		select {
		case arrived <- message:
		case <-ctx.Done():
		}
	}, jetstream.PullHeartbeat(beatEvery), jetstream.PullMaxMessages(changesPerCommit), jetstream.ConsumeErrHandler(func(jetstream.ConsumeContext, error) { cancel() }))
	if err != nil {
		return err
	}
	defer consuming.Stop()
	for {
		changes, err := t.gather(ctx, arrived, place)
		if err != nil {
			return err
		}
		refused, err := t.Store.Apply(t.ctx, place, changes)
		if err != nil {
			return unapplied{err}
		}
		for number, err := range refused {
			if !errors.Is(err, storage.ErrNotFound) && !errors.Is(err, storage.ErrConflict) {
				t.Log.Error("a change to the records was left out", "number", number, "error", err)
			}
		}
		for _, change := range changes {
			place = place.After(change)
		}
		t.stuck.Store(false)
		t.advance(place.Next, refused)
	}
}

var errGap = errors.New("the stream no longer has the changes that this node lacks")

// gather waits for the change at a place, and takes those that have come behind it.
func (t *term) gather(ctx context.Context, arrived chan jetstream.Msg, from storage.Position) (changes [][]byte, err error) {
	for len(changes) == 0 || len(arrived) > 0 && len(changes) < changesPerCommit {
		select {
		case message := <-arrived:
			if about, err := message.Metadata(); err != nil || about.Sequence.Stream != from.Next+uint64(len(changes)) {
				return nil, errGap
			}
			change, err := t.unpack(ctx, message.Headers(), message.Data())
			if errors.Is(err, jetstream.ErrObjectNotFound) {
				return nil, unapplied{err}
			} else if err != nil {
				return nil, err
			}
			changes = append(changes, change)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return changes, nil
}
