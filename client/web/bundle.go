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
	mainScript = "main.js"
	bootScript = "boot.js"
	baseSheet  = "style/base.css"
)

// A bundled client is its scripts and its one linked style sheet, with the names that the page needs.
type bundled struct {
	files       files
	main, sheet string
	// preloads are the chunks that main imports before it runs.
	preloads []string
	// boot is a whole script, which goes into the page.
	boot string
}

// bundle makes a chunk of each dynamic import. A style sheet that a module imports
// travels inside its chunk, so that a screen is never drawn without it.
func bundle(sources files, textFolder string) (bundled, error) {
	modules := maps.Clone(sources)
	sheets, err := bundleSheets(sources)
	if err != nil {
		return bundled{}, err
	}
	for name, sheet := range sheets {
		modules[name] = fmt.Appendf(nil, `import { addStyle } from "/styles.js"; addStyle(%s);`, literal(string(sheet)))
	}
	scripts, meta, err := esbuild(modules, api.LoaderJS, api.BuildOptions{
		EntryPoints: []string{mainScript}, EntryNames: "[name]-[hash]", ChunkNames: "[name]-[hash]",
		Format: api.FormatESModule, Splitting: true, Metafile: true, Define: map[string]string{"TEXT_FOLDER": literal(textFolder)},
	})
	if err != nil {
		return bundled{}, err
	}
	b := bundled{files: scripts, sheet: "style-" + files{baseSheet: sheets[baseSheet]}.hash() + ".css"}
	b.files[b.sheet] = sheets[baseSheet]
	if b.main, b.preloads, err = startingChunks(meta); err != nil {
		return bundled{}, err
	}
	boot, _, err := esbuild(sources, api.LoaderJS, api.BuildOptions{
		EntryPoints: []string{bootScript}, Format: api.FormatIIFE, Define: map[string]string{"CODE_FILES": literal(slices.Sorted(maps.Keys(b.files)))},
	})
	b.boot = strings.TrimSpace(string(boot[bootScript]))
	return b, err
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
	sheets, _, err := esbuild(sources, api.LoaderCSS, api.BuildOptions{EntryPointsAdvanced: entries})
	return sheets, err
}

// startingChunks finds the main script in esbuild's metafile, and its static imports.
func startingChunks(metafile string) (main string, imported []string, err error) {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return "", nil, err
	}
	for name, output := range meta.Outputs {
		if output.EntryPoint != namespace+":"+mainScript {
			continue
		}
		// An entry point names every chunk that it needs, not only those that it imports from.
		for _, chunk := range output.Imports {
			if chunk.Kind == "import-statement" {
				imported = append(imported, path.Base(chunk.Path))
			}
		}
		return path.Base(name), imported, nil
	}
	return "", nil, errors.New("esbuild made no main script")
}

const namespace, lazyNamespace = "assets", "lazy"

// esbuild runs a build that reads only the given sources and writes nothing. A
// warning fails it. The output is the same on every machine, as a cluster needs.
func esbuild(sources files, loader api.Loader, options api.BuildOptions) (out files, metafile string, err error) {
	root, err := filepath.Abs("/")
	if err != nil {
		return nil, "", err
	}
	options.AbsWorkingDir, options.Outdir = root, root
	options.Bundle, options.Engines, options.Charset = true, oldestBrowsers, api.CharsetUTF8
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.Plugins = []api.Plugin{readFrom(sources, loader)}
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

func readFrom(sources files, loader api.Loader) api.Plugin {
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
		// esbuild makes a chunk for each set of entry points that share code. With every lazy module importing
		// main, which has run by then, all that main needs is one chunk and not a dozen.
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: lazyNamespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: new(fmt.Sprintf(`import "/%s"; export * from "/%s";`, mainScript, args.Path))}, nil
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
