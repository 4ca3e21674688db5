package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestHealthExitsWithZeroOnlyWhileTheServerRuns(t *testing.T) {
	address, kill := startServer(t, t.TempDir())
	addr := strings.TrimPrefix(address, "http://")
	env := []string{"FLAGRACE_ADDR=" + addr}
	if got, err := process(t, env, "health").CombinedOutput(); err != nil || string(got) != "ok\n" {
		t.Errorf("the variable gave %q, %v", got, err)
	}
	if got, err := process(t, []string{"FLAGRACE_ADDR=overridden"}, "health", "--addr", addr).CombinedOutput(); err != nil || string(got) != "ok\n" {
		t.Errorf("the flag gave %q, %v", got, err)
	}
	kill()
	if got, err := process(t, env, "health").CombinedOutput(); err == nil || !strings.Contains(string(got), "no server answers") {
		t.Errorf("a stopped server gave %q, %v", got, err)
	}
}

func TestHealthPrintsAnyStatusThatComesWith200(t *testing.T) {
	for _, c := range []struct {
		code                   int
		body, printed, refusal string
	}{
		{200, `{"status":"not_saving"}`, "not_saving\n", ""},
		{200, `{"status":"no_nats"}`, "no_nats\n", ""},
		{503, `{"status":"ok"}`, "", "answers 503"},
		{200, `<html>`, "", "is not Flagrace"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.code)
			_, _ = io.WriteString(w, c.body)
		}))
		got, err := output(t, "health --addr "+server.Listener.Addr().String())
		server.Close()
		if got != c.printed || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%d %s: got %q, %v", c.code, c.body, got, err)
		}
	}
}

func TestHealthReadsAnAddressAsServeDoes(t *testing.T) {
	for addr, want := range map[string]string{
		"81": "127.0.0.1:81", ":81": "127.0.0.1:81", "0.0.0.0:81": "127.0.0.1:81", "[::]:81": "127.0.0.1:81",
		"[::1]:81": "[::1]:81", "localhost:81": "localhost:81", "localhost": "", "localhost:": "",
	} {
		if got, err := dialableAddress(addr); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", addr, got, err, want)
		}
	}
}
