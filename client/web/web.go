// Package web embeds the browser client: ES modules that need no build step.
package web

import (
	"bytes"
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

// Asset returns a file that the page loads from assets/VERSION/, or nil.
func Asset(name string) []byte { return survey().assets[name] }

// Version changes whenever an asset does, so assets can be cached for good.
func Version() string { return survey().version }

// Page returns the one HTML page, given the relative way from its address to the site's root
// and its title as HTML.
func Page(root, title string) string {
	return strings.NewReplacer("__ROOT__", root, "__TITLE__", title).Replace(survey().page)
}

type site struct {
	version, page string
	assets        map[string][]byte
}

var survey = sync.OnceValue(func() site {
	s, hash := site{assets: map[string][]byte{}}, sha256.New()
	_ = fs.WalkDir(embedded, "assets", func(file string, _ fs.DirEntry, _ error) error {
		if body, err := embedded.ReadFile(file); err == nil { // a directory cannot be read
			name := strings.TrimPrefix(file, "assets/")
			s.assets[name] = slim(name, body)
			_, _ = fmt.Fprintf(hash, "%s %d\n%s", name, len(s.assets[name]), s.assets[name])
		}
		return nil
	})
	// Named up front, modules load together and not one import after another.
	var preloads strings.Builder
	for _, name := range s.importedBy("main.js", nil) {
		fmt.Fprintf(&preloads, `<link rel="modulepreload" href="__ASSETS__/%s">`, name)
	}
	s.version = hex.EncodeToString(hash.Sum(nil)[:6])
	s.page = strings.Replace(s.joinSheets(page), "<!-- modules -->", preloads.String(), 1)
	s.page = strings.ReplaceAll(s.page, "__ASSETS__", "assets/"+s.version)
	return s
})

var (
	sheetLink = regexp.MustCompile(`<link rel="stylesheet" href="__ASSETS__/([^"]+)">\s*`)
	sheetURL  = regexp.MustCompile(`url\("(\.[^"]+)"\)`)
)

// joinSheets makes one asset of a page's style sheets, which compress far better
// together, and returns the page with one link to it.
func (s site) joinSheets(page string) string {
	const joined = "style.css"
	link := `<link rel="stylesheet" href="__ASSETS__/` + joined + `">`
	return sheetLink.ReplaceAllStringFunc(page, func(old string) string {
		name := sheetLink.FindStringSubmatch(old)[1]
		s.assets[joined] = append(s.assets[joined], sheetURL.ReplaceAll(s.assets[name], []byte(`url("`+path.Dir(name)+`/$1")`))...)
		first := link
		link = ""
		return first
	})
}

// ballast is indentation, and comments that begin a line. No string in the
// client spans lines, so a line's start is never inside one.
var ballast = regexp.MustCompile(`(?m)^ *(?://.*|/\*(?s:.*?)\*/)?`)

// slim makes a first visit lighter, and keeps every line's number.
func slim(name string, body []byte) []byte {
	if ext := path.Ext(name); ext != ".js" && ext != ".css" {
		return body
	}
	return ballast.ReplaceAllFunc(body, func(cut []byte) []byte { return bytes.Repeat([]byte("\n"), bytes.Count(cut, []byte("\n"))) })
}

var staticImport = regexp.MustCompile(`from "(\.[^"]+)";`)

// importedBy adds a module to a list, with all that it needs before it can run.
func (s site) importedBy(name string, list []string) []string {
	if slices.Contains(list, name) {
		return list
	}
	list = append(list, name)
	for _, match := range staticImport.FindAllSubmatch(s.assets[name], -1) {
		list = s.importedBy(path.Join(path.Dir(name), string(match[1])), list)
	}
	return list
}
