package hub

import (
	"cmp"
	"context"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// startBot needs the lock. It takes the place in the quota that the visitor holds for the bot. Nobody
// asks for the bots of a restored room, which get theirs whatever the limit.
func (r *runner) startBot(from *Visitor, seat protocol.Member) {
	h, payer := r.hub, quota.Job{Lane: quota.Thinking, Address: r.code}
	var release func()
	if from != nil && from.botPlace != nil {
		release, from.botPlace, payer.Address = from.botPlace, nil, cmp.Or(from.who.Address, r.code)
	} else {
		release = h.Quota.HoldAnyway(quota.Bots)
	}
	if r.stopBots == nil {
		r.playing, r.stopBots = context.WithCancel(h.life)
	}
	ctx := r.playing
	h.tasks.Go(roomsService, func() {
		defer release()
		h.Supervisor.Do(supervise.Work{Kind: supervise.Bot}, func() {
			h.Bots.Play(ctx, r.code, seat, func(think func()) { h.Quota.Run(ctx, payer, think) })
		})
	})
}
