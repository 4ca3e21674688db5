package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

// splitCatalogues makes a file of each section of each language, FOLDER/LANGUAGE.SECTION.json,
// so that a screen's text loads with the screen. The folder's name is a hash of them all.
func splitCatalogues(sources files) (out files, folder string, err error) {
	split := files{}
	for name, source := range sources {
		if path.Dir(name) != "lang" {
			continue
		}
		var sections map[string]json.RawMessage
		if err := json.Unmarshal(source, &sections); err != nil {
			return nil, "", fmt.Errorf("%s: %w", name, err)
		}
		code := strings.TrimSuffix(path.Base(name), ".json")
		for section, text := range sections {
			split[code+"."+section+".json"], _ = json.Marshal(text) // it has just been read as JSON
		}
	}
	out, folder = files{}, "text-"+split.hash()
	for name, text := range split {
		out[folder+"/"+name] = text
	}
	return out, folder, nil
}

// Text returns the text with a key in a language, or else in English. It is "" for a key that no catalogue has.
func Text(language, key string) string { return cmp.Or(texts()[language][key], texts()["en"][key]) }

// Nicknames returns the words from which the page makes up names in a language, or else in English.
func Nicknames(language string) []string {
	return strings.Split(Text(language, "name.suggestions"), ",")
}

// Spoken returns the first language of an Accept-Language header that has a catalogue, or else English.
func Spoken(header string) string {
	wanted, _, _ := language.ParseAcceptLanguage(header) // a header that cannot be read asks for none
	for _, tag := range wanted {
		if base, _ := tag.Base(); texts()[base.String()] != nil {
			return base.String()
		}
	}
	return "en"
}

// texts has, by language and key, those that the server uses. Texts with plural forms are left out.
var texts = sync.OnceValue(func() map[string]map[string]string {
	all := map[string]map[string]string{}
	names, _ := fs.Glob(embedded, "assets/lang/*.json") // the pattern is valid
	for _, name := range names {
		var catalogue struct{ Core, Preview map[string]string }
		source, _ := embedded.ReadFile(name)   // it is embedded, and the tests read every catalogue
		_ = json.Unmarshal(source, &catalogue) // plural forms are skipped, with an error
		maps.Copy(catalogue.Core, catalogue.Preview)
		all[strings.TrimSuffix(path.Base(name), ".json")] = catalogue.Core
	}
	return all
})
