// Package site serves the browser client: its pages, its assets, the games' pictures, and what a chat app shows of a link.
package site

import (
	"crypto/sha256"
	"encoding/base64"
	"path"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/engine"
)

var pagePolicy = sync.OnceValue(func() string { return policyFor(web.Script(), "'none'") })

// policyFor allows the one script that is inside a page, by its hash.
func policyFor(script, forms string) string {
	hash := sha256.Sum256([]byte(script))
	return "default-src 'none'; script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; style-src 'self'; " +
		"img-src 'self' blob: data:; manifest-src 'self'; connect-src 'self'; base-uri 'self'; form-action " + forms + "; frame-ancestors 'none'"
}

// Mount adds the site's routes.
func Mount(app *fiber.App, games engine.Games, previews Previews) {
	// Opening a link takes no seat and starts no clock: chat apps fetch links too.
	paths := []string{
		"/", "/r/:code", "/w/:code", "/tv/:code", "/c/:challenge", "/results/:result", "/players/:player", "/records", "/daily/:game",
		"/identity", "/events/:event", "/events", "/admin", "/notice", "/watch/:code?", "/friends", "/learn", "/me", "/g", "/g/:group",
	}
	for _, game := range games {
		for _, name := range game.Describe().Pages {
			paths = append(paths, "/"+name+"/:item?")
		}
	}
	for _, path := range paths {
		app.Get(path, func(c *fiber.Ctx) error { return page(c, previews) })
	}
	pagePolicy() // bundles the client now, so that no visitor waits for it
	var files shelf
	// A page of any version gets the files that have not changed: their names hold their hashes.
	app.Get("/assets/:version/*", func(c *fiber.Ctx) error {
		if body := web.Asset(c.Params("*")); body != nil {
			return files.send(c, c.Params("*"), body)
		}
		return fiber.ErrNotFound
	})
	app.Get("/qr.svg", qrCode)
	app.Post("/qr.svg", qrCodes)
	for _, game := range games {
		if gallery := game.Features().Pictures; gallery != nil {
			app.Get("/"+gallery.Folder()+"/*", pictures(gallery))
		}
	}
}

func pictures(gallery engine.Gallery) fiber.Handler {
	var files shelf
	var made sync.Map
	return func(c *fiber.Ctx) error {
		path := c.Params("*")
		if _, known := made.Load(path); !known {
			picture, found := gallery.Picture(path)
			if !found {
				return fiber.ErrNotFound
			}
			made.Store(path, picture)
		}
		stored, _ := made.Load(path)
		picture := stored.(engine.Picture)
		if !picture.Immutable {
			defer c.Set(fiber.HeaderCacheControl, "public, max-age=604800")
		}
		c.Set(fiber.HeaderContentSecurityPolicy, "default-src 'none'; style-src 'unsafe-inline'")
		return files.send(c, path+picture.Extension, picture.Body)
	}
}

// page finds its assets by a relative path, so it works under any sub-path.
func page(c *fiber.Ctx, previews Previews) error {
	c.Set(fiber.HeaderCacheControl, "no-cache")
	c.Set(fiber.HeaderContentSecurityPolicy, pagePolicy())
	c.Set(fiber.HeaderReferrerPolicy, "same-origin") // a room's address is its key
	first, _, _ := strings.Cut(c.Route().Path[1:], "/")
	body := []byte(web.Page(first, rootOf(c), previews.of(c, first)))
	if takesGzip(c) {
		body = fasthttp.AppendGzipBytes(nil, body)
	}
	c.Vary(fiber.HeaderAcceptLanguage)
	return c.Type("html", "utf-8").Send(body)
}

// rootOf is the relative way from a request's address to the site's root.
func rootOf(c *fiber.Ctx) string {
	return "./" + strings.Repeat("../", max(strings.Count(c.Path(), "/")-1, 0))
}

// takesGzip reports whether the body must be sent compressed, and sets the headers that say so.
func takesGzip(c *fiber.Ctx) bool {
	c.Set(fiber.HeaderVary, fiber.HeaderAcceptEncoding)
	takes := c.Request().Header.HasAcceptEncoding("gzip")
	if takes {
		c.Set(fiber.HeaderContentEncoding, "gzip")
	}
	return takes
}

// A shelf sends files whose address changes with their contents, and compresses each once.
type shelf struct{ gzipped sync.Map }

func (s *shelf) send(c *fiber.Ctx, name string, body []byte) error {
	c.Set(fiber.HeaderCacheControl, "public, max-age=31536000, immutable")
	c.Type(path.Ext(name))
	if !takesGzip(c) {
		return c.Send(body)
	}
	packed, ok := s.gzipped.Load(name)
	if !ok {
		packed = fasthttp.AppendGzipBytesLevel(nil, body, fasthttp.CompressBestCompression)
		s.gzipped.Store(name, packed)
	}
	return c.Send(packed.([]byte))
}
