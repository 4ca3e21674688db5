package httpapi

import (
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/live"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
)

// liveRoutes say what there is to watch. Nothing is worked out while nobody asks.
type liveRoutes struct {
	auth
	games  engine.Games
	clock  *clock.Clock
	policy *moderation.Watcher
	nodes  *nodes.Nodes
	groups group.Registry
	kept   *keptHighlights
}

func (a liveRoutes) live(c *fiber.Ctx) (any, error) {
	limit, err := strconv.Atoi(c.Query("limit", strconv.Itoa(live.MostGames)))
	if err != nil || limit < 0 || limit > live.MostGames {
		return nil, badRequest("limit cannot be %.20q: give a whole number from 0 to %d", c.Query("limit"), live.MostGames)
	}
	q := live.Query{Event: c.Query("event"), Player: c.Query("player")}
	if reader := a.reader(c); reader != "" && limit > 0 {
		q.Groups = a.groups.Circles(reader)
	}
	found, policy := a.nodes.Live(q), a.policy.Current()
	found.Games = slices.Clone(found.Games[:min(len(found.Games), limit)])
	for i := range found.Games {
		game := &found.Games[i]
		if game.Watch, game.Racers = a.signer.WatchCode(game.Watch), slices.Clone(game.Racers); game.Private {
			continue
		}
		for seat := range game.Racers {
			game.Racers[seat].Name = policy.PublicName(game.Racers[seat].Name)
		}
		if policy.Blocks(game.Title) {
			game.Title = ""
		}
	}
	return found, nil
}

// highlightsLast is how long they are kept. They are only ids, so one that has since been erased gives nothing away.
const highlightsLast = 30 * time.Second

type keptHighlights struct {
	sync.Mutex
	protocol.Highlights
	until time.Time
}

func (a liveRoutes) highlights(*fiber.Ctx) (_ any, err error) {
	a.kept.Lock()
	defer a.kept.Unlock()
	if now := a.clock.Now(); now.After(a.kept.until) {
		if a.kept.Highlights, err = live.Highlights(a.games, a.store, now); len(a.kept.Closest)+len(a.kept.Best) > 0 {
			a.kept.until = now.Add(highlightsLast)
		}
	}
	return a.kept.Highlights, err
}

func (liveRoutes) exhibition(_ *fiber.Ctx, game engine.Game) (any, error) {
	return live.Exhibition(game)
}
