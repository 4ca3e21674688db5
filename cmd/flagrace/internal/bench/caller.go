package main

import (
	"bytes"
	"context"
	"encoding/binary"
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

// call makes a request once, and copies its answer. If the server says to come back later, it returns how much later.
// Any other refusal is an error.
func (c caller) call(ctx context.Context, method, path string, body []byte, to io.Writer) (retryAfter time.Duration, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.address+path, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if to == io.Discard {
		request.Header.Set("Prefer", "return=minimal")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode < http.StatusBadRequest {
		_, err = io.Copy(to, response.Body)
		return 0, err
	}
	if seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")); seconds > 0 {
		return time.Duration(seconds) * time.Second, nil
	}
	why, _ := io.ReadAll(response.Body) // the status is enough without it
	return 0, fmt.Errorf("%s answered %s: %.200s", path, response.Status, why)
}
