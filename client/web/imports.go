package web

import (
	"maps"
	"path"
	"regexp"
	"slices"
)

// layers say which modules travel together. Left to itself, esbuild makes a chunk for each set of screens
// that share a module, so that a room's screen is twenty files, of which HTTP/1.1 fetches six at a time.
// A layer is these modules and all that they import, less the layers before it. Whatever needs
// a part of a layer gets it whole, with those before it, and so each layer is one chunk.
var layers = [][]string{
	{mainScript, "styles.js", "ui/name.js", "ui/qr.js", "ui/pages.js", "ui/share.js", "screens/result/links.js", "screens/player/stats.js"},
	{
		"screens/round/round.js", "screens/result/card.js", "motion.js", "screens/result/wording.js",
		"screens/settings/puzzle.js", "games/board.js", "wake-lock.js",
	},
	{"screens/round/lanes.js"},
	{partyScreen},
}

// The first two begin with fixed text, which makes a search of all sources quick. An import ends with its relative path.
var (
	staticImport = regexp.MustCompile(` "(\.\.?/[^"]+)";`)
	textOf       = regexp.MustCompile(`textOf\(("[^)]+)\)`)
	word         = regexp.MustCompile(`\w+`)
)

// A graph gives the modules that each one imports before it runs.
type graph map[string][]string

func importsIn(sources files) graph {
	g := graph{}
	for name, source := range sources {
		if path.Ext(name) != ".js" {
			continue
		}
		for _, found := range staticImport.FindAllSubmatch(source, -1) {
			g[name] = append(g[name], path.Join(path.Dir(name), string(found[1])))
		}
	}
	return g
}

// reach returns these modules and all that they import, in order of name.
func (g graph) reach(modules ...string) []string {
	reached := map[string]bool{}
	for queue := slices.Clone(modules); len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]] = true
			queue = append(queue, g[queue[0]]...)
		}
	}
	return slices.Sorted(maps.Keys(reached))
}

// layersUnder returns the modules that head the layers which a lazy module gets.
func (g graph) layersUnder(module string) []string {
	needed := g.reach(module)
	for top := len(layers) - 1; top > 0; top-- {
		layer, below := g.reach(layers[top]...), g.reach(slices.Concat(layers[:top]...)...)
		if slices.ContainsFunc(needed, func(name string) bool { return slices.Contains(layer, name) && !slices.Contains(below, name) }) {
			return slices.Concat(layers[:top+1]...)
		}
	}
	return layers[0]
}

// textSections returns the sections of the catalogue that are fetched with these lazy modules.
func (g graph) textSections(sources files, modules []string) []string {
	sections := []string{"core"}
	for _, module := range modules {
		for _, name := range g.reach(append([]string{module}, g.layersUnder(module)...)...) {
			for _, call := range textOf.FindAllSubmatch(sources[name], -1) {
				sections = append(sections, word.FindAllString(string(call[1]), -1)...)
			}
		}
	}
	slices.Sort(sections)
	return slices.Compact(sections)
}
