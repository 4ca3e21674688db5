package server

import (
	"encoding/json"
	"path"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/engine/maze/flags"
)

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; manifest-src 'self'; " +
	"connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

func routePages(app *fiber.App) {
	// Opening a link takes no seat and starts no clock: chat apps fetch links too.
	for _, path := range []string{"/", "/r/:code", "/w/:code", "/tv/:code", "/c/:challenge", "/results/:result", "/players/:player", "/records", "/daily/:game", "/identity"} {
		app.Get(path, page)
	}
	var files shelf
	app.Get("/assets/:version/*", func(c *fiber.Ctx) error {
		body := web.Asset(c.Params("*"))
		if body == nil || c.Params("version") != web.Version() {
			return fiber.ErrNotFound
		}
		return files.send(c, c.Params("*"), body)
	})
	app.Get("/qr.svg", qrCode)
	var bundles sync.Map
	app.Get("/flags/regions/:region", func(c *fiber.Ctx) error {
		bundle, made := bundles.Load(c.Params("region"))
		if !made {
			pictures := flags.Region(c.Params("region"))
			if len(pictures) == 0 {
				return fiber.ErrNotFound
			}
			bundle, _ = json.Marshal(pictures) // strings cannot fail
			bundles.Store(c.Params("region"), bundle)
		}
		// A stale bundle does no harm: a picture that it lacks is fetched by itself.
		defer c.Set(fiber.HeaderCacheControl, "public, max-age=604800")
		return files.send(c, c.Params("region")+".json", bundle.([]byte))
	})
	app.Get("/flags/:id", func(c *fiber.Ctx) error {
		picture := flags.Picture(c.Params("id"))
		if picture == nil {
			return fiber.ErrNotFound
		}
		c.Set(fiber.HeaderContentSecurityPolicy, "default-src 'none'; style-src 'unsafe-inline'")
		return files.send(c, c.Params("id")+".svg", picture)
	})
}

// page finds its assets by a relative path, so it works under any sub-path.
func page(c *fiber.Ctx) error {
	c.Set(fiber.HeaderCacheControl, "no-cache")
	c.Set(fiber.HeaderContentSecurityPolicy, pagePolicy)
	c.Set(fiber.HeaderReferrerPolicy, "same-origin") // a room's address is its key
	depth := strings.Count(c.Path(), "/") - 1
	return c.Type("html", "utf-8").SendString(web.Page("./"+strings.Repeat("../", depth), linkTitle(c)))
}

// A shelf sends files whose address changes with their contents, and compresses each once.
type shelf struct{ gzipped sync.Map }

func (s *shelf) send(c *fiber.Ctx, name string, body []byte) error {
	c.Set(fiber.HeaderCacheControl, "public, max-age=31536000, immutable")
	c.Set(fiber.HeaderVary, fiber.HeaderAcceptEncoding)
	c.Type(path.Ext(name))
	if !c.Request().Header.HasAcceptEncoding("gzip") {
		return c.Send(body)
	}
	packed, ok := s.gzipped.Load(name)
	if !ok {
		packed = fasthttp.AppendGzipBytesLevel(nil, body, fasthttp.CompressBestCompression)
		s.gzipped.Store(name, packed)
	}
	c.Set(fiber.HeaderContentEncoding, "gzip")
	return c.Send(packed.([]byte))
}
