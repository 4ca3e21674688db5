package main

import (
	"os"
	"testing"
)

func TestGeneratedFilesFollowTheSource(t *testing.T) {
	files, err := generate("../../..")
	if err != nil || len(files) < 3 {
		t.Fatal(len(files), err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf(`%s is stale: run "make generate" (%v)`, path, err)
		}
	}
}
