package httpapi

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
)

// Safari deletes what scripts have stored after seven days without a visit, but
// not a cookie that a server has set. So the page leaves a copy of its token in
// one, and asks for it back when its own is gone.
//
// The cookie authorises nothing. No other route reads it, nor does the socket,
// so a request that another site makes a browser send is nobody's.

// cookieSeconds is 400 days, the longest that browsers allow. Each visit renews it.
const cookieSeconds = 400 * 24 * 60 * 60

// ownPageOnly refuses requests from other origins, even those that --origins
// lets open the socket. Their pages could not read the answer either, unless a
// proxy added CORS headers.
func ownPageOnly(c *fiber.Ctx) error {
	origin, err := url.Parse(c.Get(fiber.HeaderOrigin))
	host := &url.URL{Host: string(c.Request().Host())}
	// Browsers send this header only over HTTPS and to localhost. Without it, go by
	// Host, from which proxies often drop the port.
	own := c.Get("Sec-Fetch-Site") == "same-origin"
	if c.Get("Sec-Fetch-Site") == "" && err == nil {
		own = strings.EqualFold(origin.Hostname(), host.Hostname()) && cmp.Or(host.Port(), origin.Port()) == origin.Port()
	}
	if !own {
		return protocol.Errorf(protocol.NotAllowed, "only this server's own page may use its cookie")
	}
	return c.Next()
}

// cookie returns one with no value.
//
// Over HTTPS the prefix __Host- keeps a sibling subdomain from planting one, and
// needs the path "/". Otherwise it has no path, so that it is sent only to the
// folder of its own route, under any sub-path.
func (a accountRoutes) cookie(c *fiber.Ctx) *http.Cookie {
	cookie := &http.Cookie{Name: a.signer.CookieName(), MaxAge: cookieSeconds, HttpOnly: true, SameSite: http.SameSiteStrictMode}
	if strings.HasPrefix(c.Get(fiber.HeaderOrigin), "https:") {
		cookie.Name, cookie.Path, cookie.Secure = "__Host-"+cookie.Name, "/", true
	}
	return cookie
}

func (a accountRoutes) setCookie(c *fiber.Ctx) error {
	if _, err := a.bearer(c); err != nil {
		return err
	}
	cookie := a.cookie(c)
	name, _ := clean.Text(string(c.BodyRaw()), clean.MaxName) // as a hello would leave it
	cookie.Value = bearerToken(c) + "." + url.QueryEscape(name)
	// Fiber would give a cookie with no path the path "/".
	c.Response().Header.Add(fiber.HeaderSetCookie, cookie.String())
	return c.SendStatus(fiber.StatusNoContent)
}

// readCookie answers with an empty token where there is none, as on a first visit.
func (a accountRoutes) readCookie(c *fiber.Ctx) (any, error) {
	token, escaped, _ := strings.Cut(c.Cookies(a.cookie(c).Name), ".")
	name, err := url.QueryUnescape(escaped)
	if a.signer.PlayerOf(token) == "" || err != nil {
		token, name = "", ""
	}
	return fiber.Map{"token": token, "name": name}, nil
}
