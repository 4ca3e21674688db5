package httpapi

import (
	"bytes"
	"io"
	"log/slog"
	"net"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/supervise"
)

// A sender sends answers that are large, or made as they are read.
type sender struct {
	supervisor *supervise.Supervisor
	log        *slog.Logger
	// patience is how long a reader may take over one piece.
	patience time.Duration
}

// largeBodyBytes is the size from which an answer may take as long as it needs.
const largeBodyBytes = 64 << 10

// A download is a body that puts its connection's deadline off with each piece that is
// sent. fasthttp sets one for the whole answer, which would cut a slow line off.
type download struct {
	io.Closer
	body     io.Reader
	conn     net.Conn
	patience time.Duration
}

func (s sender) download(c *fiber.Ctx, body io.Reader, closer io.Closer) download {
	return download{closer, body, c.Context().Conn(), s.patience}
}

func (d download) Read(p []byte) (int, error) {
	n, err := d.body.Read(p)
	_ = d.conn.SetWriteDeadline(time.Now().Add(d.patience)) // a closed connection fails the write
	return n, err
}

// allowSlowDownloads makes a download of any large answer.
func (s sender) allowSlowDownloads(c *fiber.Ctx) error {
	err := c.Next()
	if response := c.Response(); err == nil && !response.IsBodyStream() && len(response.Body()) > largeBodyBytes {
		body := response.Body()
		response.SwapBody(nil) // so that its buffer is not used again
		response.SetBodyStream(s.download(c, bytes.NewReader(body), io.NopCloser(nil)), len(body))
	}
	return err
}
