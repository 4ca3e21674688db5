package document

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
)

// KeyedHash stands in a document for what must not be stored in the clear. The text must be longer than a player's id, which a token signs with the same key.
func KeyedHash(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}
