package httpapi

import (
	"runtime/debug"
	"strconv"
	"testing"
)

func TestOnlyBuildsOfOneSourceShareTags(t *testing.T) {
	of := func(commit, modified string) tagger {
		return newTagger(&debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: commit}, {Key: "vcs.modified", Value: modified}}}, true)
	}
	clean, edited := of("a", "false"), of("a", "true")
	if clean != of("a", "false") || clean == of("b", "false") || edited == of("a", "true") {
		t.Errorf("got %v and %v", clean, edited)
	}
}

func TestKeptReviewsStayWithinTheirBound(t *testing.T) {
	var kept keptReviews
	for i := range 10 {
		kept.keep(strconv.Itoa(i), make([]byte, keptReviewBytes/4))
	}
	if kept.keep("huge", make([]byte, keptReviewBytes)); len(kept.byTag) > 3 || kept.find("9") == nil {
		t.Errorf("%d are kept", len(kept.byTag))
	}
}
