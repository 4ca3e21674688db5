package main

import (
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"
)

type versionCommand struct{}

func (versionCommand) Run(con console) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary holds no record of its build: build it with the go command")
	}
	_, err := fmt.Fprintln(con.out, describeBuild(info))
	return err
}

var pseudoVersion = regexp.MustCompile(`[-.]\d{14}-([0-9a-f]{12})$`)

// describeBuild leaves out what Go did not record: "go run" knows neither
// version nor commit, and "go install" of a tag knows no commit.
func describeBuild(info *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	version, commit := info.Main.Version, settings["vcs.revision"]
	if !strings.HasPrefix(version, "v") {
		version = "devel"
	}
	if match := pseudoVersion.FindStringSubmatch(version); match != nil {
		commit = match[1]
	}
	if commit != "" {
		commit = fmt.Sprintf("commit %.12s, ", commit)
	}
	return fmt.Sprintf("flagrace %s (%s%s, %s/%s)", version, commit, info.GoVersion, settings["GOOS"], settings["GOARCH"])
}
