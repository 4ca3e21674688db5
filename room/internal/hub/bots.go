package hub

import (
	"cmp"
	"context"
	"sync"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/work"
)

// A botCount is the bots that are running, in all and by the address that asked for them.
type botCount struct {
	mu        sync.Mutex
	all       int
	byAddress map[string]int
}

func (c *botCount) add(address string, bots int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.all += bots
	if c.byAddress[address] += bots; c.byAddress[address] == 0 {
		delete(c.byAddress, address)
	}
}

// Bots is the number that are running.
func (h *Hub) Bots() int {
	h.bots.mu.Lock()
	defer h.bots.mu.Unlock()
	return h.bots.all
}

func (h *Hub) refusesBot(address string) *protocol.Error {
	h.bots.mu.Lock()
	defer h.bots.mu.Unlock()
	switch {
	case h.bots.all >= h.MaxBots:
		return protocol.Errorf(protocol.ServerFull, "this server already runs %d bots", h.MaxBots)
	case address != "" && h.bots.byAddress[address] >= h.BotsPerAddress:
		return protocol.Errorf(protocol.ServerFull, "this server already runs %d bots for your address", h.BotsPerAddress)
	}
	return nil
}

// botLife lasts from a room's first bot until the room stops.
type botLife struct {
	playing  context.Context
	stopBots context.CancelFunc
}

// startBot needs the lock. Nobody asks for the bots of a restored room.
func (r *runner) startBot(from *Visitor, seat protocol.Member) {
	h, address := r.hub, ""
	if from != nil {
		address = from.who.Address
	}
	if r.stopBots == nil {
		r.playing, r.stopBots = context.WithCancel(h.life)
	}
	ctx := r.playing
	payer := work.Payer{Address: cmp.Or(address, r.code)}
	h.bots.add(address, 1)
	h.tasks.Go(func() {
		defer h.bots.add(address, -1)
		h.PlayBot(ctx, r.code, seat, func(think func()) { h.BotWork.Run(ctx, payer, think) })
	})
}
