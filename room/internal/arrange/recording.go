package arrange

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"slices"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A replay file is stored nowhere, so its run travels as a code: to the page, and back in the settings of a room.
// Anyone can make such a code up. That gains nothing, since a ghost has no records and its puzzle is never ranked.
type recording struct {
	Challenge string        `json:"challenge"`
	Name      string        `json:"name"`
	Moves     []engine.Move `json:"moves"`
	At        []int64       `json:"at"`
}

const (
	// mostRecordingBytes leaves room in a request for the other settings, and for the largest challenge.
	mostRecordingBytes = protocol.MaxRequestBytes - 3<<10
	mostUnpackedBytes  = 256 << 10
	longestRecordingMs = 24 * 60 * 60_000
)

// Recording returns the code by which a run is raced as a ghost, or "" if it has too many moves.
func Recording(challenge string, run engine.Run) string {
	plain, _ := json.Marshal(recording{challenge, run.Name, run.Moves, run.At}) // strings and numbers cannot fail
	if len(plain) > mostUnpackedBytes {
		return ""
	}
	var packed bytes.Buffer
	compressor, _ := flate.NewWriter(&packed, flate.DefaultCompression) // the level is valid
	_, _ = compressor.Write(plain)                                      // a buffer takes everything
	_ = compressor.Close()
	if code := base64.RawURLEncoding.EncodeToString(packed.Bytes()); len(code) <= mostRecordingBytes {
		return code
	}
	return ""
}

func (a *Arranger) recordedGhost(settings *protocol.Settings) (room.Setup, *protocol.Error) {
	refusal := protocol.Errorf(protocol.NoSuchGhost, "this recording cannot be read: import its file again")
	var r recording
	packed, err := base64.RawURLEncoding.DecodeString(settings.Ghost.Recording)
	if err != nil || json.NewDecoder(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), mostUnpackedBytes)).Decode(&r) != nil ||
		slices.ContainsFunc(r.At, func(at int64) bool { return at > longestRecordingMs }) {
		return room.Setup{}, refusal
	}
	_, run, err := race.Imported(a.Games, r.Challenge, engine.Run{Name: clean.Name(r.Name), Moves: r.Moves, At: r.At})
	if err != nil {
		return room.Setup{}, refusal
	}
	return room.Setup{Ghost: &race.Ghost{
		Player: uuid.NewSHA1(uuid.Nil, packed).String(), Standing: run.Standings[0], Moves: run.Moves[race.ImportedPlayer],
	}}, a.useChallenge(settings, a.tidy(r.Challenge))
}
