package web

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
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
