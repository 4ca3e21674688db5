package main

import (
	"context"
	"errors"
	"io"
	"testing"
)

func TestFailureInATaskCancelsTheOthersAndEndsTheWorkWithItsCause(t *testing.T) {
	err := attempt(func() {
		step("reading", func() {
			atOnce(t.Context(), 2, func(ctx context.Context, i int) {
				if i == 1 {
					check(io.EOF)
				}
				<-ctx.Done()
			})
		})
		t.Error("the work went on")
	})
	if !errors.Is(err, io.EOF) || err.Error() != "reading: EOF" {
		t.Errorf("got %v", err)
	}
}

func TestOtherPanicsAreNotTakenForFailures(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "a bug" {
			t.Errorf("recovered %v", cause)
		}
	}()
	_ = attempt(func() { panic("a bug") })
}
