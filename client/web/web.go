// Package web embeds the browser client: ES modules that need no build step.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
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

// Page returns the one HTML page, given the relative way from its address to the site's root
// and its title as HTML.
func Page(root, title string) string {
	return strings.NewReplacer("__ROOT__", root, "__TITLE__", title).Replace(survey().page)
}

type site struct{ version, page string }

var survey = sync.OnceValue(func() site {
	hash := sha256.New()
	_ = fs.WalkDir(Assets(), ".", func(name string, _ fs.DirEntry, _ error) error {
		body, _ := fs.ReadFile(Assets(), name) // empty for a directory
		_, _ = fmt.Fprintf(hash, "%s %d\n%s", name, len(body), body)
		return nil
	})
	// Named up front, modules load together and not one import after another.
	var preloads strings.Builder
	for _, name := range importedBy("main.js", nil) {
		fmt.Fprintf(&preloads, `<link rel="modulepreload" href="__ASSETS__/%s">`, name)
	}
	version := hex.EncodeToString(hash.Sum(nil)[:6])
	filled := strings.Replace(page, "<!-- modules -->", preloads.String(), 1)
	return site{version, strings.ReplaceAll(filled, "__ASSETS__", "assets/"+version)}
})

var staticImport = regexp.MustCompile(`from "(\.[^"]+)";`)

// importedBy adds a module to a list, with all that it needs before it can run.
func importedBy(name string, list []string) []string {
	if slices.Contains(list, name) {
		return list
	}
	list = append(list, name)
	source, _ := fs.ReadFile(Assets(), name) // a missing module fails in the browser's tests
	for _, match := range staticImport.FindAllSubmatch(source, -1) {
		list = importedBy(path.Join(path.Dir(name), string(match[1])), list)
	}
	return list
}
