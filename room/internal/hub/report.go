package hub

import (
	"context"
	"errors"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A report that cannot be stored is tried every reportEvery, so many times. A series' next one has all that it had.
const (
	reportEvery              = time.Second
	reportTries, seriesTries = 600, 3
)

// report takes a room's report to whoever keeps it, and brings the receipt back. It needs the lock.
func (r *runner) report() {
	h, w := r.hub, r.soon()
	r.inBackground(func() {
		_ = h.wait(w, syncPatience) // so that a crash does not take back what has been reported
		for tries := 1; ; tries++ {
			report, receipt, err := r.handIn()
			if report == nil {
				return
			}
			if refusal, _ := errors.AsType[*protocol.Error](err); refusal != nil && refusal.Reason == "set_aside" && report.Heat != nil {
				tries = 0 // the result is kept here until the operator has dealt with its event
			}
			if err == nil || tries >= reportTries || report.Series != nil && tries >= seriesTries {
				if receipt.Number, receipt.Failed = report.Number, err != nil; err != nil {
					h.Log.Error("a duel, a heat or a series could not be recorded", "error", err)
				}
				r.run(nil, receipt)
				return
			}
			select {
			case <-time.After(reportEvery):
			case <-h.life.Done():
				return
			}
		}
	})
}

// handIn returns no report if none is waiting. A room's reports go one at a time, so that the latest is stored last.
func (r *runner) handIn() (report *room.Report, receipt room.Receipt, err error) {
	r.reporting.Lock()
	defer r.reporting.Unlock()
	_ = r.look(func() { report = r.room.Report() })
	if report != nil && r.hub.Record != nil {
		ctx, cancel := context.WithTimeout(r.hub.life, saveTimeout)
		defer cancel()
		receipt, err = r.hub.Record(ctx, report)
	}
	return report, receipt, err
}
