package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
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
		language := strings.TrimSuffix(path.Base(name), ".json")
		for section, text := range sections {
			split[language+"."+section+".json"], _ = json.Marshal(text) // it has just been read as JSON
		}
	}
	out, folder = files{}, "text-"+split.hash()
	for name, text := range split {
		out[folder+"/"+name] = text
	}
	return out, folder, nil
}

// Nicknames returns the words from which the page makes up names in a language, or else in English.
func Nicknames(language string) []string {
	if words := nicknames()[language]; words != nil {
		return words
	}
	return nicknames()["en"]
}

var nicknames = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	names, _ := fs.Glob(embedded, "assets/lang/*.json") // the pattern is valid
	for _, name := range names {
		var catalogue struct {
			Core struct {
				Words string `json:"name.suggestions"`
			}
		}
		source, _ := embedded.ReadFile(name) // it is embedded, and the tests read every catalogue
		_ = json.Unmarshal(source, &catalogue)
		all[strings.TrimSuffix(path.Base(name), ".json")] = strings.Split(catalogue.Core.Words, ",")
	}
	return all
})
