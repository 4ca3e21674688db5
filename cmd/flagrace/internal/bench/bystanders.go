package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// ordersVariable holds orders as JSON, and makes the harness be bystanders.
const ordersVariable = "FLAGRACE_BENCH_BYSTANDERS"

// bystanders are a crowd, the abusers, or those who have a job done. They have a process of their own, so
// that their work is not in the queue of the racers who are being timed.
type bystanders struct {
	cmd     *exec.Cmd
	asks    io.Writer
	answers *json.Decoder
}

type orders struct {
	Server, Address, Code string
	// Crowd is how many watch the room. With none and no job, the bystanders are the abusers.
	Crowd int
	Job   *job
	// Other is a room to which the crowd moves and from which it comes back, again and again.
	Other string
}

// tidings count what bystanders have done: in all, and as a rate since they were last asked.
type tidings struct {
	Total     map[string]int64
	PerSecond map[string]float64
	Errors    map[string]int
}

const framesHeard = "frames"

// startBystanders nices a crowd and a job, since they stand for other people's machines. Abusers are not niced, which would tame them.
func startBystanders(ctx context.Context, o orders) *bystanders {
	self := must(os.Executable())
	cmd := exec.CommandContext(ctx, self)
	if o.Crowd > 0 || o.Job != nil {
		cmd = exec.CommandContext(ctx, "nice", "-n", "19", self)
	}
	cmd.Env, cmd.Stderr = append(os.Environ(), ordersVariable+"="+string(must(json.Marshal(o)))), os.Stderr
	b := &bystanders{cmd, must(cmd.StdinPipe()), json.NewDecoder(must(cmd.StdoutPipe()))}
	check(cmd.Start())
	return b
}

func (b *bystanders) ask() (t tidings) {
	step("the bystanders have stopped", func() {
		must(fmt.Fprintln(b.asks))
		check(b.answers.Decode(&t))
	})
	return t
}

func (b *bystanders) stop() {
	_ = b.cmd.Process.Kill() // they may have ended already
	_ = b.cmd.Wait()
}

// runBystanders is the other process. It answers each line of its input with tidings.
func runBystanders(ctx context.Context, text string) {
	var o orders
	check(json.Unmarshal([]byte(text), &o))
	gather := gatherCrowd
	switch {
	case o.Job != nil:
		gather = gatherJob
	case o.Other != "":
		gather = gatherViewers
	case o.Crowd == 0:
		gather = gatherAbusers
	}
	tell := gather(ctx, o)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		check(json.NewEncoder(os.Stdout).Encode(tell()))
	}
}

func gatherCrowd(ctx context.Context, o orders) func() tidings {
	plan := load.Plan{Addresses: []string{o.Address}, Sources: bystandersFrom, Rooms: 1, Spectators: o.Crowd, Code: o.Code}
	for _, s := range []server{floor, peer} {
		if s.name == o.Server {
			plan.Target = s.target
		}
	}
	crowd := must(load.Open(ctx, plan))
	crowd.Race()
	return func() tidings {
		report := crowd.Report()
		return tidings{PerSecond: map[string]float64{framesHeard: float64(report.Frames) / report.Elapsed.Seconds()}, Errors: report.Errors}
	}
}
