package server

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// ids maps those that a transcript shortens to what they are in this run.
type ids map[string]string

func (known ids) fillIn(text string) string {
	for short, whole := range known {
		text = strings.ReplaceAll(text, short, whole)
	}
	return text
}

// match reports whether got has all that is in want, and learns the ids that are new.
func (known ids) match(want, got any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if !known.match(value, fields[name]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := got.([]any)
		for i, item := range want {
			if len(items) != len(want) || !known.match(item, items[i]) {
				return false
			}
		}
		return true
	case string:
		if whole, ok := got.(string); ok && strings.HasSuffix(want, "…") {
			known[want] = whole
			return true
		}
	}
	return want == got
}

func TestTranscriptInTheDocsIsWhatAServerSays(t *testing.T) {
	s, known := newSite(t), ids{}
	sockets, unread := map[string]*rawSocket{"Ada": s.raw(), "Lin": s.raw()}, map[string][]any{}
	ctx, cancel := context.WithTimeout(s.ctx, 30*time.Second)
	defer cancel()
	lines := regexp.MustCompile(`(?m)^(\w+) ([→←]) (.*)$`).FindAllStringSubmatch(string(must(os.ReadFile("../../docs/programs.md"))), -1)
	if len(lines) < 20 {
		t.Fatalf("found %d lines", len(lines))
	}
	for _, line := range lines {
		who, text := line[1], known.fillIn(line[3])
		if line[2] == "→" {
			sockets[who].write(text)
			continue
		}
		var passed []string
		for found := false; !found; unread[who] = unread[who][1:] {
			if len(unread[who]) == 0 {
				_, frame, err := sockets[who].Read(ctx)
				if err != nil {
					t.Fatalf("%s did not come: %v, after %s", line[0], err, passed)
				} else if frame[0] != '[' {
					frame = []byte("[" + string(frame) + "]")
				}
				unread[who] = decode[[]any](frame)
			}
			learnt := ids{}
			if found = learnt.match(decode[any]([]byte(text)), unread[who][0]); found {
				maps.Copy(known, learnt)
			}
			passed = append(passed, string(must(json.Marshal(unread[who][0]))))
		}
	}
}
