package web

import (
	"regexp"
	"strings"
	"testing"
)

func TestSlimKeepsCodeAndLineNumbers(t *testing.T) {
	source := "/**\n * @param {string} a\n */\n  // why\n  /** @type {T} */ (x).go(\"http://a/*b\"); // so\n"
	if got, want := string(slim("a.js", []byte(source))), "\n\n\n\n (x).go(\"http://a/*b\"); // so\n"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

// slim relies on this.
func TestNoTemplateLiteralSpansLines(t *testing.T) {
	for name, source := range survey().assets {
		for line := range strings.Lines(string(source)) {
			if strings.HasSuffix(name, ".js") && strings.Count(regexp.MustCompile(` // .*`).ReplaceAllString(line, ""), "`")%2 == 1 {
				t.Errorf("%s: %s", name, line)
			}
		}
	}
}
