package httpapi

import (
	"bytes"
	"cmp"
	"io"

	"github.com/gofiber/fiber/v2"
	"github.com/klauspost/compress/gzip"
)

// leastCompressed is the size below which an answer fits in one packet anyway.
const leastCompressed = 1000

// secretMark is a key among a request's values.
type secretMark struct{}

// hasSecret keeps an answer from being compressed. If an answer also has text that a stranger can choose, such as a
// name, then its compressed length tells whoever watches the network how much of the secret that text has guessed.
func hasSecret(c *fiber.Ctx) { c.Locals(secretMark{}, true) }

// secret is [hasSecret] for every answer of a route.
func secret(c *fiber.Ctx) error {
	hasSecret(c)
	return c.Next()
}

func mayCompress(c *fiber.Ctx) bool {
	return c.Locals(secretMark{}) == nil && c.Request().Header.HasAcceptEncoding("gzip")
}

// newCompressor holds no memory between writes, so a download that waits for its reader costs no more for having one.
func newCompressor(out io.Writer) *gzip.Writer {
	zip, _ := gzip.NewWriterLevel(out, gzip.StatelessCompression) // the level is a valid one
	return zip
}

// compressAnswers compresses what a route has not. Streams and metered routes compress within their turns, so that it counts as their work.
func compressAnswers(c *fiber.Ctx) error {
	c.Vary(fiber.HeaderAcceptEncoding)
	if err := c.Next(); err != nil {
		return err
	}
	return compress(c)
}

// compress leaves an answer alone if it is a stream, short, or compressed already.
func compress(c *fiber.Ctx) error {
	response := c.Response()
	if response.IsBodyStream() || len(response.Body()) < leastCompressed || len(response.Header.ContentEncoding()) > 0 || !mayCompress(c) {
		return nil
	}
	var zipped bytes.Buffer
	zip := newCompressor(&zipped)
	_, err := zip.Write(response.Body())
	if err = cmp.Or(err, zip.Close()); err == nil {
		response.Header.SetContentEncoding("gzip")
		response.SetBodyRaw(zipped.Bytes())
	}
	return err
}
