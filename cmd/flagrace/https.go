package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"golang.org/x/net/netutil"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/https"
)

// schemeFlags are those from which it follows whether a server speaks HTTPS.
type schemeFlags struct {
	Domain  list   `placeholder:"NAMES" help:"Serve HTTPS for these names, with commas, and get their certificates"`
	TLSCert string `name:"tls-cert" placeholder:"FILE" help:"Serve HTTPS with this certificate of your own"`
}

func (f schemeFlags) isSecure() bool { return len(f.Domain) > 0 || f.TLSCert != "" }

// orUsual returns the address that has been given, or else the scheme's usual one.
func (f schemeFlags) orUsual(addr string) string {
	if f.isSecure() {
		return cmp.Or(addr, ":443")
	}
	return cmp.Or(addr, ":8080")
}

type httpsFlags struct {
	schemeFlags
	TLSKey        string `name:"tls-key" placeholder:"FILE" help:"The key of --tls-cert"`
	ACMEDirectory string `name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" help:"The authority that --domain asks, whose terms you accept"`
	HTTPAddr      string `name:"http-addr" default:":80" help:"With HTTPS, the host:port that redirects to it"`
}

func (f *httpsFlags) check() (err error) {
	if (f.TLSCert == "") != (f.TLSKey == "") {
		return errors.New("--tls-cert and --tls-key go together")
	}
	f.Domain, err = https.Domains(f.Domain)
	return err
}

// A front is how the server meets browsers.
type front struct {
	// site is the address to open.
	site string
	// tls is nil for plain HTTP, and manager unless an authority gives the certificate.
	tls     *tls.Config
	manager *https.Manager
	plain   *http.Server
}

// open starts the redirect, for a server that listens on an address. Its front must be closed.
func (f *httpsFlags) open(ctx context.Context, addr *net.TCPAddr, data string, log *slog.Logger) (fr front, err error) {
	var bound string
	if !addr.IP.IsUnspecified() {
		bound = addr.IP.String()
	}
	host := cmp.Or(bound, "localhost")
	if !f.isSecure() {
		return front{site: "http://" + net.JoinHostPort(host, strconv.Itoa(addr.Port))}, nil
	}
	var named []string
	if f.TLSCert != "" {
		if fr.tls, named, err = https.FromFiles(f.TLSCert, f.TLSKey, log); err != nil {
			return fr, err
		}
	}
	if bound != "" { // which the operator has chosen, and a name may not lead to
		named = nil
	}
	fr.site = https.Address(slices.Concat(f.Domain, named, []string{host})[0], addr.Port)
	plain, err := listen(ctx, f.HTTPAddr, "--http-addr")
	if err != nil && fr.tls != nil { // nothing depends on it
		log.Warn("plain HTTP is not redirected", "cause", err)
		return fr, nil
	} else if err != nil {
		return fr, err
	}
	handler := https.Redirect(f.Domain, addr.Port)
	if fr.tls == nil {
		fr.manager = https.NewManager(https.Authority{
			Directory: f.ACMEDirectory, Domains: f.Domain, Storage: filepath.Join(data, "certificates"),
			Host: bound, HTTPPort: plain.Addr().(*net.TCPAddr).Port, TLSPort: addr.Port, Log: log,
		})
		fr.tls, handler = fr.manager.TLS(), fr.manager.Answering(handler)
	}
	const patience = 5 * time.Second
	fr.plain = &http.Server{Handler: handler, ReadTimeout: patience, WriteTimeout: patience, MaxHeaderBytes: 16 << 10}
	fr.plain.SetKeepAlivesEnabled(false)
	go func() { _ = fr.plain.Serve(netutil.LimitListener(plain, mostRedirected)) }()
	return fr, nil
}

// mostRedirected is how many connections the redirect has at a time. They come out of the files that the server keeps in reserve.
const mostRedirected = 24

// whenOpen calls a function once browsers can connect, which may take a certificate. It does not wait for that.
func (fr front) whenOpen(ctx context.Context, log *slog.Logger, call func()) {
	if fr.manager == nil {
		call()
		return
	}
	if err := fr.manager.Start(ctx); err != nil {
		log.Error("no certificate can be asked for", "error", err)
	}
	log.Info("the site opens once it has its certificate", "site", fr.site)
	go func() {
		select {
		case <-fr.manager.Ready:
			call()
		case <-ctx.Done():
		}
	}()
}

func (fr front) close() {
	if fr.plain != nil {
		_ = fr.plain.Close()
	}
	if fr.manager != nil {
		fr.manager.Close()
	}
}
