package server

import (
	"strings"
	"testing"
)

func TestNamesAreCleanedAndCutByCharacters(t *testing.T) {
	const family = "👩‍👩‍👧‍👦"
	for name, want := range map[string]string{
		"  Ada \t\n Lovelace\u00a0": "Ada Lovelace",
		"e\u0301\u202egnp.exe\x00":  "égnp.exe",
		"<b>=1+1</b>":               "<b>=1+1</b>",
		"":                          unnamed,
		"\u200b\u3164\u2800":        unnamed,
		strings.Repeat(family, 30):  strings.Repeat(family, 24),
		strings.Repeat("語", 30):     strings.Repeat("語", 24),
		"Zal" + strings.Repeat("\u0336", 99) + "go": "Zago",
	} {
		if got := cleanName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func FuzzToken(f *testing.F) {
	mine, other := identity{[]byte("one key")}, identity{[]byte("another")}
	player, token, _ := mine.resolve("")
	_, foreign, _ := other.resolve("")
	for _, seed := range []string{token, foreign, token[:30], token + "A", token[:22] + foreign[22:], "!"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		got, signed, ok := mine.resolve(given)
		if given == token && got != player || ok && given != "" && given != signed || given == foreign && ok {
			t.Fatalf("%q gave %q, %v", given, got, ok)
		}
	})
}
