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

func TestSheetsAreJoinedInOrderAndStillFindTheirPictures(t *testing.T) {
	s := site{assets: map[string][]byte{"style/a.css": []byte("a{}\n"), "games/x/b.css": []byte(`b{mask:url("../../img/b.svg")}`)}}
	page := s.joinSheets(`<link rel="stylesheet" href="__ASSETS__/style/a.css"> <link rel="stylesheet" href="__ASSETS__/games/x/b.css">`)
	if want := `<link rel="stylesheet" href="__ASSETS__/style.css">`; page != want {
		t.Errorf("got the page %q, want %q", page, want)
	}
	if got, want := string(s.assets["style.css"]), "a{}\n"+`b{mask:url("games/x/../../img/b.svg")}`; got != want {
		t.Errorf("got the sheet %q, want %q", got, want)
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
