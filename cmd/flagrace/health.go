package main

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"time"
)

// healthTimeout is under the Dockerfile's, so that the reason gets into Docker's log.
const healthTimeout = 3 * time.Second

// healthCommand stands in for curl in an image that holds no other program.
type healthCommand struct {
	Addr   string      `placeholder:":8080" help:"The host:port that the server listens on; :443 with HTTPS"`
	Scheme schemeFlags `group:"As the server has them:" embed:""`
}

func (c *healthCommand) Run(ctx context.Context, con console) error {
	own, err := dialableAddress(c.Scheme.orUsual(c.Addr))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	scheme := "http://"
	if c.Scheme.isSecure() {
		scheme = "https://"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, scheme+own+"/healthz", nil)
	if err != nil {
		return fmt.Errorf("cannot ask %q: give --addr as host:port or :port", c.Addr)
	}
	// A bare transport follows no redirect, and ignores a container's HTTP_PROXY.
	// The certificate is for the site's name and not for this address, and no secret is sent.
	response, err := (&http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("no server answers at %s (%w): start it, or give its --addr and any --domain or --tls-cert", own, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server at %s answers %s: check --addr and the server's log", own, response.Status)
	}
	var health struct{ Status string }
	if json.NewDecoder(response.Body).Decode(&health) != nil || health.Status == "" {
		return fmt.Errorf("what answers at %s is not Flagrace: give the server's --addr", own)
	}
	_, err = fmt.Fprintln(con.out, health.Status)
	return err
}

// dialableAddress is where this machine reaches a server that was given addr.
func dialableAddress(addr string) (string, error) {
	addr = hostPort(addr)
	host, port, err := net.SplitHostPort(addr)
	if err != nil || port == "" {
		return "", fmt.Errorf("cannot ask %q: give --addr as host:port or :port", addr)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}
