package https

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// rereadEvery is how soon a renewed file is served.
const rereadEvery = 5 * time.Second

// FromFiles serves a certificate of the operator's own, and takes up a new one without a restart.
func FromFiles(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	first, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("the certificate cannot be used (%w): give its chain with --tls-cert and its key with --tls-key, both as PEM", err)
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
	return &tls.Config{GetCertificate: latest, NextProtos: []string{"http/1.1"}, MinVersion: tls.VersionTLS12}, nil
}
