package engine

import (
	"bytes"
	"encoding/base32"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"strings"
	"unicode"
)

// Crockford's alphabet leaves out the letters that are misread as digits.
var (
	crockford = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)
	misread   = strings.NewReplacer("o", "0", "i", "1", "l", "1")
)

const checksumSize = 4

// ChallengeCode writes a game's payload as text: the game's name, a hyphen,
// then the payload and a checksum in base 32.
func ChallengeCode(game string, payload []byte) string {
	return game + "-" + crockford.EncodeToString(append(bytes.Clone(payload), checksum(game, payload)...))
}

func checksum(game string, payload []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(append([]byte(game), payload...)))
}

// Challenge reads a challenge code, in any case or spacing or as a whole link.
// The options are those that a game allows beside a challenge.
func (games Games) Challenge(text string, options json.RawMessage) (Recipe, error) {
	name, body, found := strings.Cut(bareChallenge(text), "-")
	if !found {
		return Recipe{}, errors.New("this is not a challenge code: one starts with the name of a game and a hyphen")
	}
	game, err := games.Find(name)
	if err != nil {
		return Recipe{}, fmt.Errorf("this challenge cannot be played here, as %w", err)
	}
	raw, err := crockford.DecodeString(misread.Replace(body))
	end := len(raw) - checksumSize
	if err != nil || end < 1 || !bytes.Equal(raw[end:], checksum(name, raw[:end])) {
		return Recipe{}, errors.New("this challenge code is mistyped or cut short: copy the whole of it again")
	}
	return game.Recipe(raw[:end], options)
}

// bareChallenge strips a code of the link, spacing and punctuation around it.
func bareChallenge(text string) string {
	text = strings.ToLower(text)
	if i := strings.LastIndex(text, "/c/"); i >= 0 {
		text = text[i+len("/c/"):]
		if end := strings.IndexAny(text, "/?#"); end >= 0 {
			text = text[:end]
		}
		if plain, err := url.PathUnescape(text); err == nil {
			text = plain
		}
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return r
		}
		return -1
	}, text)
}

// Puzzle builds the puzzle of a challenge code.
func (games Games) Puzzle(challenge string) (Puzzle, error) {
	recipe, err := games.Challenge(challenge, nil)
	if err != nil {
		return nil, err
	}
	return recipe.Generate()
}
