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
	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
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
func (b *bench) jobs(ctx context.Context) (rows []row, err error) {
	for i, jt := range b.jobTrials() {
		made, token, err := b.fillFor(ctx, jt)
		if err != nil {
			return rows, err
		}
		calm := trial{name: fmt.Sprint("job-", i+1, "-absent"), plan: races(b.sized(20)), data: made.dir + "-copy"}
		if err := os.CopyFS(calm.data, os.DirFS(made.dir)); err != nil {
			return rows, err
		}
		busy := trial{name: fmt.Sprint("job-", i+1), plan: calm.plan, data: made.dir, job: new(jt.job(made, token))}
		without, with, err := b.measureBoth(ctx, jt.server, calm, busy)
		if err != nil {
			return rows, err
		}
		rows = append(rows,
			row{"Racers' p99 beside " + jt.name, "ms", with.answered(99), "without", without.answered(99), atMost(2)},
			row{measure: fmt.Sprintf("Of their %d results, unsaved", with.Rounds), ours: figure{value: with.unsaved}, target: atMost(0)},
		)
		if jt.template == manyMarks {
			rows = append(rows, row{measure: "The process at its largest", unit: "MB", ours: figure{value: float64(with.used[0].peak) / 1e6}, target: atMost(100)})
		}
	}
	return rows, nil
}

// fillFor returns the token of the player whose results they are, if they are solo ones.
func (b *bench) fillFor(ctx context.Context, jt jobTrial) (made filled, token string, err error) {
	f := filling{count: b.sized(jt.count)}
	if f.result, err = b.result(ctx, jt.template); err != nil {
		return made, "", err
	}
	if jt.template.racers == 1 {
		p, err := b.startNode(ctx, "")
		if err != nil {
			return made, "", err
		}
		c, err := client.Dial(ctx, p.address, client.Options{})
		if err == nil {
			f.dir, f.player, token, err = p.data, c.Player(), c.Token(), c.Close()
		}
		if p.stop(); err != nil {
			return made, "", err
		}
		_ = os.Remove(filepath.Join(p.data, "control.sock")) // which could not be copied
	}
	made, err = b.fill(ctx, f)
	return made, token, err
}

// gatherJob is the bystanders' side of a job. A failure other than being told to wait ends the trial.
func gatherJob(ctx context.Context, o orders) (func() tidings, error) {
	var read, done atomic.Int64
	var failure atomic.Pointer[error]
	own, err := bystandersFrom.Addr().Next().Prefix(bystandersFrom.Addr().BitLen())
	for range max(o.Job.Readers, 1) {
		go func() {
			for ; ctx.Err() == nil; time.Sleep(time.Second) {
				if err := o.Job.do(ctx, load.ClientFrom(own), o.Address, &slowWriter{o.Job.BytesPerSecond, &read}); err == nil {
					done.Add(1)
				} else if !errors.Is(err, errTooMany) {
					failure.Store(&err)
				}
			}
		}()
	}
	began := time.Now()
	return func() tidings {
		seconds := time.Since(began).Seconds()
		now := tidings{PerSecond: map[string]float64{jobBytes: float64(read.Load()) / seconds, jobsDone: float64(done.Load()) / seconds}}
		if err := failure.Load(); err != nil {
			now.Errors = map[string]int{(*err).Error(): 1}
		}
		return now
	}, err
}

var errTooMany = errors.New("too many requests")

func (j *job) do(ctx context.Context, from *http.Client, address string, to io.Writer) error {
	if j.Command != nil {
		cmd := exec.CommandContext(ctx, j.Command[0], j.Command[1:]...)
		cmd.Stdout = to
		return cmd.Run()
	}
	request, err := http.NewRequestWithContext(ctx, j.Method, address+j.Path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+j.Token)
	response, err := from.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusTooManyRequests {
		return errTooMany
	} else if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s answered %s", j.Path, response.Status)
	}
	_, err = io.Copy(to, response.Body)
	return err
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
