// Package flags holds a picture of each place's flag. A picture is named by a
// hash, and nothing in it says whose flag it is.
package flags

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

//go:generate go run ./internal/pack ../../../client/web/node_modules/flag-icons flags.zip

//go:embed flags.zip
var archive []byte

// ID returns the name of a place's picture, given its ISO 3166 code.
func ID(code string) string { return load().ids[code] }

// Picture returns the SVG picture of that name, or nil. Do not change it.
func Picture(id string) []byte { return load().pictures[id] }

// Region returns every picture that a region's mazes can hold, by name: for "chosen" that is all. It is
// empty for a region that does not exist.
func Region(region string) map[string]string {
	pictures := map[string]string{}
	for _, place := range atlas.Edition(atlas.Latest) {
		if region == "chosen" || slices.Contains(place.Regions, region) {
			pictures[ID(place.Code)] = string(Picture(ID(place.Code)))
		}
	}
	return pictures
}

type album struct {
	ids      map[string]string
	pictures map[string][]byte
}

var load = sync.OnceValue(func() album {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		panic(err)
	}
	a := album{ids: map[string]string{}, pictures: map[string][]byte{}}
	for _, file := range files.File {
		code, isPicture := strings.CutSuffix(file.Name, ".svg")
		if !isPicture {
			continue
		}
		picture, err := fs.ReadFile(files, file.Name)
		if err != nil {
			panic(err)
		}
		a.ids[code], a.pictures[file.Comment] = file.Comment, picture
	}
	return a
})
