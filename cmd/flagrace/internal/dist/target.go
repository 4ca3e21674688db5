package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

const mainPackage = "./cmd/flagrace"

type target struct{ os, arch string }

var targets = []target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (t target) String() string { return t.os + "/" + t.arch }

// goCommand runs go for the target, with none of the builder's own settings
// that commonly change a binary.
func (t target) goCommand(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "GOAMD64=v1", "GOARM64=v8.0",
		"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -mod=readonly -buildvcs=auto")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s failed for %s (%w): mend what it reports above", args[0], t, err)
	}
	return out, nil
}

// A linkedPackage is an entry of "go list".
type linkedPackage struct {
	Dir, Root string
	// Module is nil in the standard library, whose Root is Go's own directory.
	Module *module
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// packages lists what the target's binary is made of.
func (t target) packages() (all []linkedPackage) {
	out := must(t.goCommand("list", "-deps", "-json=Dir,Root,Module", mainPackage))
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p linkedPackage
		check(decoder.Decode(&p))
		all = append(all, p)
	}
	return all
}
