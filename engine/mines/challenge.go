package mines

import (
	"encoding/binary"
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// payload is the body of a challenge code, big-endian and in this order.
type payload struct {
	Version       byte
	Width, Height uint8
	Mines, Start  uint16
	Seed          engine.Seed
}

func (p *puzzle) Challenge() string {
	o := p.options
	raw, _ := binary.Append(nil, binary.BigEndian, payload{ // fixed-size, so it cannot fail
		classicVersion, uint8(o.Width), uint8(o.Height), uint16(o.Mines), uint16(p.start), p.seed,
	})
	return engine.ChallengeCode(Game.Name(), raw)
}

func (game) Recipe(raw []byte, _ json.RawMessage) (engine.Recipe, error) {
	if len(raw) > 0 && raw[0] != classicVersion {
		return engine.Recipe{}, wire.UnknownVersion(raw[0])
	}
	var p payload
	if n, err := binary.Decode(raw, binary.BigEndian, &p); err != nil || n != len(raw) {
		return engine.Recipe{}, wire.ErrPayload
	}
	options := Options{Level: custom, Width: int(p.Width), Height: int(p.Height), Mines: int(p.Mines)}
	for _, level := range levels {
		if sameSize(options, level) {
			options.Level = level.Level
		}
	}
	v, err := newVariant(options)
	if err != nil || int(p.Start) >= v.grid().Cells() {
		return engine.Recipe{}, wire.ErrPayload
	}
	return engine.Recipe{Game: Game.Name(), Variant: v, Seed: p.Seed, Start: int(p.Start)}, nil
}
