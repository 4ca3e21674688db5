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
	picture, err := qrPicture(c.Query("link"))
	if err != nil {
		return err
	}
	c.Set(fiber.HeaderCacheControl, "private, max-age=86400")
	return c.Type("svg").SendString(picture)
}

// QRBatch is how many links one request may have.
const QRBatch = 10

// qrCodes takes a link on each line, and gives a picture on each. It is for links with a secret, which must stay out of an address.
func qrCodes(c *fiber.Ctx) (err error) {
	lines := strings.SplitN(string(c.Body()), "\n", QRBatch+1)
	if len(lines) > QRBatch {
		return protocol.Errorf(protocol.BadMessage, "send at most %d links at a time", QRBatch)
	}
	for i, link := range lines {
		if lines[i], err = qrPicture(link); err != nil {
			return err
		}
	}
	c.Set(fiber.HeaderCacheControl, "no-store")
	return c.SendString(strings.Join(lines, "\n"))
}

func qrPicture(link string) (string, error) {
	const maxQRBytes = 300
	if len(link) > maxQRBytes || !strings.HasPrefix(link, "http") {
		return "", protocol.Errorf(protocol.BadMessage, "link must be an address of at most %d bytes", maxQRBytes)
	}
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return "", err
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
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0z"/><path d="%s"/></svg>`, side+2*quiet, path.String()), nil
}
