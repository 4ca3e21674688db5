// Package metrics gives the totals of one process to Prometheus. None has a label that could name a room or a player.
package metrics

import (
	"crypto/subtle"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// Handler answers with the metrics. With a token, it needs that as a bearer. requests counts the frames that sockets have received.
func Handler(process *nodes.Nodes, requests func() int64, token string) http.Handler {
	rooms := process.Rooms.Hub()
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	gauge := func(name, help string, read func() int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "flagrace", Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	counter := func(name, help string, read func() int64) {
		with.NewCounterFunc(prometheus.CounterOpts{Namespace: "flagrace", Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("rooms", "Open rooms.", rooms.Rooms)
	gauge("connections", "Open sockets, with the server's own bots.", process.Sockets.Count)
	gauge("bots", "Bots that the server is running.", func() int { return process.Quota.Held(quota.Bots) })
	gauge("set_aside", "Rooms, events and jobs that have failed and are not being run.", func() int { return process.Health().SetAside })
	counter("requests_total", "Frames received on sockets.", requests)
	counter("results_saved_total", "Results that reached the data file.", func() int64 { return rooms.Health().Saved })
	counter("results_unsaved_total", "Results whose saving failed or timed out.", func() int64 { return rooms.Health().Unsaved })
	for _, status := range nodes.Statuses {
		options := prometheus.GaugeOpts{Namespace: "flagrace", Name: "status", Help: "1 for the status that /healthz gives, and 0 for the others.", ConstLabels: prometheus.Labels{"status": status}}
		with.NewGaugeFunc(options, func() float64 { return map[string]float64{status: 1}[process.Health().Status] })
	}
	for _, kind := range supervise.Kinds {
		options := prometheus.CounterOpts{Namespace: "flagrace", Name: "faults_total", Help: "Panics and unreadable records, by the kind of work.", ConstLabels: prometheus.Labels{"kind": string(kind)}}
		with.NewCounterFunc(options, func() float64 { return float64(process.Supervisor.Count(kind)) })
	}
	metrics := promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "this needs the header Authorization: Bearer TOKEN, with the operator's token for metrics", http.StatusUnauthorized)
			return
		}
		metrics.ServeHTTP(w, r)
	})
}
