package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"time"
)

// The command's install test unpacks and runs a real tar archive.
func TestWindowsGetsAZipDatedByTheCommit(t *testing.T) {
	date := time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)
	packed := release{target{"windows", "arm64"}, "v1.2.3", date, []file{{"flagrace.exe", 0o755, []byte("MZ")}}}.archive()
	if packed.name != "flagrace_v1.2.3_windows_arm64.zip" {
		t.Fatalf("got %q", packed.name)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.body), int64(len(packed.body)))
	if err != nil {
		t.Fatal(err)
	}
	body, err := fs.ReadFile(archive, "flagrace_v1.2.3_windows_arm64/flagrace.exe")
	if modified := archive.File[0].Modified; err != nil || string(body) != "MZ" || !modified.Equal(date) {
		t.Fatalf("got %q of %v, %v", body, modified, err)
	}
}
