package httpapi

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"
)

// A tagger makes ETags. A tag is a hash of all that its answer is made from, so nothing has to be told when that changes.
type tagger struct {
	// release differs between any two programs that could answer differently.
	release string
}

// newTagger gives the nodes and restarts of one build the same tags, if the build says exactly what its source was.
func newTagger(build *debug.BuildInfo, known bool) tagger {
	if known && (build.Main.Sum != "" || slices.Contains(build.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "false"})) {
		return tagger{fmt.Sprintf("%x", sha256.Sum256([]byte(build.String())))}
	}
	return tagger{rand.Text()}
}

// tag names the answer that follows from a request's address and from those sources.
func (t tagger) tag(c *fiber.Ctx, sources ...any) (string, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode([]any{t.release, c.Request().RequestURI(), sources})
	return fmt.Sprintf(`"%x"`, hash.Sum(nil)[:16]), err
}

// revalidate answers 304 if the request has the tag, and only otherwise runs the route. Whatever could refuse the reader must come first.
func revalidate(c *fiber.Ctx, tag string, route fiber.Handler) error {
	if strings.Contains(c.Get(fiber.HeaderIfNoneMatch), tag) {
		c.Status(fiber.StatusNotModified)
	} else if err := route(c); err != nil {
		return err
	}
	c.Set(fiber.HeaderETag, "W/"+tag) // weak, since it stands for the compressed answer too
	c.Set(fiber.HeaderCacheControl, "private, no-cache")
	return nil
}

// fixed is for a route whose answer follows from its address alone.
func (t tagger) fixed(route fiber.Handler) fiber.Handler {
	return func(c *fiber.Ctx) error {
		tag, err := t.tag(c)
		if err != nil {
			return err
		}
		return revalidate(c, tag, route)
	}
}

// fixedBySeed is for a route that draws a seed unless its address has one.
func (t tagger) fixedBySeed(route fiber.Handler) fiber.Handler {
	return func(c *fiber.Ctx) error {
		if c.Query("seed") == "" {
			return route(c)
		}
		return t.fixed(route)(c)
	}
}
