package main

import (
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// startUnit starts the command as docs/flagrace.service does, but on a free port. It also returns the port that the unit would have had.
func startUnit(t *testing.T) (n *node, unitPort string) {
	state := shortTempDir(t)
	var args, env []string
	for line := range strings.Lines(strings.ReplaceAll(string(must(os.ReadFile("../../docs/flagrace.service"))), "%S", state)) {
		switch key, value, _ := strings.Cut(line, "="); key {
		case "ExecStart":
			args = strings.Fields(value)[1:]
		case "Environment":
			env = append(env, strings.Fields(value)...)
		}
	}
	variables := map[string]string{}
	for _, assignment := range env {
		name, value, _ := strings.Cut(assignment, "=")
		variables[name] = value
	}
	host, unitPort, err := net.SplitHostPort(schemeFlags{}.orUsual(variables["FLAGRACE_ADDR"]))
	must(0, err)
	cmd := process(t, nil, append(args, "--addr", net.JoinHostPort(host, "0"))...)
	cmd.Env = append([]string{asCommand + "=1"}, env...)
	port := must(url.Parse(awaitAddress(t, cmd))).Port()
	return &node{t: t, address: "http://127.0.0.1:" + port, dir: variables["FLAGRACE_DATA"], cmd: cmd}, unitPort
}

func TestShippedUnitBehindShippedNginxBarsOneAddressAlone(t *testing.T) {
	t.Parallel()
	n, unitPort := startUnit(t)
	public := startNginx(t, func(listen string) map[string]string {
		site := adapt(t, string(must(os.ReadFile("../../docs/nginx.conf"))), map[string]string{"listen 80;": "listen " + listen + ";", "http://127.0.0.1:" + unitPort + "/": n.address + "/"})
		// A loopback address is never barred. So nginx itself is told to take a connection as one from the address in a header.
		system := adapt(t, nginxMain, map[string]string{"http {": "http { set_real_ip_from 127.0.0.1; real_ip_header X-Test-Address;"})
		return map[string]string{"nginx.conf": system, "flagrace.conf": site}
	})
	dial := func(header http.Header) (*client.Client, error) {
		c, err := client.Dial(t.Context(), public+"/games", client.Options{HTTPClient: &http.Client{Transport: visitor{header: header}}})
		if err == nil {
			t.Cleanup(func() { _ = c.Close() })
		}
		return c, err
	}
	isBarred := func(header http.Header) bool {
		_, err := dial(header)
		refusal, refused := errors.AsType[*protocol.Error](err)
		if err != nil && (!refused || refusal.Reason != "address") {
			t.Fatal(err)
		}
		return refused
	}
	const eves, adas = "203.0.113.9", "198.51.100.7"
	eve := must(dial(http.Header{"X-Test-Address": {eves}}))

	_, key, _ := strings.Cut(strings.TrimSpace(n.command("admin")), "/admin#")
	token := post[struct{ Token string }](n, "", "/api/admin/sign-in", `{"key":"`+key+`"}`).Token
	post[any](n, token, "/api/admin/acts", `{"kind":"ban","target":"`+eve.Player()+`","hours":1}`)
	if _, err := client.Await[*protocol.Room](t.Context(), eve); err == nil {
		t.Fatal("the banned player's socket stays open")
	}

	if !isBarred(http.Header{"X-Test-Address": {eves}}) {
		t.Error("a new player gets in from the barred address")
	}
	if !isBarred(http.Header{"X-Test-Address": {eves}, "X-Forwarded-For": {adas}}) {
		t.Error("a new player gets in from the barred address by naming another")
	}
	if isBarred(http.Header{"X-Test-Address": {adas}}) {
		t.Error("a newcomer from another address is kept out")
	}
}
