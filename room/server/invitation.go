package server

import (
	"fmt"
	"html"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"
	qr "github.com/piglig/go-qr"
)

// linkTitle is what a chat app shows of a link. It comes from the address alone,
// so that fetching a page does not tell whether a room exists.
func linkTitle(c *fiber.Ctx, site string) string {
	title := map[string]string{
		"/r/:code": "Join my race", "/w/:code": "Watch our race", "/c/:challenge": "Can you beat this puzzle?",
		"/results/:result": "Watch the replay", "/daily/:game": "Today's puzzle", "/events/:event": "Enter our event",
	}[c.Route().Path]
	if title == "" {
		return html.EscapeString(site)
	}
	return html.EscapeString(title + " · " + site)
}

// qrCode draws a link as one path, with the quiet zone that scanners need.
func qrCode(c *fiber.Ctx) error {
	link := c.Query("link")
	if len(link) > maxQRBytes || !strings.HasPrefix(link, "http") {
		return badRequest("link must be an address of at most %d bytes", maxQRBytes)
	}
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return err
	}
	var path strings.Builder
	const quiet = 4 // the blank border, in modules
	side := code.Size()
	for y := range side {
		for x := range side {
			if code.Module(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quiet, y+quiet)
			}
		}
	}
	c.Set(fiber.HeaderCacheControl, "private, max-age=86400")
	return c.Type("svg").SendString(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0z"/><path d="%s"/></svg>`, side+2*quiet, path.String()))
}

// lanAddress is told only to a browser on this machine: its own address, localhost,
// would be no use in an invitation.
func (s *server) lanAddress(c *fiber.Ctx) string {
	host := (&url.URL{Host: string(c.Request().Host())}).Hostname()
	if c.Context().RemoteIP().IsLoopback() && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		return s.LANAddress
	}
	return ""
}

func (s *server) listings(*fiber.Ctx) (any, error) {
	rooms := slices.Clone(s.rooms.Listings())
	for i := range rooms {
		rooms[i].Host = s.publicName(rooms[i].Host) // it may be one that a host gave before the room was listed
	}
	return fiber.Map{"rooms": rooms}, nil
}
