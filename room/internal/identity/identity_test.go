package identity

import (
	"context"
	"testing"

	"github.com/flagrace/flagrace/storage"
)

type key string

func (k key) SigningKey() []byte                               { return []byte(k) }
func (key) Documents(storage.Span) ([]storage.Document, error) { return nil, nil }
func (key) Update(context.Context, storage.Update) error       { return nil }

func FuzzToken(f *testing.F) {
	mine, other := Signer{key("one key")}, Signer{key("another")}
	player, token, _ := mine.Resolve("")
	_, foreign, _ := other.Resolve("")
	for _, seed := range []string{token, foreign, token[:30], token + "A", token[:22] + foreign[22:], "!"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		got, signed, refusal := mine.Resolve(given)
		ok := refusal == nil
		if given == token && got != player || ok && given != "" && given != signed || given == foreign && ok {
			t.Fatalf("%q gave %q, %v", given, got, ok)
		}
	})
}
