package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	licenceName = regexp.MustCompile(`(?i)^(mit-|un)?(licen[cs]e|copying)\b`)
	noticeName  = regexp.MustCompile(`(?i)^(notices?|patents|copyright)\b`)
)

// collectLicences gives the full texts that cover the packages: those of Go and
// of each module, and those of code that a module carries in a folder of its own.
func collectLicences(packages []linkedPackage) ([]byte, error) {
	paths := map[string]string{} // by heading
	for _, p := range packages {
		owner, root := "Go", p.Root
		if p.Module != nil {
			if p.Module.Main {
				continue
			}
			owner, root = p.Module.Path+" "+p.Module.Version, p.Module.Dir
		}
		if err := findLicences(paths, owner, root, p.Dir); err != nil {
			return nil, err
		}
	}
	text := []byte("Flagrace's binary includes the following software. docs/notices.md covers its data and pictures.\n")
	rule := strings.Repeat("=", 80)
	for _, heading := range slices.Sorted(maps.Keys(paths)) {
		body := must(os.ReadFile(paths[heading]))
		text = fmt.Appendf(text, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, heading, bytes.TrimRight(body, "\r\n"))
	}
	return text, nil
}

// findLicences adds the texts from a package's directory up to its owner's root.
func findLicences(paths map[string]string, owner, root, dir string) error {
	for relative := must(filepath.Rel(root, dir)); ; relative = filepath.Dir(relative) {
		source := filepath.Join(root, relative)
		if owner == "Go" && relative == "." {
			source = goLicenceDir(root)
		}
		names := legalFiles(source)
		for _, name := range names {
			paths[owner+": "+filepath.ToSlash(filepath.Join(relative, name))] = filepath.Join(source, name)
		}
		if relative != "." {
			continue
		}
		if !slices.ContainsFunc(names, licenceName.MatchString) {
			return fmt.Errorf("%s has no licence file in %s: use a copy or a release that has one, or do without it", owner, root)
		}
		return nil
	}
}

// goLicenceDir allows for package managers that move Go's licence out of its
// root. The modules that Go vendors from its own authors have the same texts.
func goLicenceDir(root string) string {
	if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
		return filepath.Join(root, "src", "vendor", "golang.org", "x", "net")
	}
	return root
}

func legalFiles(dir string) (names []string) {
	for _, entry := range must(os.ReadDir(dir)) {
		name := entry.Name()
		if !entry.IsDir() && filepath.Ext(name) != ".go" && (licenceName.MatchString(name) || noticeName.MatchString(name)) {
			names = append(names, name)
		}
	}
	return names
}
