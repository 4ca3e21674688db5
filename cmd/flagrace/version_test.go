package main

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

func TestVersionSaysWhatTheBuildRecorded(t *testing.T) {
	const revision = "0123456789abcdef0123456789abcdef01234567"
	for _, c := range []struct{ build, version, revision, want string }{
		{"go run", "(devel)", "", "devel ("},
		{"a tagged checkout", "v1.2.3", revision, "v1.2.3 (commit 0123456789ab, "},
		{"an edited checkout", "v1.2.3+dirty", revision, "v1.2.3+dirty (commit 0123456789ab, "},
		{"go install of a tag", "v1.2.3", "", "v1.2.3 ("},
		{"go install of a branch", "v1.2.4-0.20260102030405-0123456789ab", "", "v1.2.4-0.20260102030405-0123456789ab (commit 0123456789ab, "},
	} {
		got := describeBuild(&debug.BuildInfo{GoVersion: "go1.26.1", Main: debug.Module{Version: c.version}, Settings: []debug.BuildSetting{
			{Key: "GOOS", Value: "darwin"}, {Key: "GOARCH", Value: "arm64"}, {Key: "vcs.revision", Value: c.revision},
		}})
		if want := "flagrace " + c.want + "go1.26.1, darwin/arm64)"; got != want {
			t.Errorf("%s: got %q, want %q", c.build, got, want)
		}
	}
}

func TestVersionIsACommandAndAFlag(t *testing.T) {
	for _, line := range []string{"version", "--version", "-version"} {
		if got, err := output(t, line); err != nil || !strings.HasSuffix(got, runtime.GOOS+"/"+runtime.GOARCH+")\n") {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}
