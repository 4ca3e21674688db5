package cluster

import (
	"sync"
	"time"
)

// A fresh value is one whose fetching began after it was asked for. Those who ask
// while it is being fetched share the next fetch, so any number of them cost NATS
// one request at a time.
type fresh[T any] struct {
	mu    sync.Mutex
	began time.Time
	value T
	err   error
}

func (f *fresh[T]) get(fetch func() (T, error)) (T, error) {
	asked := time.Now()
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.began.After(asked) {
		f.began = time.Now()
		f.value, f.err = fetch()
	}
	return f.value, f.err
}
