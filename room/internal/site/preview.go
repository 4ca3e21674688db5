package site

import (
	"cmp"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// glanceWait is the longest that a page waits to hear from other nodes who invites its reader.
const glanceWait = 200 * time.Millisecond

// Previews word what a chat app shows of a link. Whoever fetches it has no token, so it has only what a stranger with that link could see.
type Previews struct {
	Store      *storage.Store
	Nodes      *nodes.Nodes
	Groups     group.Registry
	Signer     identity.Signer
	Policy     *moderation.Watcher
	Quota      *quota.Limiter
	Proxies    *origin.Proxies
	Supervisor *supervise.Supervisor
}

// A subject is what a link is about. Its key names a text in the catalogue, and the other fields may be empty.
type subject struct {
	key, game, name string
	timeMs          int64
}

// of returns the preview of a request's page, given the first part of its address.
func (p Previews) of(c *fiber.Ctx, first string) web.Preview {
	spoken := web.Spoken(c.Get(fiber.HeaderAcceptLanguage))
	about := subject{key: "preview." + first}
	switch first {
	case "r", "w":
		about = cmp.Or(p.invitation(c, first), about)
	case "g":
		if g, err := p.Groups.Invited(c.Params("group")); err == nil && !g.Class {
			about = subject{key: "preview.g.named", name: g.Name}
		}
	case "c":
		about = cmp.Or(p.timeToBeat(c, c.Query("result"), c.Params("challenge")), about)
	case "results":
		about = cmp.Or(p.timeToBeat(c, c.Params("result"), ""), about)
	case "daily":
		about.game = c.Params("game")
	}
	title := strings.NewReplacer("{name}", about.name, "{time}", timeText(spoken, about.timeMs)).Replace(web.Text(spoken, about.key))
	preview := web.Preview{
		Title: cmp.Or(p.Policy.Current().Name, "Flagrace"), Description: web.Text(spoken, "preview.site"),
		// A proxy that strips a sub-path can name it in this header.
		Site: c.BaseURL() + strings.TrimSuffix(c.Get("X-Forwarded-Prefix"), "/"),
	}
	if title != "" {
		preview.Title = title + " · " + preview.Title
	}
	if pitch := web.Text(spoken, about.game+".pitch"); pitch != "" {
		preview.Description = web.Text(spoken, about.game+".name") + " · " + pitch
	}
	return preview
}

// invitation names the host of a room that is open to anyone with its code. Any other room looks like none, and
// an address gets only so many of those, so that pages are no quicker a way to guess codes than joining is.
func (p Previews) invitation(c *fiber.Ctx, first string) subject {
	address := p.Proxies.OriginOf(c).Network()
	code := hub.ParseCode(c.Params("code"))
	if !p.Nodes.Rooms.Whole() {
		return subject{} // it has no key for watch codes yet
	} else if watched, ok := p.Signer.Watched(code); ok {
		code, first = watched, "w"
	}
	if !hub.IsCode(code) || p.Quota.Spend(address, quota.Previews) != nil {
		return subject{}
	}
	answer := make(chan room.Glance, 1)
	p.Supervisor.Go(supervise.Work{Kind: supervise.Request}, func() { answer <- p.Nodes.Glance(code, "") })
	select {
	case glance := <-answer:
		if glance.Host != "" {
			p.Quota.Refund(address, quota.Previews)
			return subject{key: "preview." + first + ".named", game: glance.Game, name: p.Policy.Current().PublicName(glance.Host)}
		}
	case <-time.After(glanceWait):
	}
	return subject{}
}

// timeToBeat has the run that a link names, or else the winner's, unless it is a classroom's or its puzzle is closed.
// With a challenge, the result must be of that puzzle.
func (p Previews) timeToBeat(c *fiber.Ctx, id, challenge string) subject {
	parsed, err := uuid.Parse(id)
	if err != nil || p.Quota.Spend(p.Proxies.OriginOf(c).Network(), quota.Lookups) != nil {
		return subject{}
	}
	result, _, err := p.Store.ResultWithLogs(parsed)
	if err != nil || result.Readers != nil || result.Challenge == "" || challenge != "" && !strings.EqualFold(challenge, result.Challenge) {
		return subject{}
	}
	run, _ := result.StandingOf(c.Query("player", result.Standings[0].Player))
	if run.Status != protocol.Finished || run.Name == "" {
		return subject{}
	}
	about := subject{key: "preview.results.named", game: result.Settings.Game, name: p.Policy.Current().PublicName(run.Name), timeMs: run.TimeMs}
	if challenge != "" {
		about.key = "preview.c.named"
	}
	return about
}

// timeText writes a time as the page does: cut to hundredths, and with minutes from one on.
func timeText(spoken string, ms int64) string {
	numbers := message.NewPrinter(language.Make(spoken + "-u-nu-latn"))
	minutes, seconds := ms/60_000, float64(ms%60_000/10)/100
	if minutes > 0 {
		return numbers.Sprintf("%d:%05.2f", minutes, seconds)
	}
	return strings.Replace(web.Text(spoken, "time.seconds"), "{seconds}", numbers.Sprintf("%.2f", seconds), 1)
}
