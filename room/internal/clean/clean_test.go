package clean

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
		"":                          Unnamed,
		"\u200b\u3164\u2800":        Unnamed,
		strings.Repeat(family, 30):  strings.Repeat(family, 24),
		strings.Repeat("語", 30):     strings.Repeat("語", 24),
		"Zal" + strings.Repeat("\u0336", 99) + "go": "Zago",
	} {
		if got := Name(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
