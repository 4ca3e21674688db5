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
}

// tidings count what bystanders have done: in all, and as a rate since they were last asked.
type tidings struct {
	Total     map[string]int64
	PerSecond map[string]float64
	Errors    map[string]int
}

const framesHeard = "frames"

// startBystanders returns once they are all there. A crowd and a job are niced, since they
// stand for other people's machines. Abusers are not, which would tame them.
func startBystanders(ctx context.Context, o orders) (*bystanders, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, self)
	if o.Crowd > 0 || o.Job != nil {
		cmd = exec.CommandContext(ctx, "nice", "-n", "19", self)
	}
	text, err := json.Marshal(o)
	if err != nil {
		return nil, err
	}
	cmd.Env, cmd.Stderr = append(os.Environ(), ordersVariable+"="+string(text)), os.Stderr
	asks, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	b := &bystanders{cmd, asks, json.NewDecoder(answers)}
	if _, err := b.ask(); err != nil {
		b.stop()
		return nil, err
	}
	return b, nil
}

func (b *bystanders) ask() (t tidings, err error) {
	if _, err = fmt.Fprintln(b.asks); err == nil {
		err = b.answers.Decode(&t)
	}
	if err != nil {
		return t, fmt.Errorf("the bystanders have stopped: %w", err)
	}
	return t, nil
}

func (b *bystanders) stop() {
	_ = b.cmd.Process.Kill() // they may have ended already
	_ = b.cmd.Wait()
}

// runBystanders is the other process. It answers each line of its input with tidings.
func runBystanders(ctx context.Context, text string) error {
	var o orders
	if err := json.Unmarshal([]byte(text), &o); err != nil {
		return err
	}
	gather := gatherCrowd
	if o.Job != nil {
		gather = gatherJob
	} else if o.Crowd == 0 {
		gather = gatherAbusers
	}
	tell, err := gather(ctx, o)
	for lines := bufio.NewScanner(os.Stdin); err == nil && lines.Scan(); {
		err = json.NewEncoder(os.Stdout).Encode(tell())
	}
	return err
}

func gatherCrowd(ctx context.Context, o orders) (func() tidings, error) {
	plan := load.Plan{Addresses: []string{o.Address}, Sources: bystandersFrom, Rooms: 1, Spectators: o.Crowd, Code: o.Code}
	for _, s := range []server{floor, peer} {
		if s.name == o.Server {
			plan.Target = s.target
		}
	}
	crowd, err := load.Open(ctx, plan)
	if err != nil {
		return nil, err
	}
	crowd.Race()
	return func() tidings {
		report := crowd.Report()
		return tidings{PerSecond: map[string]float64{framesHeard: float64(report.Frames) / report.Elapsed.Seconds()}, Errors: report.Errors}
	}, nil
}
