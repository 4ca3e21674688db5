package maze

import (
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/maze/flags"
)

func (game) Folder() string { return "flags" }

// Picture serves one flag by its id, and under regions/ all of a region's flags as one JSON object.
func (game) Picture(path string) (engine.Picture, bool) {
	if region, bundled := strings.CutPrefix(path, "regions/"); bundled {
		pictures := flags.Region(region)
		return engine.Picture{Extension: ".json", Body: wire.JSON(pictures)}, len(pictures) > 0
	}
	picture := flags.Picture(path)
	return engine.Picture{Extension: ".svg", Body: picture, Immutable: true}, picture != nil
}
