package site

import (
	"fmt"
	"strings"

	"github.com/gofiber/fiber/v2"
	qr "github.com/piglig/go-qr"

	"github.com/flagrace/flagrace/protocol"
)

// qrCode draws a link as one path, with the quiet zone that scanners need.
func qrCode(c *fiber.Ctx) error {
	const maxQRBytes = 300
	link := c.Query("link")
	if len(link) > maxQRBytes || !strings.HasPrefix(link, "http") {
		return protocol.Errorf(protocol.BadMessage, "link must be an address of at most %d bytes", maxQRBytes)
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
