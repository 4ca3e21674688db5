package main

import "testing"

func TestEveryDescribedRouteIsTimed(t *testing.T) {
	if missing := unprobed(); missing != nil {
		t.Errorf("add probes for %v", missing)
	}
}
