package main

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/cmd/flagrace/internal/https"
	"github.com/flagrace/flagrace/protocol"
)

const testDomain = "race.example.test"

func init() {
	_, _ = os.Setenv("PEBBLE_VA_NOSLEEP", "1"), os.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
}

func unusedPort() int {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

// A pebble is Let's Encrypt's test authority, on loopback. It has a name server of its own, which knows only testDomain.
type pebble struct {
	*httptest.Server
	roots *x509.CertPool
	// trust has the certificate of the authority's own address.
	trust string
}

func startPebble(t *testing.T, httpPort, tlsPort int, validSeconds uint64) pebble {
	skipIfShort(t)
	names := &dns.Server{Listener: must(net.Listen("tcp", "127.0.0.1:0")), Handler: dns.HandlerFunc(func(w dns.ResponseWriter, asked *dns.Msg) {
		answer := new(dns.Msg).SetReply(asked)
		if q := asked.Question[0]; q.Name == testDomain+"." && q.Qtype == dns.TypeA {
			answer.Answer = []dns.RR{must(dns.NewRR(q.Name + " A 127.0.0.1"))}
		}
		_ = w.WriteMsg(answer)
	})}
	go func() { _ = names.ActivateAndServe() }()
	t.Cleanup(func() { _ = names.Listener.Close() })
	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: validSeconds}})
	front := wfe.New(quiet, memory, va.New(quiet, httpPort, tlsPort, false, names.Listener.Addr().String(), memory), issuer, []string{"pebble.test"}, false, false, 0, 0)
	p := pebble{httptest.NewTLSServer(front.Handler()), x509.NewCertPool(), filepath.Join(t.TempDir(), "trust.pem")}
	t.Cleanup(p.Close)
	p.roots.AddCert(issuer.GetRootCert(0).Cert)
	must(0, os.WriteFile(p.trust, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.Certificate().Raw}), 0o600))
	return p
}

func (p pebble) serve(t *testing.T, domain, dir string, httpPort, tlsPort int) *exec.Cmd {
	return process(t, []string{"SSL_CERT_FILE=" + p.trust},
		"--domain", domain, "--acme-directory", p.URL+wfe.DirectoryPath, "--data", dir, "--addr", loopback(tlsPort), "--http-addr", loopback(httpPort))
}

// browserOf trusts these roots alone, and finds every name on loopback.
func browserOf(roots *x509.CertPool) *http.Client {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		_, port, _ := net.SplitHostPort(address)
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}
	return &http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots}}}
}

// servedAt returns where an address ends up, and the certificate there.
func servedAt(browser *http.Client, address string) (string, *x509.Certificate) {
	response, err := browser.Get(address)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	return response.Request.URL.String(), response.TLS.PeerCertificates[0]
}

func TestADomainGetsItsCertificateRenewsItAndKeepsIt(t *testing.T) {
	t.Parallel()
	httpPort, tlsPort, dir := unusedPort(), unusedPort(), shortTempDir(t)
	authority := startPebble(t, httpPort, tlsPort, 55) // which is soon due, and outlasts the test once it is renewed
	n := &node{t: t, dir: dir, cmd: authority.serve(t, "https://Race.Example.test/", dir, httpPort, tlsPort)}
	site, browser := awaitAddress(t, n.cmd), browserOf(authority.roots)
	if site != "https://"+testDomain+":"+strconv.Itoa(tlsPort) {
		t.Fatalf("it says to open %s", site)
	}
	reached, first := servedAt(browser, "http://other.example.test:"+strconv.Itoa(httpPort)+"/r/BCDFGH?a=b")
	if reached != site+"/r/BCDFGH?a=b" {
		t.Errorf("plain HTTP led to %s", reached)
	}
	if link := n.command("admin"); !strings.Contains(link, site+"/admin#") {
		t.Errorf("the admin's link is %s", link)
	}
	if said, err := output(t, "health --domain "+testDomain+" --addr "+loopback(tlsPort)); said != "ok\n" {
		t.Errorf("health says %q: %v", said, err)
	}
	c := must(client.Dial(t.Context(), site, client.Options{HTTPClient: browser}))
	defer func() { _ = c.Close() }()
	must(c.Solo(t.Context(), protocol.Settings{Game: "mines"}))

	eventually(t, "the certificate is renewed", func() bool {
		_, now := servedAt(browser, site)
		return now.NotAfter.After(first.NotAfter)
	})
	must(c.Hint(t.Context()))

	n.terminate()
	authority.Close()
	awaitAddress(t, authority.serve(t, testDomain, dir, httpPort, tlsPort))
	if _, kept := servedAt(browser, site); !kept.NotAfter.After(first.NotAfter) {
		t.Error("after a restart it serves the first certificate")
	}
}

func TestAMissingCertificateIsExplained(t *testing.T) {
	t.Parallel()
	plain, secured := httptest.NewServer(http.NotFoundHandler()), httptest.NewTLSServer(http.NotFoundHandler())
	t.Cleanup(plain.Close)
	t.Cleanup(secured.Close)
	portOf := func(s *httptest.Server) int { return s.Listener.Addr().(*net.TCPAddr).Port }
	// The near end of a connection holds a port on which nothing can listen meanwhile.
	holder := must(net.Dial("tcp", plain.Listener.Addr().String()))
	t.Cleanup(func() { _ = holder.Close() })
	closed := holder.LocalAddr().(*net.TCPAddr).Port
	for _, c := range []struct {
		says, domain      string
		httpPort, tlsPort int
	}{
		{"has no address", "unknown.example.test", closed, closed},
		{"are closed", testDomain, closed, closed},
		{"points elsewhere", testDomain, portOf(plain), portOf(secured)},
	} {
		t.Run(c.says, func(t *testing.T) {
			t.Parallel()
			server := startPebble(t, c.httpPort, c.tlsPort, 0).serve(t, c.domain, t.TempDir(), 0, 0)
			lines := bufio.NewScanner(must(server.StderrPipe()))
			must(0, server.Start())
			defer func() { _, _ = server.Process.Kill(), server.Wait() }()
			for lines.Scan() && !strings.Contains(lines.Text(), "level=ERROR") {
				t.Log(lines.Text())
			}
			if !strings.Contains(lines.Text(), c.domain) || !strings.Contains(lines.Text(), c.says) {
				t.Errorf("it says: %s", lines.Text())
			}
		})
	}
}

func TestACertificateOfOnesOwnIsServedAndTakenUpAgain(t *testing.T) {
	t.Parallel()
	file, roots := filepath.Join(t.TempDir(), "both.pem"), x509.NewCertPool()
	issue := func() *x509.Certificate {
		key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
		template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
		made := must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key))))
		roots.AddCert(made)
		both := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: made.Raw})
		must(0, os.WriteFile(file, append(both, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})...), 0o600))
		return made
	}
	first := issue()
	n := startNode(t, t.TempDir(), "--tls-cert", file, "--tls-key", file, "--http-addr", "127.0.0.1:0")
	if _, served := servedAt(browserOf(roots), n.address); !served.Equal(first) {
		t.Error("another certificate is served")
	}
	second := issue()
	eventually(t, "the new file is served", func() bool {
		_, served := servedAt(browserOf(roots), n.address)
		return served.Equal(second)
	})
}

func TestWrongFlagsForHTTPSAreRefused(t *testing.T) {
	for flags, says := range map[string]string{
		"--domain example.org:8443": "no port", "--domain *.example.org": "wildcard", "--domain 192.0.2.1": "give a name",
		"--tls-cert a.pem": "go together", "--tls-cert a.pem --tls-key b.pem": "a.pem", "--backup-every -1h": "like 24h", "--backup-keep 0": "from 1",
	} {
		if _, err := output(t, "serve --addr 127.0.0.1:0 --http-addr 127.0.0.1:0 --acme-directory https://127.0.0.1:1 --data "+t.TempDir()+" "+flags); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gave %v", flags, err)
		}
	}
	if names, err := https.Domains([]string{"Bücher.example."}); err != nil || names[0] != "xn--bcher-kva.example" {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestOneOpenPortIsEnoughForACertificate(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(other.Close)
	httpPort := unusedPort()
	authority := startPebble(t, httpPort, other.Listener.Addr().(*net.TCPAddr).Port, 0)
	site := awaitAddress(t, authority.serve(t, testDomain, t.TempDir(), httpPort, 0))
	if _, served := servedAt(browserOf(authority.roots), site); served.VerifyHostname(testDomain) != nil {
		t.Errorf("the certificate is for %v", served.DNSNames)
	}
}
