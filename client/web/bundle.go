package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// oldestBrowsers are those that syntax is lowered for. docs/browsers.md names them.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "100"}, {Name: api.EngineSafari, Version: "16"}, {Name: api.EngineFirefox, Version: "115"},
}

const (
	mainScript  = "main.js"
	bootScript  = "boot.js"
	baseSheet   = "style/base.css"
	partyScreen = "screens/room/party.js"
)

// A bundled client is its scripts and its one linked style sheet, with the names that the page needs.
type bundled struct {
	files       files
	main, sheet string
	// chunks are the files that each lazy module needs.
	chunks map[string][]string
	// boot is a whole script, which goes into the page.
	boot string
}

// bundle makes a chunk of each dynamic import. A style sheet that a module imports
// travels inside its chunk, so that a screen is never drawn without it.
func bundle(sources files, imports graph, textFolder string) (bundled, error) {
	modules := maps.Clone(sources)
	sheets, err := bundleSheets(sources)
	if err != nil {
		return bundled{}, err
	}
	for name, sheet := range sheets {
		modules[name] = fmt.Appendf(nil, `import { addStyle } from "/styles.js"; addStyle(%s);`, literal(string(sheet)))
	}
	modules[mainScript] = slices.Concat(importing(layers[0][1:]), sources[mainScript])
	lazy := func(name string) string {
		return fmt.Sprintf(`%s export * from "/%s";`, importing(imports.layersUnder(name)), name)
	}
	scripts, meta, err := esbuild(readFrom(modules, api.LoaderJS, lazy), api.BuildOptions{
		EntryPoints: []string{mainScript}, EntryNames: "[name]-[hash]", ChunkNames: "[name]-[hash]",
		Format: api.FormatESModule, Splitting: true, Metafile: true, Define: map[string]string{"TEXT_FOLDER": literal(textFolder)},
	})
	if err != nil {
		return bundled{}, err
	}
	b := bundled{files: scripts, sheet: "style-" + files{baseSheet: sheets[baseSheet]}.hash() + ".css"}
	b.files[b.sheet] = sheets[baseSheet]
	if err = b.findChunks(meta); err != nil {
		return bundled{}, err
	}
	boot, _, err := esbuild(readFrom(sources, api.LoaderJS, nil), api.BuildOptions{
		EntryPoints: []string{bootScript}, Format: api.FormatIIFE,
		Define: map[string]string{"TEXT_FOLDER": literal(textFolder), "CODE_FILES": literal(slices.Sorted(maps.Keys(b.files)))},
	})
	b.boot = strings.TrimSpace(string(boot[bootScript]))
	return b, err
}

func importing(modules []string) (script []byte) {
	for _, name := range modules {
		script = fmt.Appendf(script, `import "/%s";`, name)
	}
	return script
}

func literal(value any) string {
	raw, _ := json.Marshal(value) // strings cannot fail
	return string(raw)
}

// bundleSheets returns each style sheet, minified, under the name of its source.
func bundleSheets(sources files) (files, error) {
	var entries []api.EntryPoint
	for name := range sources {
		if stem, ok := strings.CutSuffix(name, ".css"); ok {
			entries = append(entries, api.EntryPoint{InputPath: name, OutputPath: stem})
		}
	}
	sheets, _, err := esbuild(readFrom(sources, api.LoaderCSS, nil), api.BuildOptions{EntryPointsAdvanced: entries})
	return sheets, err
}

// findChunks reads from esbuild's metafile which files main and each lazy module are.
func (b *bundled) findChunks(metafile string) error {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return err
	}
	b.chunks = map[string][]string{}
	for name, output := range meta.Outputs {
		var imported []string
		// An entry point names every chunk that it needs, not only those that it imports from.
		for _, chunk := range output.Imports {
			if chunk.Kind == "import-statement" {
				imported = append(imported, path.Base(chunk.Path))
			}
		}
		if module, isLazy := strings.CutPrefix(output.EntryPoint, lazyNamespace+":"); isLazy {
			b.chunks[module] = append(imported, path.Base(name))
		} else if output.EntryPoint != "" && len(imported) == 1 {
			// Every lazy module imports main, so all of it is in a shared chunk, and its own file only imports that.
			b.main = imported[0]
			delete(b.files, path.Base(name))
		}
	}
	if b.main == "" {
		return errors.New("esbuild did not make the main script one chunk")
	}
	return nil
}

const namespace, lazyNamespace = "assets", "lazy"

// esbuild runs a build that reads only the given sources and writes nothing. A
// warning fails it. The output is the same on every machine, as a cluster needs.
func esbuild(sources api.Plugin, options api.BuildOptions) (out files, metafile string, err error) {
	root, err := filepath.Abs("/")
	if err != nil {
		return nil, "", err
	}
	options.AbsWorkingDir, options.Outdir = root, root
	options.Bundle, options.Engines, options.Charset = true, oldestBrowsers, api.CharsetUTF8
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.Plugins = []api.Plugin{sources}
	result := api.Build(options)
	if faults := slices.Concat(result.Errors, result.Warnings); len(faults) > 0 {
		return nil, "", errors.New(strings.Join(api.FormatMessages(faults, api.FormatMessagesOptions{}), ""))
	}
	out = files{}
	for _, file := range result.OutputFiles {
		out[filepath.ToSlash(strings.TrimPrefix(file.Path, root))] = file.Contents
	}
	return out, result.Metafile, nil
}

// readFrom gives esbuild the sources. lazy returns the script that stands for a dynamically imported module.
func readFrom(sources files, loader api.Loader, lazy func(name string) string) api.Plugin {
	return api.Plugin{Name: namespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			name, fromRoot := strings.CutPrefix(args.Path, "/")
			if !fromRoot {
				name = path.Join(path.Dir(args.Importer), name)
			}
			if sources[name] == nil {
				return api.OnResolveResult{}, fmt.Errorf("there is no %s", name)
			}
			if args.Kind == api.ResolveJSDynamicImport {
				return api.OnResolveResult{Path: name, Namespace: lazyNamespace}, nil
			}
			return api.OnResolveResult{Path: name, Namespace: namespace}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: lazyNamespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: new(lazy(args.Path))}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			result := api.OnLoadResult{Contents: new(string(sources[args.Path])), Loader: loader}
			// A sheet's pictures go inside it: a flag that failed to load would look like a closed cell.
			if path.Ext(args.Path) == ".svg" {
				result.Loader = api.LoaderDataURL
			}
			return result, nil
		})
	}}
}
