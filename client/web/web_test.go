package web

import (
	"maps"
	"path"
	"regexp"
	"strings"
	"testing"
)

func mustBuild(t *testing.T, sources files) site {
	t.Helper()
	s, err := build(sources)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Nodes of one release must agree on every file's name.
func TestSameSourcesGiveTheSameSite(t *testing.T) {
	if again := mustBuild(t, readSources()); again.version != Version() || !maps.Equal(again.pages, built().pages) {
		t.Fatalf("one build is version %s, and the next %s", Version(), again.version)
	}
}

// The server gives a file to a page of any version, so no name may stand for two scripts, sheets or texts.
func TestChangedCodeOrTextGetsANewName(t *testing.T) {
	for source, edit := range map[string][2]string{
		"screens/records/screen.js": {`"day"`, `"hour"`}, "games/maze/maze.css": {"1.8%", "1.9%"},
		"style/tokens.css": {"#ffc233", "#ffc234"}, "lang/fr.json": {"Langue", "Parler"},
	} {
		sources := readSources()
		sources[source] = []byte(strings.Replace(string(sources[source]), edit[0], edit[1], 1))
		next := mustBuild(t, sources)
		if next.version == Version() {
			t.Errorf("%s changed and the version did not", source)
		}
		for name, body := range next.files {
			if old := Asset(name); old != nil && string(old) != string(body) {
				t.Errorf("%s changed, and %s with it under the same name", source, name)
			}
		}
	}
}

func TestALinksPageNamesTheFilesAndTextOfItsScreen(t *testing.T) {
	for first, want := range map[string]struct{ text, sign string }{
		"r": {"core party round", "lobby.invite"}, "w": {"core party round", "invitation.toWatch"},
		"tv": {"core party round story", "screen.join"}, "c": {"core records", "challenge.lead"}, "records": {"core", "home.solo"},
	} {
		page, code := Page(first, "./", Preview{}), ""
		for _, link := range regexp.MustCompile(`(?:href|src)="assets/\w+/([^"]+\.js)"`).FindAllStringSubmatch(page, -1) {
			code += string(Asset(link[1]))
		}
		if !strings.Contains(page, `data-text="`+want.text+`"`) || !strings.Contains(code, want.sign) {
			t.Errorf("the page for /%s does not name the text %q and the code that shows %s", first, want.text, want.sign)
		}
	}
}

func TestFaultInASourceNamesIt(t *testing.T) {
	sources := readSources()
	sources["clock.js"] = []byte(`import "./nowhere.js";`)
	if _, err := build(sources); err == nil || !strings.Contains(err.Error(), "clock.js") || !strings.Contains(err.Error(), "nowhere.js") {
		t.Fatalf("got %v", err)
	}
}

// A game is added without an edit to shared code, so only its own folder and the list in games/games.js may name it.
func TestOnlyItsOwnFolderNamesAGame(t *testing.T) {
	sources := readSources()
	var games []string
	for name := range sources {
		if isGame, _ := path.Match("games/*/game.js", name); isGame {
			games = append(games, path.Base(path.Dir(name)))
		}
	}
	if len(games) < 2 {
		t.Fatalf("found only the games %q", games)
	}
	for _, game := range games {
		naming := map[string]*regexp.Regexp{
			// A string, a text key, a path or a route, an entry of the registry, or one of the game's wire types.
			".js":  regexp.MustCompile("(?i)([\"`/]|games\\.)" + game + `\b|wire\.` + game),
			".css": regexp.MustCompile(`[.="]` + game + `\b`),
		}
		for name, source := range sources {
			pattern := naming[path.Ext(name)]
			if pattern == nil || name == "games/games.js" || strings.HasPrefix(name, "games/"+game+"/") {
				continue
			}
			if found := pattern.Find(source); found != nil {
				t.Errorf("%s has %q: ask the game through Game or Play in types/app.d.ts", name, found)
			}
		}
	}
}

// These are missing from Chromium 100 or Safari 16, and esbuild cannot lower them.
var tooNew = regexp.MustCompile(`light-dark\(|:has\(|container-type|@container|\dcq(w|h|i|b|min|max)\b|ok(lch|lab)\(|color-mix\(|subgrid|` +
	`[{;](translate|scale|rotate):[^"]|safe center|\(width ?[<>]|not \(min-|[{;]&|AbortSignal\.(timeout|any)|checkVisibility|popover|\binert\b|\(\?<[=!]`)

func TestNothingServedNeedsANewerBrowserThanTheOldest(t *testing.T) {
	served := maps.Clone(built().files)
	served["index.js"] = []byte(built().script)
	for name, body := range served {
		if ext := path.Ext(name); ext != ".js" && ext != ".css" {
			continue
		}
		text := strings.ReplaceAll(string(body), "@supports (height: 100dvh){:root{--screen: 100dvh}}", "")
		if found := tooNew.FindAllString(text, -1); found != nil || strings.Contains(text, "dvh") {
			t.Errorf("%s has %q, or dvh", name, found)
		}
	}
}

func BenchmarkBundle(b *testing.B) {
	for b.Loop() {
		if _, err := build(readSources()); err != nil {
			b.Fatal(err)
		}
	}
}
