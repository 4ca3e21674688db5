// Package https gets the server its certificate, from an authority or from files, and sends plain HTTP on to HTTPS.
package https

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"
)

// An Authority is where the certificates of some names come from, by ACME.
type Authority struct {
	// Directory is its URL.
	Directory string
	Domains   []string
	// Storage is the directory in which the account and the certificates are kept.
	Storage string
	// The authority checks a name on one of these two ports, which must be served before [Manager.Start].
	HTTPPort, TLSPort int
	// Host is the address of those ports, or "" for all.
	Host string
	Log  *slog.Logger
}

// A Manager gets certificates, and renews them.
type Manager struct {
	// Ready is closed once the first name has its certificate.
	Ready chan struct{}

	Authority
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// checkEvery is short so that an authority of one's own may issue for minutes. A check only looks at the time.
const checkEvery = 10 * time.Second

// NewManager contacts nobody yet. It must be closed.
func NewManager(a Authority) *Manager {
	m, quiet := &Manager{Authority: a, Ready: make(chan struct{})}, zap.NewNop()
	ready := sync.OnceFunc(func() { close(m.Ready) })
	m.cache = certmagic.NewCache(certmagic.CacheOptions{
		Logger: quiet, RenewCheckInterval: checkEvery,
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return m.magic, nil },
	})
	m.magic = certmagic.New(m.cache, certmagic.Config{
		Logger: quiet, Storage: &certmagic.FileStorage{Path: a.Storage}, OCSP: certmagic.OCSPConfig{DisableStapling: true}, DefaultServerName: a.Domains[0],
		OnEvent: func(ctx context.Context, event string, data map[string]any) error {
			switch failure, _ := data["error"].(error); {
			case event == "cached_managed_cert" && len(m.cache.AllMatchingCertificates(a.Domains[0])) > 0:
				ready()
			case event == "cert_obtained":
				a.Log.Info("a certificate has been issued", "name", data["identifier"], "renewal", data["renewal"])
			case event == "cert_failed" && ctx.Err() == nil:
				a.Log.Error(fmt.Sprintf("there is no new certificate for %v yet, because %s", data["identifier"], cause(failure)), "answer", failure)
			}
			return nil
		},
	})
	// The check on the plain port comes last, since its failure tells a closed port from another server, and the other's may not.
	overTLS := certmagic.ACMEIssuer{CA: a.Directory, Agreed: true, ListenHost: a.Host, AltHTTPPort: a.HTTPPort, AltTLSALPNPort: a.TLSPort, Logger: quiet}
	overHTTP := overTLS
	overTLS.DisableHTTPChallenge, overHTTP.DisableTLSALPNChallenge = true, true
	m.issuer = certmagic.NewACMEIssuer(m.magic, overHTTP)
	m.magic.Issuers = []certmagic.Issuer{certmagic.NewACMEIssuer(m.magic, overTLS), m.issuer}
	return m
}

// Start loads the certificates that are stored, and asks for the others. What fails is logged, and tried again at growing intervals.
func (m *Manager) Start(ctx context.Context) error { return m.magic.ManageAsync(ctx, m.Domains) }

// Close ends the renewing.
func (m *Manager) Close() { m.cache.Stop() }

// TLS also answers the authority's check.
func (m *Manager) TLS() *tls.Config {
	return &tls.Config{GetCertificate: m.magic.GetCertificate, NextProtos: []string{"http/1.1", acmez.ACMETLS1Protocol}, MinVersion: tls.VersionTLS12}
}

// Answering returns a handler that answers the authority's check, and leaves all else to another.
func (m *Manager) Answering(other http.Handler) http.Handler {
	return m.issuer.HTTPChallengeHandler(other)
}

// cause ends a sentence with why there is no certificate, and what to do.
func cause(err error) string {
	problem, answered := errors.AsType[acme.Problem](err)
	if !answered {
		return "the authority could not be asked: check that this machine can reach the internet, and that the name is a public one"
	}
	kind := strings.TrimPrefix(problem.Type, acme.ProblemTypeNamespace)
	if strings.Contains(problem.Detail, "not resolve") { // which not every authority gives a kind of its own
		kind = "dns"
	}
	switch kind {
	case "dns":
		return "the name has no address: give it an A or AAAA record with this machine's public address"
	case "connection":
		return "ports 80 and 443 are closed at the name's address: open them in the firewall or the router, and check that the address is this machine's"
	case "unauthorized", "incorrectResponse", "tls":
		return "the name points elsewhere: another server answers at its address, so change its A and AAAA records or the router's forwarding"
	case "rateLimited":
		return "the authority has been asked too often: leave Flagrace running, and it will try again"
	}
	return "the authority has refused it: " + problem.Detail
}
