package server

import (
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are totals. None has a label that could name a room or a player.
type metrics struct {
	requests prometheus.Counter
	handler  fiber.Handler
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
	gauge("bots", "Bots that the server is running.", s.hub.Bots)
	counter("results_saved_total", "Results that reached the data file.", func() int64 { return s.hub.Health().Saved })
	counter("results_unsaved_total", "Results whose saving failed or timed out.", func() int64 { return s.hub.Health().Unsaved })
	return metrics{
		requests: with.NewCounter(prometheus.CounterOpts{Namespace: "flagrace", Name: "requests_total", Help: "Frames received on sockets."}),
		handler:  adaptor.HTTPHandler(promhttp.HandlerFor(registry, promhttp.HandlerOpts{})),
	}
}

func (s *server) connections() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sessions)
}
