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
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "`directory` to write to")
	unpacked := flag.Bool("unpacked", false, "write one target's files as they are, for an image")
	flag.Parse()
	if err := run(*out, *unpacked, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(out string, unpacked bool, names []string) error {
	chosen, err := chooseTargets(names)
	switch {
	case err != nil:
		return err
	case !unpacked:
		return writeArchives(out, chosen)
	case len(chosen) != 1:
		return fmt.Errorf("--unpacked cannot write %d targets to one directory: name one", len(chosen))
	}
	return writeUnpacked(out, chosen[0])
}

func chooseTargets(names []string) ([]target, error) {
	if len(names) == 0 {
		return targets, nil
	}
	var chosen []target
	for _, name := range names {
		system, arch, _ := strings.Cut(name, "/")
		if !slices.Contains(targets, target{system, arch}) {
			return nil, fmt.Errorf("there is no target %q: choose from %v", name, targets)
		}
		chosen = append(chosen, target{system, arch})
	}
	return chosen, nil
}

func writeArchives(out string, chosen []target) error {
	var sums []byte
	for _, t := range chosen {
		r, err := buildRelease(t)
		if err != nil {
			return err
		}
		archive, err := r.archive()
		if err != nil {
			return err
		}
		if err := archive.writeTo(out); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.body), archive.name)
		fmt.Println(filepath.Join(out, archive.name))
	}
	return file{"SHA256SUMS", 0o644, sums}.writeTo(out)
}

func writeUnpacked(out string, t target) error {
	r, err := buildRelease(t)
	if err != nil {
		return err
	}
	for _, f := range r.files {
		if err := f.writeTo(out); err != nil {
			return err
		}
	}
	return nil
}
