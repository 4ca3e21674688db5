package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// tree makes files that each hold "text of" and their name.
func tree(t *testing.T, names ...string) string {
	root := t.TempDir()
	for _, name := range names {
		file{name, 0o644, []byte("text of " + name)}.writeTo(root)
	}
	return root
}

func TestLicencesAreThoseAboveALinkedPackage(t *testing.T) {
	root := tree(t, "LICENSE.txt", "NOTICE", "license.go", "fork/COPYING", "fork/linked/a.go", "unlinked/LICENSE")
	text, err := collectLicences([]linkedPackage{
		{Dir: filepath.Join(root, "fork", "linked"), Module: &module{Path: "example.com/m", Version: "v1.0.0", Dir: root}},
		{Dir: root, Module: &module{Path: "example.com/m", Version: "v1.0.0", Dir: root}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]int{
		"example.com/m v1.0.0: fork/COPYING": 1, "text of fork/COPYING": 1, "text of LICENSE.txt": 1, "text of NOTICE": 1,
		"license.go": 0, "unlinked": 0, root: 0,
	} {
		if got := strings.Count(string(text), part); got != want {
			t.Errorf("%q comes %d times, want %d", part, got, want)
		}
	}
}

func TestModuleWithoutALicenceStopsTheBuild(t *testing.T) {
	root := tree(t, "NOTICE", "license.go", "fork/LICENSE")
	_, err := collectLicences([]linkedPackage{{Dir: filepath.Join(root, "fork"), Module: &module{Path: "example.com/m", Version: "v1.0.0", Dir: root}}})
	if err == nil || !strings.Contains(err.Error(), "example.com/m v1.0.0 has no licence file") {
		t.Fatalf("got %v", err)
	}
}

func TestGoLicenceIsFoundWhereverGoCameFrom(t *testing.T) {
	for _, licence := range []string{"LICENSE", "src/vendor/golang.org/x/net/LICENSE"} {
		root := tree(t, licence, "src/fmt/print.go")
		text, err := collectLicences([]linkedPackage{{Dir: filepath.Join(root, "src", "fmt"), Root: root}})
		if err != nil || !strings.Contains(string(text), "Go: LICENSE") || !strings.Contains(string(text), "text of "+licence) {
			t.Errorf("%s: got %s, %v", licence, text, err)
		}
	}
}
