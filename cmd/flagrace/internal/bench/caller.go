package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// A caller makes HTTP requests of one server, from one loopback address.
type caller struct {
	http *http.Client
	// address is the server's, and token is empty for a stranger.
	address, token string
}

// callerAt returns the caller who has the nth address of a range, counting from 0.
func callerAt(sources netip.Prefix, n int, address string) caller {
	own := sources.Addr().As4()
	binary.BigEndian.PutUint32(own[:], binary.BigEndian.Uint32(own[:])+uint32(n)+1)
	return caller{http: load.ClientFrom(netip.PrefixFrom(netip.AddrFrom4(own), 32)), address: address}
}

// A refusal is an answer with a status of 400 or more.
type refusal struct {
	error
	status int
	// retryAfter is 0 unless the server says to come back later.
	retryAfter time.Duration
}

// call makes a request once, and copies its answer.
func (c caller) call(ctx context.Context, method, path string, body []byte, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, method, c.address+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if bytes.HasPrefix(body, []byte("{")) {
		request.Header.Set("Content-Type", "application/json")
	}
	if to == io.Discard {
		request.Header.Set("Prefer", "return=minimal")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode < http.StatusBadRequest {
		_, err = io.Copy(to, response.Body)
		return err
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	why, _ := io.ReadAll(response.Body) // the status is enough without it
	return refusal{fmt.Errorf("%s answered %s: %.200s", path, response.Status, why), response.StatusCode, time.Duration(seconds) * time.Second}
}

// try makes a request once. If the server says to come back later, it returns how much later. It fails on any other error.
func (c caller) try(ctx context.Context, method, path string, body []byte, to io.Writer) time.Duration {
	err := c.call(ctx, method, path, body, to)
	if refused, ok := errors.AsType[refusal](err); ok && refused.retryAfter > 0 {
		return refused.retryAfter
	}
	check(err)
	return 0
}

// fetch is a stranger's GET, from whichever address the system chooses.
func fetch(ctx context.Context, address, path string, to io.Writer) error {
	return caller{http: http.DefaultClient, address: address}.call(ctx, http.MethodGet, path, nil, to)
}
