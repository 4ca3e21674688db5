package storage

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// withAssistedMarked returns the result, or a copy if a run in it lacks the mark. The release of
// format 2 marked no assisted run, and its results come from its files and from its nodes in a cluster.
func withAssistedMarked(result *protocol.Result) *protocol.Result {
	// The maze's names were the only option that assisted.
	var options struct{ ShowNames bool }
	if bytes.Contains(result.Settings.Puzzle, []byte("showNames")) {
		_ = json.Unmarshal(result.Settings.Puzzle, &options) // options that cannot be read show no names
	}
	unmarked := func(s protocol.Standing) bool { return !s.Assisted && (s.Hints > 0 || options.ShowNames && !s.Ghost) }
	if !slices.ContainsFunc(result.Standings, unmarked) {
		return result
	}
	marked := *result
	marked.Standings = slices.Clone(result.Standings)
	for i, standing := range marked.Standings {
		marked.Standings[i].Assisted = standing.Assisted || unmarked(standing)
	}
	return &marked
}
