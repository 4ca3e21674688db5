// Pack writes the archive of flag pictures from the npm package flag-icons,
// taking out of each picture whatever names its country, and detail too fine to see.
package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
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
	add := func(name, comment, text string) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Comment: comment, Method: zip.Deflate})
		if err == nil {
			_, err = file.Write([]byte(text))
		}
		return err
	}
	licence, err := os.ReadFile(filepath.Join(source, "LICENSE"))
	if err = cmp.Or(err, add("LICENSE", "", string(licence))); err != nil {
		return err
	}
	for _, place := range atlas.Territories() {
		id, picture, err := pictureOf(source, place.Code)
		if err = cmp.Or(err, add(place.Code+".svg", id, picture)); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(target, out.Bytes(), 0o644)
}

// pictureOf gives a flag its true shape where flag-icons allows that: it draws each as 4:3 and as a square.
// The id is always a hash of the former before it is simplified, since programs know flags by it.
func pictureOf(source, code string) (id, picture string, err error) {
	read := func(shape string) string {
		text, failed := os.ReadFile(filepath.Join(source, "flags", shape, strings.ToLower(code)+".svg"))
		err = cmp.Or(err, failed)
		return anonymise(string(text))
	}
	picture = read("4x3")
	sum := sha256.Sum256([]byte(picture))
	switch code {
	case "CH", "VA":
		picture = read("1x1")
	case "NP": // its pennants fill only the left of the picture
		picture = strings.Replace(picture, `viewBox="0 0 640 480"`, `viewBox="0 0 388 480"`, 1)
	}
	if err == nil {
		picture, err = simplify(picture)
	}
	return hex.EncodeToString(sum[:6]), picture, err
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
