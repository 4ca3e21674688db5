//go:build unix

package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

const (
	modulePath   = "github.com/flagrace/flagrace"
	scratchTag   = "v1.2.3"
	hostPlatform = runtime.GOOS + "/" + runtime.GOARCH
)

func TestInstallFromAnArchive(t *testing.T) {
	t.Parallel()
	repo, downloads, home := taggedRepository(t), t.TempDir(), t.TempDir()
	runTool(t, repo, nil, "go", "run", "./cmd/flagrace/internal/dist", "--out", downloads, hostPlatform)

	folder := fmt.Sprintf("flagrace_%s_%s_%s", scratchTag, runtime.GOOS, runtime.GOARCH)
	archive := filepath.Join(downloads, folder+".tar.gz")
	sums := string(must(os.ReadFile(filepath.Join(downloads, "SHA256SUMS"))))
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(must(os.ReadFile(archive))), folder); sums != want {
		t.Fatalf("the checksums are %q, want %q", sums, want)
	}
	runTool(t, home, nil, "tar", "-xzf", archive)
	binary := filepath.Join(home, folder, "flagrace")
	checkNotices(t, binary)
	checkInstalled(t, binary, fmt.Sprintf("commit %.12s, ", runTool(t, repo, nil, "git", "rev-parse", "HEAD")))

	clone := t.TempDir()
	runTool(t, clone, nil, "git", "clone", repo, ".")
	runTool(t, clone, []string{"TZ=Asia/Tokyo"}, "go", "run", "./cmd/flagrace/internal/dist", hostPlatform)
	if again := string(must(os.ReadFile(filepath.Join(clone, "dist", "SHA256SUMS")))); again != sums {
		t.Errorf("another clone gave %q, want %q", again, sums)
	}
}

func TestInstallWithGoFromAGitURL(t *testing.T) {
	t.Parallel()
	repo, home := taggedRepository(t), t.TempDir()
	usual := func(name string) string { return runTool(t, home, nil, "go", "env", name) }
	runTool(t, home, []string{
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repo + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
		"GOPRIVATE=" + modulePath, "GONOPROXY=" + modulePath, "GOBIN=" + home,
		// The made-up version must stay out of the user's module cache, which
		// serves as a proxy instead, so that little is downloaded twice.
		"GOMODCACHE=" + t.TempDir(), "GOSUMDB=off",
		"GOPROXY=file://" + filepath.Join(usual("GOMODCACHE"), "cache", "download") + "," + usual("GOPROXY"),
		// Built as the archive is, it finds its dependencies already compiled.
		"CGO_ENABLED=0", "GOFLAGS=-trimpath -modcacherw",
	}, "go", "install", modulePath+"/cmd/flagrace@"+scratchTag)
	checkInstalled(t, filepath.Join(home, "flagrace"), "")
}

// runTool runs a program to its end. Any git that it starts sees none of the
// user's settings or repository, and cannot reach the network.
func runTool(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	for _, variable := range cmd.Environ() {
		if !strings.HasPrefix(variable, "GIT_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file")
	cmd.Env = append(cmd.Env, env...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(out))
}

// taggedRepository commits the working tree's files to a new repository. It
// copies them itself, so that Go's test cache notices when one changes.
func taggedRepository(t *testing.T) string {
	skipIfShort(t)
	if _, err := exec.LookPath("git"); err != nil {
		skipOutsideCI(t, "git")
	}
	checkout, repo := must(filepath.Abs("../..")), t.TempDir()
	git := func(args ...string) string { return runTool(t, repo, nil, "git", args...) }
	git("init")
	for name := range strings.SplitSeq(git("--work-tree", checkout, "ls-files", "-z", "--others", "--exclude-standard"), "\x00") {
		from, to := filepath.Join(checkout, name), filepath.Join(repo, name)
		if name != "" && must(os.Lstat(from)).Mode().IsRegular() {
			must(0, os.MkdirAll(filepath.Dir(to), 0o755))
			must(0, os.WriteFile(to, must(os.ReadFile(from)), 0o644))
		}
	}
	git("add", ".")
	git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Release")
	git("tag", scratchTag)
	return repo
}

// skipOutsideCI spares a newcomer a program that only one test needs.
func skipOutsideCI(t *testing.T, program string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing, and CI may not skip this test: install it", program)
	}
	t.Skipf("%s is missing: install it to run this test", program)
}

// checkNotices compares the files beside a binary with the binary's own list of its modules.
func checkNotices(t *testing.T, binary string) {
	licences := "THIRD_PARTY_LICENSES.txt"
	wanted := map[string][]string{
		"LICENSE": {"MIT License"}, "README.md": {"# Flagrace"}, "docs/notices.md": {"flag-icons"},
		licences: {"\nGo: LICENSE\n", "The Go Authors", "Apache License", ": NOTICE\n"},
	}
	for _, module := range must(buildinfo.ReadFile(binary)).Deps {
		wanted[licences] = append(wanted[licences], "\n"+module.Path+" "+module.Version+": ")
	}
	for name, parts := range wanted {
		text := string(must(os.ReadFile(filepath.Join(filepath.Dir(binary), name))))
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("%s lacks %q", name, part)
			}
		}
	}
}

// checkInstalled runs a binary in an empty directory, with no environment.
func checkInstalled(t *testing.T, binary, commit string) {
	dir := t.TempDir()
	want := fmt.Sprintf("flagrace %s (%s%s, %s)", scratchTag, commit, runtime.Version(), hostPlatform)
	if got := runTool(t, dir, nil, binary, "version"); got != want {
		t.Errorf("the version is %q, want %q", got, want)
	}
	cmd := exec.CommandContext(t.Context(), binary, "--addr", "127.0.0.1:0")
	cmd.Dir, cmd.Env = dir, []string{}
	address := awaitAddress(t, cmd)
	if code := status(address, "/"); code != 200 {
		t.Errorf("the page has the status %d", code)
	}
	winRound(t, address, client.Options{})
}

// winRound clears a no-guess board by its hints, and looks the result up.
func winRound(t *testing.T, address string, options client.Options) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	c := must(client.Dial(ctx, address, options))
	defer func() { _ = c.Close() }()
	must(c.Solo(ctx, protocol.Settings{Challenge: "mines-044gj00a001nr077s3hr1edfj8nebjtm0bs2wtaf46a0"}))
	for state := protocol.Playing; state == protocol.Playing; {
		state = must(c.Move(ctx, mines.Reveal, *must(c.Hint(ctx)).Cell)).Status
	}
	ended := must(client.Await[*protocol.Ended](ctx, c))
	stored, _, _ := guest{cmp.Or(options.HTTPClient, http.DefaultClient), http.Header{}}.ask(http.MethodGet, address+"/api/results/"+ended.Result, "")
	if !ended.Saved || ended.Standings[0].Status != protocol.Finished || stored != 200 {
		t.Errorf("the round was not won and stored: %+v", ended)
	}
}
