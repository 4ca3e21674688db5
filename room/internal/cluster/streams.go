package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Access says how to reach NATS. All but the URL are optional names of files.
type Access struct {
	URL         string `name:"nats" placeholder:"URL" help:"Join the cluster on the NATS at this URL, or at several with commas"`
	Credentials string `name:"nats-creds" placeholder:"FILE" help:"Credentials for NATS"`
	CA          string `name:"nats-ca" placeholder:"FILE" help:"The authority that signed NATS's certificate"`
	Cert        string `name:"nats-cert" placeholder:"FILE" help:"This node's certificate for NATS"`
	Key         string `name:"nats-key" placeholder:"FILE" help:"That certificate's key"`
}

func (n *Node) connect() (*nats.Conn, error) {
	options := []nats.Option{
		nats.Name("flagrace"), nats.MaxReconnects(-1), nats.ReconnectWait(rejoinEvery), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(2 * time.Second), nats.FlusherTimeout(leaseLife),
		// What is sent while NATS is away must fail, and not turn up after its lease is over.
		nats.ReconnectBufSize(-1),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { n.Log.Warn("NATS reports a fault", "error", err) }),
	}
	if n.NATS.Credentials != "" {
		options = append(options, nats.UserCredentials(n.NATS.Credentials))
	}
	if n.NATS.CA != "" {
		options = append(options, nats.RootCAs(n.NATS.CA))
	}
	if n.NATS.Cert+n.NATS.Key != "" {
		options = append(options, nats.ClientCert(n.NATS.Cert, n.NATS.Key))
	}
	conn, err := nats.Connect(n.NATS.URL, options...)
	if _, malformed := errors.AsType[*url.Error](err); malformed { // its text would repeat a password
		return nil, mistake{errors.New("--nats is not a URL: give one like nats://localhost:4222, or several with commas")}
	}
	if _, away := errors.AsType[*net.OpError](err); err == nil || away || errors.Is(err, io.EOF) || errors.Is(err, nats.ErrNoServers) {
		return conn, err
	}
	return nil, mistake{fmt.Errorf("NATS cannot be used (%w): check --nats, its credentials and its certificates", err)}
}

// Subjects, each of which but the changes' and the founding's is followed by a name.
const (
	journalSubject = "flagrace.journal."
	changesSubject = "flagrace.changes"
	linkSubject    = "flagrace.line."
	probeSubject   = "flagrace.probe."
	surveySubject  = "flagrace.survey."
	eraseSubject   = "flagrace.erase."
	bookSubject    = "flagrace.book."
	matchSubject   = "flagrace.match."
	askSubject     = "flagrace.ask."
	foundSubject   = "flagrace.founding"
)

const leaseBucket = "flagrace_leases"

// streams are all that a cluster keeps in NATS.
type streams struct {
	conn             *nats.Conn
	js               jetstream.JetStream
	journal, changes jetstream.Stream
	leases, metadata jetstream.KeyValue
	// leaseLog is the stream under the leases, which lists their keys in one request.
	leaseLog jetstream.Stream
	objects  jetstream.ObjectStore
}

// Error codes that nats.go has no name for.
const (
	errNotClustered  jetstream.ErrorCode = 10074
	errNeedsMaxBytes jetstream.ErrorCode = 10113
)

// A shape is what a stream is made with that depends on the NATS and its account.
type shape struct {
	replicas int
	// room is the bytes that all streams may take together, or 0 where the account asks for no such limit.
	room int64
}

// share returns a limit in bytes of that many hundredths of the room, or -1 for none.
func (s shape) share(hundredths int64) int64 { return cmp.Or(s.room/100*hundredths, -1) }

// usualRoom is for an account that wants limits on its streams and has none of its own.
const usualRoom = 8 << 30

// accountRoom is the disk that the account may use for one replica of everything.
func accountRoom(ctx context.Context, js jetstream.JetStream, replicas int) int64 {
	account, err := js.AccountInfo(ctx)
	if err != nil {
		return usualRoom
	}
	limits, room := account.Limits, int64(usualRoom)
	if tier, ok := account.Tiers[fmt.Sprint("R", replicas)]; ok {
		limits, replicas = tier.Limits, 1 // a tier counts one replica
	}
	if limits.MaxStore > 0 {
		room = limits.MaxStore / int64(replicas)
	}
	if limits.StoreMaxStreamBytes > 0 {
		room = min(room, 2*limits.StoreMaxStreamBytes) // the largest share is a half
	}
	return room
}

// ensure opens something as the operator has it, or else makes it with three replicas if
// NATS is a cluster, and with a limit in bytes if the account requires one.
func ensure[T any](ctx context.Context, js jetstream.JetStream, failure *error, name string, open func(context.Context, string) (T, error), create func(shape) (T, error)) (opened T) {
	if *failure != nil {
		return opened
	}
	opened, err := open(ctx, name)
	missing := errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrBucketNotFound)
	for tried, next := (shape{}), (shape{replicas: 3}); missing && next != tried; {
		tried = next
		opened, err = create(tried)
		refusal, _ := errors.AsType[*jetstream.APIError](err)
		if refusal != nil && refusal.ErrorCode == errNotClustered {
			next = shape{replicas: 1}
		} else if refusal != nil && refusal.ErrorCode == errNeedsMaxBytes {
			next.room = accountRoom(ctx, js, next.replicas)
		}
	}
	if err != nil {
		*failure = fmt.Errorf("opening %s in NATS, which needs JetStream: %w", name, err)
	}
	return opened
}

func openStreams(ctx context.Context, conn *nats.Conn) (s streams, err error) {
	s.conn = conn
	s.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(2*patience))
	stream := func(config jetstream.StreamConfig, share int64) jetstream.Stream {
		return ensure(ctx, s.js, &err, config.Name, s.js.Stream, func(sh shape) (jetstream.Stream, error) {
			// One that is full must refuse what is new, and not drop what a node may still need.
			if config.Replicas, config.MaxBytes = sh.replicas, sh.share(share); sh.room > 0 {
				config.Discard = jetstream.DiscardNew
			}
			return s.js.CreateStream(ctx, config)
		})
	}
	bucket := func(name string, life time.Duration) jetstream.KeyValue {
		return ensure(ctx, s.js, &err, name, s.js.KeyValue, func(sh shape) (jetstream.KeyValue, error) {
			return s.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, TTL: life, Replicas: sh.replicas, MaxBytes: sh.share(1)})
		})
	}
	s.journal = stream(jetstream.StreamConfig{Name: "flagrace_journal", Subjects: []string{journalSubject + "*"}, AllowRollup: true}, 15)
	s.changes = stream(jetstream.StreamConfig{Name: "flagrace_changes", Subjects: []string{changesSubject}, DenyDelete: true}, 30)
	s.leases, s.metadata = bucket(leaseBucket, leaseLife), bucket("flagrace_charter", 0)
	const objects = "flagrace_objects"
	s.objects = ensure(ctx, s.js, &err, objects, s.js.ObjectStore, func(sh shape) (jetstream.ObjectStore, error) {
		return s.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: objects, Replicas: sh.replicas, MaxBytes: sh.share(50)})
	})
	if err == nil {
		s.leaseLog, err = s.js.Stream(ctx, "KV_"+leaseBucket)
	}
	return s, err
}

// objectHeader names the object that holds a body too large for one message.
const objectHeader = "Flagrace-Object"

// headroom is for headers, which count toward the largest payload.
const headroom = 1024

func (s streams) largestBody() int { return int(s.conn.MaxPayload()) - headroom }

// pack returns a message for a stream, whatever the size of its body.
func (s streams) pack(ctx context.Context, subject string, body []byte) (*nats.Msg, error) {
	message := nats.NewMsg(subject)
	if len(body) <= s.largestBody() {
		message.Data = body
		return message, nil
	}
	name := subject + "." + newID()
	message.Header.Set(objectHeader, name)
	return message, s.putObject(ctx, name, bytes.NewReader(body))
}

func (s streams) putObject(ctx context.Context, name string, body io.Reader) error {
	chunk := uint32(min(s.largestBody(), 128<<10))
	_, err := s.objects.Put(ctx, jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: chunk}}, body)
	return err
}

func (s streams) unpack(ctx context.Context, header nats.Header, body []byte) ([]byte, error) {
	if name := header.Get(objectHeader); name != "" {
		ctx, cancel := context.WithTimeout(ctx, adoptTimeout)
		defer cancel()
		return s.objects.GetBytes(ctx, name)
	}
	return body, nil
}

// names lists what follows a prefix in the subjects that a stream holds.
func names(ctx context.Context, stream jetstream.Stream, prefix string) (names []string, err error) {
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(prefix+">"))
	if err != nil {
		return nil, err
	}
	for subject := range info.State.Subjects {
		names = append(names, subject[len(prefix):])
	}
	return names, nil
}
