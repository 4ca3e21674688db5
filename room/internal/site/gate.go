package site

import (
	"cmp"
	"crypto/subtle"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/service"
)

// A Gate keeps strangers out of a private site. A browser that has been let in gets a cookie, which holds until the password changes.
type Gate struct {
	// Password is "" for a site that is open to all.
	Password string
	Signer   identity.Signer
	Groups   group.Registry
	Rooms    service.Service
	Policy   *moderation.Watcher
	Quota    *quota.Limiter
	Proxies  *origin.Proxies
}

const (
	passParameter  = "pass"
	passwordHeader = "X-Flagrace-Password"
	passwordField  = "site-password"
	// cookieSeconds is 400 days, the longest that browsers allow.
	cookieSeconds = 400 * 24 * 60 * 60
)

var errPrivate = &protocol.Error{
	Code: protocol.WrongPassword, Reason: "private_site", Message: "this site is private: send its password in the header " + passwordHeader + ", or add ?pass= from its invitation link",
}

// Invitation is what follows the site's address in a link that lets its holder in, or "" on an open site.
func (g Gate) Invitation() string {
	if g.Password == "" {
		return ""
	}
	return "?" + passParameter + "=" + g.Signer.SitePass(g.Password)
}

// Guard comes before every route.
func (g Gate) Guard(c *fiber.Ctx) error {
	_, remote := c.Context().RemoteAddr().(*net.TCPAddr) // the server's own bots are not
	path := c.Path()
	switch {
	case g.Password == "", !remote, path == "/healthz", path == "/metrics", strings.HasPrefix(path, "/assets/"):
		return c.Next()
	case !g.Rooms.Whole():
		return hub.ErrCutOff // it has no key yet
	}
	pass := g.Signer.SitePass(g.Password)
	isPage := !strings.HasPrefix(strings.ToLower(path)+"/", "/api/") && path != "/ws" && strings.Contains(c.Get(fiber.HeaderAccept), "text/html")
	switch invite, isGroup := strings.CutPrefix(path, "/g/"); {
	case c.Method() == fiber.MethodPost && c.Request().PostArgs().Has(passwordField):
		return g.takeForm(c, pass)
	case same(c.Query(passParameter), pass):
		if g.admit(c, pass); isPage {
			return back(c)
		}
		return c.Next()
	case same(c.Cookies(g.cookieName()), pass):
		return c.Next()
	case c.Get(passwordHeader) != "":
		if refusal := g.try(c, func() bool { return g.isPassword(c.Get(passwordHeader)) }); refusal != nil {
			return refusal
		}
		return c.Next()
	case isGroup && g.try(c, func() bool { return g.isInvitation(strings.TrimSuffix(invite, "/")) }) == nil:
		g.admit(c, pass)
		return c.Next()
	case isPage && (isGroup || c.Query(passParameter) != ""):
		return g.form(c, "gate.outdated")
	case isPage:
		return g.form(c, "")
	}
	return errPrivate
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// isPassword ignores spaces around it, which come with pasting and with a phone's keyboard.
func (g Gate) isPassword(typed string) bool {
	return same(g.Signer.SitePass(strings.TrimSpace(typed)), g.Signer.SitePass(g.Password))
}

// isInvitation is false of a group whose owners are all banned, or they could always come back by their own link.
func (g Gate) isInvitation(invite string) bool {
	inviter, err := g.Groups.Invited(invite)
	return err == nil && slices.ContainsFunc(inviter.Owners(), func(owner string) bool {
		_, banned := g.Groups.Store.Banned(owner)
		return !banned
	})
}

// try counts a wrong secret against its address, like a wrong room code.
func (g Gate) try(c *fiber.Ctx, isRight func() bool) (refusal *protocol.Error) {
	g.Quota.Guess(g.Proxies.OriginOf(c).Network(), func(exhausted bool) (wrong bool) {
		if exhausted {
			refusal = quota.ErrGuessing
		} else if wrong = !isRight(); wrong {
			refusal = errPrivate
		}
		return wrong
	})
	return refusal
}

// takeForm also takes a pupil's card, which is their class's invitation.
func (g Gate) takeForm(c *fiber.Ctx, pass string) error {
	typed := string(c.Request().PostArgs().Peek(passwordField))
	switch refusal := g.try(c, func() bool { return g.isPassword(typed) || g.Groups.Pupil(hub.ParseCode(typed)) != nil }); refusal {
	case nil:
		g.admit(c, pass)
		return back(c)
	case errPrivate:
		return g.form(c, "gate.wrong")
	}
	return g.form(c, "gate.wait")
}

func (g Gate) cookieName() string { return g.Signer.CookieName() + "-site" }

func (g Gate) admit(c *fiber.Ctx, pass string) {
	c.Cookie(&fiber.Cookie{
		Name: g.cookieName(), Value: pass, Path: "/", MaxAge: cookieSeconds, HTTPOnly: true, Secure: c.Protocol() == "https", SameSite: fiber.CookieSameSiteLaxMode,
	})
}

// back sends a browser to the address that it has asked for, less the pass. The way is relative, so it holds under any sub-path.
func back(c *fiber.Ctx) error {
	query, _ := url.ParseQuery(string(c.Request().URI().QueryString())) // what cannot be read is dropped
	query.Del(passParameter)
	last := c.Path()[strings.LastIndex(c.Path(), "/")+1:]
	return c.Redirect(strings.TrimSuffix("./"+last+"?"+query.Encode(), "?"), fiber.StatusSeeOther)
}

// form takes the key of a text that says what was wrong, or "".
func (g Gate) form(c *fiber.Ctx, trouble string) error {
	c.Set(fiber.HeaderContentSecurityPolicy, policyFor(web.GateScript, "'self'"))
	c.Set(fiber.HeaderReferrerPolicy, "same-origin")
	page := web.Gate(rootOf(c), web.Spoken(c.Get(fiber.HeaderAcceptLanguage)), cmp.Or(g.Policy.Current().Name, "Flagrace"), trouble)
	return c.Status(fiber.StatusForbidden).Type("html", "utf-8").SendString(page)
}
