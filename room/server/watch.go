package server

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// A watch code lets its holder watch a room, and cannot be turned into the room's own code.
// It is that code, padded with zeros and encrypted, so nothing is stored and every node can read it.

var watchEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

func (id identity) watchCipher() cipher.Block {
	mac := hmac.New(sha256.New, id.key)
	mac.Write([]byte("the key of watch codes")) // longer than a player's id, which a token signs
	block, _ := aes.NewCipher(mac.Sum(nil))     // the size is valid
	return block
}

func (id identity) watchCode(code string) string {
	block := make([]byte, aes.BlockSize)
	copy(block, code)
	id.watchCipher().Encrypt(block, block)
	return watchEncoding.EncodeToString(block)
}

// watched returns the code of the room that a watch code is for. It reports false for anything else.
func (id identity) watched(watchCode string) (string, bool) {
	block, err := watchEncoding.DecodeString(watchCode)
	if err != nil || len(block) != aes.BlockSize {
		return "", false
	}
	id.watchCipher().Decrypt(block, block)
	code := string(bytes.TrimRight(block, "\x00"))
	return code, hub.IsCode(code)
}

var (
	chatText   = regexp.MustCompile(`"text":"(?:[^"\\]|\\.)*"`)
	codeShaped = regexp.MustCompile(`(?i)\b[` + hub.CodeLetters + `]{3} ?[` + hub.CodeLetters + `]{3}\b`)
)

// masked returns messages with a watch code in place of their room's own. In chat it blanks
// all that is shaped like a code: to blank only the right one would confirm a guess.
func masked(objects []byte, code, watchCode string) []byte {
	objects = bytes.ReplaceAll(objects, []byte(`"code":"`+code), []byte(`"code":"`+watchCode))
	return chatText.ReplaceAllFunc(objects, func(field []byte) []byte {
		const name = `"text":`
		var text string
		_ = json.Unmarshal(field[len(name):], &text) // the pattern has found a string
		blanked, _ := json.Marshal(codeShaped.ReplaceAllString(text, "••••••"))
		return append([]byte(name), blanked...)
	})
}

// watchCode answers whether or not there is such a room, so that it is no way to guess codes.
func (s *server) watchCode(c *fiber.Ctx) (any, error) {
	code := hub.ParseCode(c.Params("code"))
	if !hub.IsCode(code) {
		return nil, notFound("%.40q is not a room's code", c.Params("code"))
	}
	return fiber.Map{"code": s.identity().watchCode(code)}, nil
}

// join carries out a join. One with a watch code is a spectator's, and the socket is
// then sent the watch code wherever the room's own would stand.
func (se *session) join(who hub.Identity, id *int64, join *protocol.Join, frame []byte) *protocol.Error {
	typed := hub.ParseCode(join.Code)
	code, watching := se.identity().watched(typed)
	switch {
	case watching && join.Role == protocol.Player:
		return protocol.Errorf(protocol.NotAllowed, "this link is for watching only")
	case watching:
		se.out.mask(code, typed)
		who.WatchOnly, join.Code, join.Role = true, code, protocol.Spectator
		frame = withField(withField(frame, "code", code), "role", string(protocol.Spectator))
	case typed == se.watching: // they know the code after all
		se.out.keepMask("")
		se.watching = ""
	}
	refusal := se.visitor.Do(who, id, join, frame)
	if refusal != nil && (refusal.Code == protocol.NoSuchRoom || refusal.Reason == "room_failed") && !who.Guessing {
		if booked, failure := se.events.Summon(se.stopping, hub.ParseCode(join.Code)); booked {
			refusal = se.visitor.Do(who, id, join, frame)
		} else if failure != nil {
			refusal = failure
		}
	}
	if refusal == nil && watching {
		se.watching = code
	} else if watching {
		hidden := *refusal
		hidden.Message, hidden.Room = strings.ReplaceAll(hidden.Message, code, typed), strings.ReplaceAll(hidden.Room, code, typed)
		refusal = &hidden
	}
	se.out.keepMask(se.watching)
	return refusal
}
