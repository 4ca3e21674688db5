package quota

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// Work is making puzzles, hints, replays and reviews. It is shared out so that whoever asks for the most is the only one to wait.
//
// A job first takes its address's turn, so that one address never has more than one core, and then one of its lane's
// slots, which bound the work and the memory in all. It is charged the processor time of its thread, and not the time
// that it took: on a busy host most of that is waiting.

// A Lane is a kind of work. An address has a share and a queue in each, so that no racer waits behind a review or a bot.
type Lane int

// The lanes.
const (
	// Play is the puzzles and hints of rooms and events.
	Play Lane = iota
	// Thinking is that of the server's own bots.
	Thinking
	// Solving is the routes that run a generator or a solver, and Reading those that only go through records.
	Solving
	Reading
	laneCount
)

const (
	// savings is how much of a rate may be used at once.
	savings = 20 * time.Second
	// patience is how long a request waits for its job to start before it is refused.
	patience = 3 * time.Second
	// maxWaiting is how many jobs of one address may wait their turn: one for each of its connections.
	maxWaiting = 1000
	// squeeze divides each address's rate while a lane as a whole is over its own. What ordinary play needs is still far below that.
	squeeze = 20
	// heavyUse is how much of its savings an address must have spent for all its jobs to count as heavy.
	heavyUse = savings / 10
	// These bound a lane's heavy jobs, and the light ones of [Solving], on a machine with many cores. A job can take
	// 30 MB, and one that was thought to be light may turn out to.
	mostHeavy, mostSolving = 2, 3
)

// A lane has its own slots for heavy jobs, which leave a core free, so that a light job never waits for a heavy one.
type lane struct{ light, heavy chan struct{} }

func newLanes() (lanes [laneCount]lane) {
	cores := runtime.GOMAXPROCS(0)
	light := [laneCount]int{Play: 4 * cores, Thinking: cores, Solving: mostSolving, Reading: 2 * cores}
	for i := range lanes {
		lanes[i] = lane{make(chan struct{}, light[i]), make(chan struct{}, min(max(cores-1, 1), mostHeavy))}
	}
	return lanes
}

// An account is an address's share of one lane.
type account struct {
	bucket
	// turn is held by the job that is next or is running, and door by the first of the jobs that can still be refused.
	turn, door chan struct{}
	// waiting counts the jobs that have not ended, and promised those of them that cannot be refused.
	waiting, promised int
	// reserved counts the places of [Limiter.Reserve], and usual is about what one job takes.
	reserved int
	usual    time.Duration
}

// A Job says whom work is done for. Player and Address may be empty.
type Job struct {
	Lane            Lane
	Player, Address string
	// Large says that the job is known to be heavy.
	Large bool
}

var (
	errTooMuchWork = tooSoon(5*time.Second, "too much work has been asked for from your address: wait a few seconds")
	errBusy        = tooSoon(patience, "the server is too busy to start on this: wait a few seconds")
)

// Allows returns why a job should not be promised, or nil. It is for requests whose work comes later, through [Limiter.Run].
func (l *Limiter) Allows(job Job) *protocol.Error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.allows(job, time.Now())
}

func (l *Limiter) allows(job Job, now time.Time) *protocol.Error {
	if player := l.players[job.Player]; player != nil && player.owed(now) >= savings {
		return tooSoon(player.owed(now)-savings, "too much work on boards and hints has been asked for: wait a few seconds")
	}
	if u := l.usageOf(job.Address, now); u != nil && (u.work[job.Lane].owed(now) >= savings || u.work[job.Lane].waiting >= maxWaiting) {
		return errTooMuchWork
	}
	return nil
}

// Reserve is [Limiter.Allows] for requests that can come in any number at once. It also takes a place, which release gives
// back once the job has run, and refuses when those that have places would take more than a few seconds.
func (l *Limiter) Reserve(job Job) (release func(), refusal *protocol.Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := cmp.Or(l.usageOf(job.Address, time.Now()), &usage{})
	a := &u.work[job.Lane]
	if refusal := l.allows(job, time.Now()); refusal != nil {
		return nil, refusal
	} else if a.reserved >= maxWaiting || time.Duration(a.reserved)*a.usual > patience {
		return nil, errTooMuchWork
	}
	a.reserved, u.users = a.reserved+1, u.users+1
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		a.reserved, u.users = a.reserved-1, u.users-1
	}, nil
}

// Run does a job that has been promised, however long it must wait. Once ctx is done it no longer waits for its address's rate.
func (l *Limiter) Run(ctx context.Context, job Job, do func()) {
	defer l.Resume(ctx, job).End()
	do()
}

// Try does a job if it can start within a few seconds, and otherwise returns why not.
func (l *Limiter) Try(ctx context.Context, job Job, do func()) *protocol.Error {
	turn, refusal := l.Begin(ctx, job)
	if refusal == nil {
		defer turn.End()
		do()
	}
	return refusal
}

// A Turn is a job that is running. It must be ended by the goroutine that began it, which keeps to one thread meanwhile.
type Turn struct {
	limiter  *Limiter
	job      Job
	usage    *usage
	account  *account
	promised bool
	// held are the channels in which it has a place.
	held    []chan struct{}
	running bool
	began   time.Duration
}

// Begin is the first half of [Limiter.Try], for a job that is done in pieces. [Limiter.Resume] begins each further piece.
func (l *Limiter) Begin(ctx context.Context, job Job) (*Turn, *protocol.Error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	t := l.enqueue(job, false)
	var refusal *protocol.Error
	if !t.takeTurnAfterPromised(ctx) || !t.awaitRate(ctx, savings) {
		refusal = errTooMuchWork
	} else if !t.take(ctx, t.slots()) {
		refusal = errBusy
	}
	if refusal != nil {
		t.End()
		return nil, refusal
	}
	return t.start(), nil
}

// Resume is the first half of [Limiter.Run]. Promised work may overdraw the savings as far again before it is slowed down.
func (l *Limiter) Resume(ctx context.Context, job Job) *Turn {
	t, always := l.enqueue(job, true), context.WithoutCancel(ctx)
	t.take(always, t.account.turn)
	t.awaitRate(ctx, 2*savings)
	t.take(always, t.slots())
	return t.start()
}

func (l *Limiter) enqueue(job Job, promised bool) *Turn {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := cmp.Or(l.usageOf(job.Address, time.Now()), &usage{})
	t := &Turn{limiter: l, job: job, usage: u, account: &u.work[job.Lane], promised: promised}
	if t.account.turn == nil {
		t.account.turn, t.account.door = make(chan struct{}, 1), make(chan struct{}, 1)
	}
	t.count(1)
	return t
}

// count needs the limiter's lock.
func (t *Turn) count(n int) {
	t.usage.users += n
	if t.account.waiting += n; t.promised {
		t.account.promised += n
	}
}

// standing returns a copy of the account.
func (t *Turn) standing() account {
	t.limiter.mu.Lock()
	defer t.limiter.mu.Unlock()
	return *t.account
}

func (t *Turn) take(ctx context.Context, place chan struct{}) bool {
	select {
	case place <- struct{}{}:
		t.held = append(t.held, place)
		return true
	case <-ctx.Done():
		return false
	}
}

// takeTurnAfterPromised lets the address's promised jobs go first. Otherwise thirty long downloads would all be begun, and all take thirty times as long.
func (t *Turn) takeTurnAfterPromised(ctx context.Context) bool {
	if t.standing().waiting > maxWaiting || !t.take(ctx, t.account.door) {
		return false
	}
	for t.take(ctx, t.account.turn) {
		if t.standing().promised == 0 {
			return true
		}
		<-t.account.turn
		t.held = t.held[:len(t.held)-1]
		runtime.Gosched() // a promised job may have been counted and not yet be in line
	}
	return false
}

// awaitRate waits until the address owes no more than so much. It reports false at once if that would be after ctx's deadline.
func (t *Turn) awaitRate(ctx context.Context, most time.Duration) bool {
	wait := t.standing().owed(time.Now()) - most
	if wait <= 0 {
		return true
	}
	if deadline, bounded := ctx.Deadline(); bounded && wait >= time.Until(deadline) && !t.promised {
		return false
	}
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}

func (t *Turn) slots() chan struct{} {
	lane := t.limiter.lanes[t.job.Lane]
	if t.job.Large || t.standing().owed(time.Now()) > heavyUse {
		return lane.heavy
	}
	return lane.light
}

func (t *Turn) start() *Turn {
	runtime.LockOSThread()
	t.running, t.began = true, t.limiter.threadTime()
	return t
}

// End charges for the job, and lets the next one start.
func (t *Turn) End() {
	l := t.limiter
	var used time.Duration
	if t.running {
		used = l.threadTime() - t.began
		runtime.UnlockOSThread()
	}
	l.mu.Lock()
	t.charge(used)
	t.count(-1)
	l.mu.Unlock()
	for _, place := range t.held {
		<-place
	}
}

// charge needs the limiter's lock.
func (t *Turn) charge(used time.Duration) {
	l, now := t.limiter, time.Now()
	// Rates are in milliseconds of work a second.
	at := func(rate int) time.Duration { return used * 1000 / time.Duration(rate) }
	if player := t.job.Player; player != "" && !l.lifted {
		if l.players[player] == nil {
			l.players[player] = &bucket{}
		}
		l.players[player].charge(now, at(l.limits.WorkPerPlayer))
	}
	// The lane owes at most twice its savings, so that it soon forgets a rush that is over.
	whole, cost := &l.whole.work[t.job.Lane], at(l.limits.WorkPerAddress)
	whole.charge(now, min(at(l.limits.WorkInAll), 2*savings-whole.owed(now)))
	if whole.owed(now) >= savings && t.account.owed(now)+cost > heavyUse {
		cost *= squeeze
	}
	if t.account.charge(now, cost); used > 0 {
		t.account.usual += (used - t.account.usual) / 8
	}
}

// Download waits for a turn at making a piece of a download. Downloads use at most half the time of all cores but one,
// since sending what has been made takes time too.
func (l *Limiter) Download() (end func()) {
	time.Sleep(time.Until(<-l.downloads))
	began := time.Now()
	return func() { l.downloads <- time.Now().Add(time.Since(began)) }
}

func newDownloads() chan time.Time {
	slots := make(chan time.Time, max(runtime.GOMAXPROCS(0)-1, 1))
	for range cap(slots) {
		slots <- time.Time{}
	}
	return slots
}
