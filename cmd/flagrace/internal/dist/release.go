package main

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"io/fs"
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

func (f file) writeTo(dir string) error {
	path := filepath.Join(dir, filepath.FromSlash(f.name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, f.body, f.mode)
}

func buildRelease(t target) (release, error) {
	documents, err := readDocuments()
	if err != nil {
		return release{}, fmt.Errorf("%w: run this in the root of a whole checkout", err)
	}
	packages, err := t.packages()
	if err != nil {
		return release{}, err
	}
	licences, err := collectLicences(packages)
	if err != nil {
		return release{}, err
	}
	binary, err := compile(t)
	if err != nil {
		return release{}, err
	}
	version, date, err := readStamp(binary.body)
	return release{t, version, date, append(documents, file{"THIRD_PARTY_LICENSES.txt", 0o644, licences}, binary)}, err
}

// readDocuments takes the docs and the example client along, since the README leads to them.
func readDocuments() ([]file, error) {
	checkout := os.DirFS(".")
	docs, err := fs.Glob(checkout, "docs/[a-zA-Z]*.*")
	if err != nil {
		return nil, err
	}
	docs = slices.DeleteFunc(docs, func(name string) bool { return strings.HasSuffix(name, ".go") })
	var files []file
	for _, name := range append([]string{"LICENSE", "README.md", "client/web/example/race.mjs"}, docs...) {
		body, err := fs.ReadFile(checkout, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, body})
	}
	return files, nil
}

func compile(t target) (file, error) {
	scratch, err := os.MkdirTemp("", "flagrace-dist")
	if err != nil {
		return file{}, err
	}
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
func readStamp(binary []byte) (version string, date time.Time, err error) {
	info, err := buildinfo.Read(bytes.NewReader(binary))
	if err != nil {
		return "", date, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" && strings.HasPrefix(info.Main.Version, "v") {
			date, err = time.Parse(time.RFC3339, setting.Value)
			return info.Main.Version, date, err
		}
	}
	// Outside a git clone there is no commit. Any fixed date that zip can hold will do.
	return "devel", time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), nil
}
