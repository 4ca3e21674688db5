package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/client"
)

// A job is what readers or the operator do while others race. It is done again a second after it has ended.
type job struct {
	// Path is asked for by Readers at once, from one address, each taking at most BytesPerSecond if that is set.
	Method, Path, Token     string
	Readers, BytesPerSecond int
	// Command is run in place of that, if it is set.
	Command []string
}

const jobBytes, jobsDone = "bytes", "done"

// A jobTrial stores copies of a template, and has a job done with them.
type jobTrial struct {
	name     string
	server   server
	template template
	count    int
	job      func(made filled, token string) job
}

func (b *bench) jobTrials() []jobTrial {
	const twoMegabits = 250_000
	program := filepath.Join(b.scratch, "flagrace")
	return []jobTrial{
		{"a backup that is read slowly", flagrace, expertWin, 1000, func(made filled, _ string) job {
			return job{Command: []string{program, "backup", "--data", made.dir, "-"}, BytesPerSecond: 20_000}
		}},
		{"30 downloads of " + manyMarks.name, flagrace, manyMarks, 1, func(made filled, _ string) job {
			return job{Path: "/api/results/" + made.result, Readers: 30}
		}},
		{"40 reviews of " + largeRace.name, flagrace, largeRace, 1, func(made filled, _ string) job {
			return job{Path: "/api/results/" + made.result + "/review/" + made.racer, Readers: 40}
		}},
		{"300 reviews of " + expertRace.name, flagrace, expertRace, 1, func(made filled, _ string) job {
			return job{Path: "/api/results/" + made.result + "/review/" + made.racer, Readers: 300}
		}},
		{"an export of 3,000 results at 2 Mbit/s", flagrace, expertWin, 3000, func(_ filled, token string) job {
			return job{Path: "/api/me/results", Token: token, Readers: 1, BytesPerSecond: twoMegabits}
		}},
		{"removing a name from 50,000 results", flagrace, expertWin, 50_000, func(made filled, _ string) job {
			return job{Command: []string{program, "remove", "--data", made.dir, "--name", made.racer}}
		}},
		{"erasing 50,000 results in a cluster", cluster, expertWin, 50_000, func(_ filled, token string) job {
			return job{Method: http.MethodDelete, Path: "/api/me/results", Token: token, Readers: 1}
		}},
	}
}

// jobs measures the same races on the same data, without each job and with it.
func (b *bench) jobs(ctx context.Context) {
	for i, jt := range b.jobTrials() {
		made, token := b.fillFor(ctx, jt)
		calm := trial{name: fmt.Sprint("job-", i+1, "-absent"), plan: races(b.sized(20)), data: made.dir + "-copy"}
		check(os.CopyFS(calm.data, os.DirFS(made.dir)))
		busy := trial{name: fmt.Sprint("job-", i+1), plan: calm.plan, data: made.dir, job: new(jt.job(made, token))}
		without, with := b.measure(ctx, jt.server, calm), b.measure(ctx, jt.server, busy)
		b.compare("Racers' p99 beside "+jt.name, "ms", with.answered(99), "without", without.answered(99), atMost(2))
		b.show(fmt.Sprintf("Of their %d results, unsaved", with.Rounds), "", figure{value: with.unsaved}, atMost(0))
		if jt.template == manyMarks {
			b.show("The process at its largest", "MB", figure{value: with.used[0].peak / 1e6}, atMost(100))
		}
	}
}

// fillFor returns the token of the player whose results they are, if they are solo ones.
func (b *bench) fillFor(ctx context.Context, jt jobTrial) (made filled, token string) {
	f := filling{result: b.result(ctx, jt.template), count: b.sized(jt.count)}
	if jt.template.racers == 1 {
		p := b.startNode(ctx, "")
		c := must(client.Dial(ctx, p.address, client.Options{}))
		f.dir, f.player, token = p.data, c.Player(), c.Token()
		check(c.Close())
		p.stop()
		_ = os.Remove(filepath.Join(p.data, "control.sock")) // which could not be copied
	}
	return b.fill(ctx, f), token
}

// gatherJob is the bystanders' side of a job. A failure other than being told to wait ends the trial.
func gatherJob(ctx context.Context, o orders) func() tidings {
	var read, done atomic.Int64
	var failed atomic.Pointer[error]
	from := callerAt(bystandersFrom, 0, o.Address)
	from.token = o.Job.Token
	for range max(o.Job.Readers, 1) {
		go func() {
			for ; ctx.Err() == nil; time.Sleep(time.Second) {
				if err := o.Job.do(ctx, from, &slowWriter{o.Job.BytesPerSecond, &read}); err == nil {
					done.Add(1)
				} else if refused, _ := errors.AsType[refusal](err); refused.status != http.StatusTooManyRequests {
					failed.Store(&err)
				}
			}
		}()
	}
	began := time.Now()
	return func() tidings {
		seconds := time.Since(began).Seconds()
		now := tidings{PerSecond: map[string]float64{jobBytes: float64(read.Load()) / seconds, jobsDone: float64(done.Load()) / seconds}}
		if err := failed.Load(); err != nil {
			now.Errors = map[string]int{(*err).Error(): 1}
		}
		return now
	}
}

func (j *job) do(ctx context.Context, from caller, to io.Writer) error {
	if j.Command != nil {
		cmd := exec.CommandContext(ctx, j.Command[0], j.Command[1:]...)
		cmd.Stdout = to
		return cmd.Run()
	}
	return from.call(ctx, j.Method, j.Path, nil, to)
}

// A slowWriter counts bytes, and takes at most that many a second unless that is 0.
type slowWriter struct {
	perSecond int
	count     *atomic.Int64
}

func (w *slowWriter) Write(p []byte) (int, error) {
	if w.count.Add(int64(len(p))); w.perSecond > 0 {
		time.Sleep(time.Duration(len(p)) * time.Second / time.Duration(w.perSecond))
	}
	return len(p), nil
}
