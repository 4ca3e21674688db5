package main

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
)

var resultsLine = regexp.MustCompile(`BenchmarkResults/(\w+).*\s([\d.]+) apart/s\s+([\d.]+) shared/s`)

// results runs storage's own benchmark, since only that package can write without its writer.
func (b *bench) results(ctx context.Context) (rows []row, err error) {
	out, err := output(ctx, b.root, "go", "test", "./storage", "-run", "^$", "-bench", "^BenchmarkResults$", "-benchtime", (b.window / 2).String())
	if err != nil {
		return nil, err
	}
	for _, match := range resultsLine.FindAllStringSubmatch(out, -1) {
		apart, _ := strconv.ParseFloat(match[2], 64) // the pattern has checked both
		shared, _ := strconv.ParseFloat(match[3], 64)
		rows = append(rows, row{"Results from 64 rooms, " + match[1], "a second", figure{value: shared}, "one Update each", figure{value: apart}, atLeast(5)})
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("the benchmark printed no rates:\n%s", out)
	}
	return rows, nil
}
