// Dist builds the release archives. It runs in the root of the checkout:
//
//	go run ./cmd/flagrace/internal/dist [--out DIRECTORY] [--unpacked] [OS/ARCH ...]
//
// The same commit and the same release of Go give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	out := flag.String("out", "dist", "`directory` to write to")
	unpacked := flag.Bool("unpacked", false, "write one target's files as they are, for an image")
	flag.Parse()
	switch chosen := chooseTargets(flag.Args()); {
	case !*unpacked:
		writeArchives(*out, chosen)
	case len(chosen) != 1:
		log.Fatalf("--unpacked cannot write %d targets to one directory: name one", len(chosen))
	default:
		for _, f := range buildRelease(chosen[0]).files {
			f.writeTo(*out)
		}
	}
}

// check ends the program at an error, since a build can recover from none.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func chooseTargets(names []string) []target {
	if len(names) == 0 {
		return targets
	}
	var chosen []target
	for _, name := range names {
		system, arch, _ := strings.Cut(name, "/")
		if !slices.Contains(targets, target{system, arch}) {
			log.Fatalf("there is no target %q: choose from %v", name, targets)
		}
		chosen = append(chosen, target{system, arch})
	}
	return chosen
}

func writeArchives(out string, chosen []target) {
	var sums []byte
	for _, t := range chosen {
		archive := buildRelease(t).archive()
		archive.writeTo(out)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.body), archive.name)
		fmt.Println(filepath.Join(out, archive.name))
	}
	file{"SHA256SUMS", 0o644, sums}.writeTo(out)
}
