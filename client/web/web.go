// Package web embeds the browser client: ES modules that need no build step.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

//go:generate go test -run TestBrowserTypesFollowTheGoOnes -update

//go:embed index.html
var page string

//go:embed assets
var embedded embed.FS

// Assets returns the files that the page loads from assets/VERSION/.
func Assets() fs.FS {
	assets, _ := fs.Sub(embedded, "assets") // the name is valid
	return assets
}

// Version changes whenever an asset does, so assets can be cached for good.
func Version() string { return survey().version }

// Page returns the one HTML page, given the relative way from its address to the site's root.
func Page(root string) string {
	return strings.Replace(survey().page, "__ROOT__", root, 1)
}

type site struct{ version, page string }

var survey = sync.OnceValue(func() site {
	hash := sha256.New()
	var preloads strings.Builder
	_ = fs.WalkDir(Assets(), ".", func(name string, _ fs.DirEntry, _ error) error {
		body, _ := fs.ReadFile(Assets(), name) // empty for a directory
		_, _ = fmt.Fprintf(hash, "%s %d\n%s", name, len(body), body)
		// Named up front, modules load together and not one import after another.
		if strings.HasSuffix(name, ".js") && (!strings.HasPrefix(name, "lang/") || name == "lang/en.js") {
			fmt.Fprintf(&preloads, `<link rel="modulepreload" href="__ASSETS__/%s">`, name)
		}
		return nil
	})
	version := hex.EncodeToString(hash.Sum(nil)[:6])
	filled := strings.Replace(page, "<!-- modules -->", preloads.String(), 1)
	return site{version, strings.ReplaceAll(filled, "__ASSETS__", "assets/"+version)}
})
