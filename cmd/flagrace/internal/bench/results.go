package main

import (
	"context"
	"regexp"
	"strconv"
)

var resultsLine = regexp.MustCompile(`BenchmarkResults/(\w+).*\s([\d.]+) apart/s\s+([\d.]+) shared/s`)

// results runs storage's own benchmark, since only that package can write without its writer.
func (b *bench) results(ctx context.Context) {
	out := output(ctx, b.root, "go", "test", "./storage", "-run", "^$", "-bench", "^BenchmarkResults$", "-benchtime", (b.window / 2).String())
	for _, match := range resultsLine.FindAllStringSubmatch(out, -1) {
		apart, shared := must(strconv.ParseFloat(match[2], 64)), must(strconv.ParseFloat(match[3], 64))
		b.compare("Results from 64 rooms, "+match[1], "a second", figure{value: shared}, "one Update each", figure{value: apart}, atLeast(5))
	}
	if len(b.rows) == 0 {
		failf("the benchmark printed no rates:\n%s", out)
	}
}
