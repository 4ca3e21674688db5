package mines

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// A challenge's body is a header, big-endian and in this order, and then the
// seed or, for layoutVersion, a bit for each cell. With gradedVersion the grade comes before the seed.
type header struct {
	Version       byte
	Width, Height uint8
	Mines, Start  uint16
}

func (p *puzzle) Challenge() string {
	o := p.options
	raw, _ := binary.Append(nil, binary.BigEndian, header{ // fixed-size, so it cannot fail
		p.version, uint8(o.Width), uint8(o.Height), uint16(o.Mines), uint16(p.start),
	})
	if p.version == layoutVersion {
		return engine.ChallengeCode(Game.Name(), append(raw, p.grid().Pack(p.mines())...))
	}
	if p.version == gradedVersion {
		raw = append(raw, byte(o.grade()))
	}
	return engine.ChallengeCode(Game.Name(), append(raw, p.seed[:]...))
}

func (game) Recipe(raw []byte, _ json.RawMessage) (engine.Recipe, error) {
	var head header
	body, err := wire.ReadHeader(raw, gradedVersion, &head)
	if err != nil {
		return engine.Recipe{}, err
	}
	v, err := sized(int(head.Width), int(head.Height), int(head.Mines), head.Version == noGuessVersion)
	if err == nil && head.Version == gradedVersion {
		if len(body) == 0 || body[0] == 0 || int(body[0]) >= len(gradeNames) {
			return engine.Recipe{}, wire.ErrPayload
		}
		v.options.Grade, body = gradeNames[body[0]], body[1:]
		v, err = newVariant(v.options)
	}
	if err != nil || int(head.Start) >= v.grid().Cells() {
		return engine.Recipe{}, wire.ErrPayload
	}
	recipe := engine.Recipe{Game: Game.Name(), Variant: v, Start: int(head.Start)}
	if head.Version != layoutVersion {
		if copy(recipe.Seed[:], body); len(body) != len(recipe.Seed) {
			return engine.Recipe{}, wire.ErrPayload
		}
		return recipe, nil
	}
	mines := v.grid().Unpack(body)
	given := givenPuzzle(v, mines)
	given.start = recipe.Start
	if len(mines) != v.options.Mines || !bytes.Equal(v.grid().Pack(mines), body) || given.under[given.start] == grid.Mine {
		return engine.Recipe{}, wire.ErrPayload
	}
	recipe.Seed, recipe.Given = given.seed, given
	return recipe, nil
}

// sized returns the level of that size if there is one, or else a custom variant.
func sized(width, height, mines int, noGuess bool) (variant, error) {
	options := Options{Level: custom, Width: width, Height: height, Mines: mines, NoGuess: noGuess}
	for _, level := range levels {
		if sameSize(options, level) {
			options.Level = level.Level
		}
	}
	return newVariant(options)
}

// givenPuzzle has no seed behind it. A hash of its mines stands in for one, so
// that a round can commit to it like any other.
func givenPuzzle(v variant, mines []int) *puzzle {
	p := &puzzle{variant: v, version: layoutVersion, under: lay(v.grid(), mines)}
	sum := sha256.Sum256(append([]byte{byte(v.options.Width), byte(v.options.Height)}, v.grid().Pack(mines)...))
	copy(p.seed[:], sum[:])
	return p
}
