package main

import (
	"bytes"
	"debug/buildinfo"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A release is all that one target's archive holds.
type release struct {
	target  target
	version string
	// date is the commit's, and is given to every file.
	date  time.Time
	files []file
}

type file struct {
	// name has forward slashes.
	name string
	mode fs.FileMode
	body []byte
}

func (f file) writeTo(dir string) {
	path := filepath.Join(dir, filepath.FromSlash(f.name))
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, f.body, f.mode))
}

func buildRelease(t target) release {
	documents := readDocuments()
	licences := file{"THIRD_PARTY_LICENSES.txt", 0o644, must(collectLicences(t.packages()))}
	binary := must(compile(t))
	version, date := readStamp(binary.body)
	return release{t, version, date, append(documents, licences, binary)}
}

// readDocuments takes the docs and the example client along, since the README leads to them.
func readDocuments() (files []file) {
	checkout := os.DirFS(".")
	docs := must(fs.Glob(checkout, "docs/[a-zA-Z]*.*"))
	docs = slices.DeleteFunc(docs, func(name string) bool { return strings.HasSuffix(name, ".go") })
	for _, name := range append([]string{"LICENSE", "README.md", "client/web/example/race.mjs"}, docs...) {
		body, err := fs.ReadFile(checkout, name)
		if err != nil {
			log.Fatalf("%v: run this in the root of a whole checkout", err)
		}
		files = append(files, file{name, 0o644, body})
	}
	return files
}

// compile returns its errors, so that its scratch directory is removed before the program ends.
func compile(t target) (file, error) {
	scratch := must(os.MkdirTemp("", "flagrace-dist"))
	defer func() { _ = os.RemoveAll(scratch) }()
	name := "flagrace"
	if t.os == "windows" {
		name += ".exe"
	}
	path := filepath.Join(scratch, name)
	if _, err := t.goCommand("build", "-ldflags=-s -w", "-o", path, mainPackage); err != nil {
		return file{}, err
	}
	body, err := os.ReadFile(path)
	return file{name, 0o755, body}, err
}

// readStamp takes the version from the binary, so that an archive's name and
// "flagrace version" cannot differ.
func readStamp(binary []byte) (version string, date time.Time) {
	info := must(buildinfo.Read(bytes.NewReader(binary)))
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" && strings.HasPrefix(info.Main.Version, "v") {
			return info.Main.Version, must(time.Parse(time.RFC3339, setting.Value))
		}
	}
	// Outside a git clone there is no commit. Any fixed date that zip can hold will do.
	return "devel", time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
}
