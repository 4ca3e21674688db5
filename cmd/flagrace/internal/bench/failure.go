package main

import (
	"context"
	"fmt"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// A failure ends a scenario, as t.Fatal ends a test: no step is of use once an earlier one has gone wrong.
// It is a panic that [attempt] turns back into an error, so a goroutine that may fail must run under attempt.
type failure struct{ err error }

// check fails if there is an error.
func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// must returns a call's value, or fails with its error.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func failf(format string, args ...any) { check(fmt.Errorf(format, args...)) }

// attempt returns the error with which some work has failed. Any other panic goes on.
func attempt(work func()) (err error) {
	defer func() {
		cause := recover()
		if failed, ok := cause.(failure); ok {
			err = failed.err
		} else if cause != nil {
			panic(cause)
		}
	}()
	work()
	return nil
}

// step puts a name before the error with which some work fails.
func step(name string, work func()) {
	if err := attempt(work); err != nil {
		failf("%s: %w", name, err)
	}
}

// inParallel does tasks 0 to count-1, at most limit at a time. The first failure cancels the others, and is passed on.
func inParallel(ctx context.Context, count, limit int, task func(ctx context.Context, i int)) {
	check(load.InParallel(ctx, count, limit, func(ctx context.Context, i int) error {
		return attempt(func() { task(ctx, i) })
	}))
}

// atOnce does all its tasks at the same time.
func atOnce(ctx context.Context, count int, task func(ctx context.Context, i int)) {
	inParallel(ctx, count, count, task)
}
