package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// tls compares Flagrace under TLS with itself without.
func (b *bench) tls(ctx context.Context) {
	flags := trustedCertificate(b.newDirectory())
	secured := server{"flagrace-tls", load.Flagrace{}, func(b *bench, ctx context.Context, data string) []*process {
		return []*process{b.startNode(ctx, data, flags...)}
	}}
	for _, t := range []trial{
		{name: "tls-solo", plan: load.Plan{Rooms: b.sized(1000), Racers: 1, Solo: true, Rate: movesASecond}},
		{name: "tls-rooms", plan: races(b.sized(50))},
	} {
		with, without := b.measure(ctx, secured, t), b.measure(ctx, flagrace, t)
		b.compare(fmt.Sprintf("CPU a move under TLS, %d rooms of %d", t.plan.Rooms, t.plan.Racers), "µs", with.cpuPerMove(), "without", without.cpuPerMove(), atMost(1.25))
	}
	t := trial{name: "tls-memory", plan: b.seated(10_000)}
	measure := fmt.Sprintf("Memory a connection under TLS, %d seated", t.plan.Sockets())
	b.compare(measure, "kB", b.measure(ctx, secured, t).kilobytesEach(), "without", b.measure(ctx, flagrace, t).kilobytesEach(), target{})
}

// trustedCertificate makes one for loopback, has this process trust it, and returns the flags that serve it.
func trustedCertificate(dir string) []string {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(24 * time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	file := filepath.Join(dir, "loopback.pem")
	both := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key))})
	both = append(both, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})...)
	check(os.WriteFile(file, both, 0o600))
	const variable = "SSL_CERT_FILE"
	usual := os.Getenv(variable)
	check(os.Setenv(variable, file))
	must(x509.SystemCertPool()) // which is read once
	check(os.Setenv(variable, usual))
	return []string{"--tls-cert", file, "--tls-key", file, "--http-addr", "127.0.0.1:0"}
}
