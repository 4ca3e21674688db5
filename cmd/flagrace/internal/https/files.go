package https

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"
)

// rereadEvery is how soon a renewed file is served.
const rereadEvery = 5 * time.Second

// FromFiles serves a certificate of the operator's own, and takes up a new one without a restart. It also returns the names that it is for, less wildcards.
func FromFiles(certFile, keyFile string, log *slog.Logger) (*tls.Config, []string, error) {
	first, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, nil, fmt.Errorf("the certificate cannot be used (%w): give its chain with --tls-cert and its key with --tls-key, both as PEM", err)
	}
	var mu sync.Mutex
	current, readAt, failing := &first, time.Now(), false
	latest := func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(readAt) < rereadEvery {
			return current, nil
		}
		next, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err == nil {
			current = &next
		} else if !failing {
			log.Warn("the certificate's files cannot be used now, so the last good one is still served", "error", err)
		}
		readAt, failing = time.Now(), err != nil
		return current, nil
	}
	names := slices.DeleteFunc(slices.Clone(first.Leaf.DNSNames), func(name string) bool { return strings.Contains(name, "*") })
	return &tls.Config{GetCertificate: latest, NextProtos: []string{"http/1.1"}, MinVersion: tls.VersionTLS12}, names, nil
}
