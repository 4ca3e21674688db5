// Pack writes the archive of flag pictures from the npm package flag-icons,
// taking out of each picture whatever names its country.
package main

import (
	"archive/zip"
	"bytes"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: pack FLAG_ICONS_DIR ARCHIVE")
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(source, target string) error {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name, path string, edit func(string) string) error {
		text, err := os.ReadFile(filepath.Join(source, path))
		if err != nil {
			return err
		}
		file, err := archive.Create(name)
		if err != nil {
			return err
		}
		_, err = file.Write([]byte(edit(string(text))))
		return err
	}
	if err := add("LICENSE", "LICENSE", strings.Clone); err != nil {
		return err
	}
	for _, place := range atlas.Places() {
		if err := add(place.Code+".svg", "flags/4x3/"+strings.ToLower(place.Code)+".svg", anonymise); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(target, out.Bytes(), 0o644)
}

var (
	telltale = regexp.MustCompile(` (id="flag-icons-[^"]*"|(class|aria-label|font-family)="[^"]*")`)
	idUse    = regexp.MustCompile(`( id="|href="#|url\(#)([^")]+)`)
	indent   = regexp.MustCompile(`>\s+<`)
)

// anonymise drops labels and numbers the ids, which all start with the country's code.
func anonymise(svg string) string {
	numbers := map[string]int{}
	svg = idUse.ReplaceAllStringFunc(telltale.ReplaceAllString(svg, ""), func(use string) string {
		parts := idUse.FindStringSubmatch(use)
		if _, seen := numbers[parts[2]]; !seen {
			numbers[parts[2]] = len(numbers)
		}
		return parts[1] + "_" + strconv.Itoa(numbers[parts[2]])
	})
	return indent.ReplaceAllString(svg, "><")
}
