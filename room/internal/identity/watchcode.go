package identity

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base32"

	"github.com/flagrace/flagrace/room/internal/hub"
)

// A watch code lets its holder watch a room, and cannot be turned into the room's own code.
// It is that code, padded with zeros and encrypted.

var watchEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

func (s Signer) watchCipher() cipher.Block {
	block, _ := aes.NewCipher(s.sign([]byte("the key of watch codes"))) // the size is valid
	return block
}

// WatchCode returns a room's.
func (s Signer) WatchCode(code string) string {
	block := make([]byte, aes.BlockSize)
	copy(block, code)
	s.watchCipher().Encrypt(block, block)
	return watchEncoding.EncodeToString(block)
}

// Watched returns the code of the room that a watch code is for. It reports false for anything else.
func (s Signer) Watched(watchCode string) (string, bool) {
	block, err := watchEncoding.DecodeString(watchCode)
	if err != nil || len(block) != aes.BlockSize {
		return "", false
	}
	s.watchCipher().Decrypt(block, block)
	code := string(bytes.TrimRight(block, "\x00"))
	return code, hub.IsCode(code)
}
