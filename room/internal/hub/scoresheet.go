package hub

import (
	"context"
	"errors"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A scoresheet that cannot be stored is tried every recordEvery, so many times. A series' next one has all that it had.
const (
	recordEvery              = time.Second
	recordTries, seriesTries = 600, 3
)

// sendScoresheet takes a room's scoresheet to whoever keeps it, and brings the receipt back. It needs the lock.
func (r *runner) sendScoresheet() {
	h, w := r.hub, r.soon()
	r.inBackground(func() {
		_ = h.wait(w, syncPatience) // so that a crash does not take back what has been reported
		for tries := 1; ; tries++ {
			scoresheet, receipt, err := r.handIn()
			if scoresheet == nil {
				return
			}
			if refusal, _ := errors.AsType[*protocol.Error](err); refusal != nil && refusal.Reason == "set_aside" && scoresheet.Heat != nil {
				tries = 0 // the result is kept here until the operator has dealt with its event
			}
			if err == nil || tries >= recordTries || scoresheet.Series != nil && tries >= seriesTries {
				if receipt.Number, receipt.Failed = scoresheet.Number, err != nil; err != nil {
					h.Log.Error("a duel, a heat or a series could not be recorded", "error", err)
				}
				r.run(nil, receipt)
				return
			}
			select {
			case <-time.After(recordEvery):
			case <-h.life.Done():
				return
			}
		}
	})
}

// handIn returns no scoresheet if none is waiting. A room's scoresheets go one at a time, so that the latest is stored last.
func (r *runner) handIn() (scoresheet *room.Scoresheet, receipt room.Receipt, err error) {
	r.recording.Lock()
	defer r.recording.Unlock()
	_ = r.look(func() { scoresheet = r.room.Scoresheet() })
	if scoresheet != nil {
		ctx, cancel := context.WithTimeout(r.hub.life, saveTimeout)
		defer cancel()
		receipt, err = r.hub.Organiser.Record(ctx, scoresheet)
	}
	return scoresheet, receipt, err
}
