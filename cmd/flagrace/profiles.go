package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"
)

// serveProfiles listens on loopback whatever --addr says: a profile can hold players' tokens.
func serveProfiles(ctx context.Context, port int) (stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another port with --pprof-port", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	profiles := &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = profiles.Serve(listener) }()
	return func() { _ = profiles.Close() }, nil
}
