package server

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/engine/maze/flags"
)

// pagePolicy allows the one script that is inside the page, by its hash.
var pagePolicy = sync.OnceValue(func() string {
	_, script, _ := strings.Cut(web.Page("", ""), "<script>")
	script, _, _ = strings.Cut(script, "</script>")
	hash := sha256.Sum256([]byte(script))
	return "default-src 'none'; script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; style-src 'self'; " +
		"img-src 'self' blob: data:; manifest-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
})

// unbundledModule matches what a page from before there was a bundle fetches for
// its next screen or language. Such a page cannot tell that it is out of date, so it
// is given a module that reloads it.
var unbundledModule = regexp.MustCompile(`^(screens|lang)/\w+\.js$`)

const reloadingModule = "location.reload(); await new Promise(() => {});"

func (s *server) routePages(app *fiber.App) {
	// Opening a link takes no seat and starts no clock: chat apps fetch links too.
	for _, path := range []string{"/", "/r/:code", "/w/:code", "/tv/:code", "/c/:challenge", "/results/:result", "/players/:player", "/records", "/daily/:game", "/learn/:lesson?", "/file/:number?", "/atlas/:country?", "/identity", "/events/:event", "/events", "/admin", "/notice"} {
		app.Get(path, s.page)
	}
	pagePolicy() // bundles the client now, so that no visitor waits for it
	var files shelf
	// A page of any version gets the files that have not changed: their names hold their hashes.
	app.Get("/assets/:version/*", func(c *fiber.Ctx) error {
		name := c.Params("*")
		if body := web.Asset(name); body != nil {
			return files.send(c, name, body)
		}
		if unbundledModule.MatchString(name) {
			return c.Type("js").SendString(reloadingModule)
		}
		return fiber.ErrNotFound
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
func (s *server) page(c *fiber.Ctx) error {
	c.Set(fiber.HeaderCacheControl, "no-cache")
	c.Set(fiber.HeaderContentSecurityPolicy, pagePolicy())
	c.Set(fiber.HeaderReferrerPolicy, "same-origin") // a room's address is its key
	depth := strings.Count(c.Path(), "/") - 1
	return c.Type("html", "utf-8").SendString(web.Page("./"+strings.Repeat("../", depth), linkTitle(c, cmp.Or(s.policy.Load().Name, "Flagrace"))))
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
