// Package release builds the last release from its commit, for tests to upgrade from.
package release

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Last is the commit of the last release.
const Last = "d096253"

// ErrNoCommit says that the source is not a clone that goes back to the last release.
var ErrNoCommit = errors.New("this copy of the source lacks commit " + Last)

// Build makes the last release's program in an empty directory, and returns its path.
// The working directory must be within the repository.
func Build(ctx context.Context, dir string) (string, error) {
	root, err := exec.CommandContext(ctx, "git", "rev-parse", "--show-toplevel").Output()
	if err != nil {
		return "", ErrNoCommit
	}
	archive, err := exec.CommandContext(ctx, "git", "-C", string(bytes.TrimSpace(root)), "archive", Last).Output()
	if err != nil {
		return "", ErrNoCommit
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	unpack := exec.CommandContext(ctx, "tar", "-x")
	unpack.Stdin = bytes.NewReader(archive)
	for _, step := range []*exec.Cmd{unpack, exec.CommandContext(ctx, "go", "build", "-o", "flagrace", "./cmd/flagrace")} {
		step.Dir = dir
		if out, err := step.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w: %s", Last, err, out)
		}
	}
	return filepath.Join(dir, "flagrace"), nil
}
