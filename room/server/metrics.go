package server

import (
	"crypto/subtle"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// Metrics are totals. None has a label that could name a room or a player.
type metrics struct {
	requests prometheus.Counter
	handler  http.Handler
}

func (s *server) newMetrics() metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	gauge := func(name, help string, read func() int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "flagrace", Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	counter := func(name, help string, read func() int64) {
		with.NewCounterFunc(prometheus.CounterOpts{Namespace: "flagrace", Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("rooms", "Open rooms.", s.hub.Rooms)
	gauge("connections", "Open sockets, with the server's own bots.", s.connections)
	gauge("bots", "Bots that the server is running.", func() int { return s.quota.Held(quota.Bots) })
	gauge("set_aside", "Rooms, events and jobs that have failed and are not being run.", s.setAside)
	counter("results_saved_total", "Results that reached the data file.", func() int64 { return s.hub.Health().Saved })
	counter("results_unsaved_total", "Results whose saving failed or timed out.", func() int64 { return s.hub.Health().Unsaved })
	for _, status := range statusNames {
		options := prometheus.GaugeOpts{Namespace: "flagrace", Name: "status", Help: "1 for the status that /healthz gives, and 0 for the others.", ConstLabels: prometheus.Labels{"status": status}}
		with.NewGaugeFunc(options, func() float64 { return map[string]float64{status: 1}[s.status()] })
	}
	for _, kind := range supervise.Kinds {
		options := prometheus.CounterOpts{Namespace: "flagrace", Name: "faults_total", Help: "Panics and unreadable records, by the kind of work.", ConstLabels: prometheus.Labels{"kind": string(kind)}}
		with.NewCounterFunc(options, func() float64 { return float64(s.supervisor.Count(kind)) })
	}
	return metrics{
		requests: with.NewCounter(prometheus.CounterOpts{Namespace: "flagrace", Name: "requests_total", Help: "Frames received on sockets."}),
		handler:  s.guardMetrics(promhttp.HandlerFor(registry, promhttp.HandlerOpts{})),
	}
}

func (s *server) connections() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sessions)
}

func (s *server) guardMetrics(metrics http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.MetricsToken != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+s.MetricsToken)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "this needs the header Authorization: Bearer TOKEN, with the operator's token for metrics", http.StatusUnauthorized)
			return
		}
		metrics.ServeHTTP(w, r)
	})
}

// serveMetrics answers on the metrics' own listener, if there is one, until stop is called.
func (s *server) serveMetrics() (stop func()) {
	if s.MetricsListener == nil {
		return func() {}
	}
	routes := http.NewServeMux()
	routes.Handle("/metrics", s.metrics.handler)
	own := &http.Server{Handler: routes, ReadHeaderTimeout: seconds(s.Limits.HandshakeSeconds)}
	s.supervisor.Go(serviceWork("metrics"), func() { _ = own.Serve(s.MetricsListener) })
	return func() { _ = own.Close() }
}
