package blocklist

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/engine/maze/atlas"
)

func TestDisguisedWordsAreBlocked(t *testing.T) {
	list := New([]string{"Mr Snape", "*grumble*", "Lin Q."}, nil)
	for name := range strings.SplitSeq("fuck|FUCK you|f u c k|f.u.c.k 99|fuuuuck|xXfuckXx|ｆｕｃｋ|𝐟𝐮𝐜𝐤|fuсk|fúck|fu\u200bck|sh1t|$hit|s h i t|BigShit|shit99|a55hole|n1gger|Hitler88|Hurensöhn|"+
		"hijo de puta|まんこ|شرموطة|mr snape|MrSnape|down with Mr Snape|thegrumbler|🅵🆄🅲🅺|🅢🅗🅘🅣|ꜰᴜᴄᴋ|ЅНІТ|ВІТСН|ΝΑΖΙ|big nig ger|Mr Hit ler|Mr F uck|bitches|sale nègre|Lin Q|Dildo|Dildoracer|Dildora dildo|jizzlord|A55|retard|De Cock sucks cock", "|") {
		if !list.Blocks(name) {
			t.Errorf("%q passes", name)
		}
	}
}

func TestOrdinaryNamesAndPlacesPass(t *testing.T) {
	names := strings.Split("Scunthorpe|Penistone|Essex|Middlesex|Sussex|Cockburn|Hancock|Dickens|Dick van Dyke's fan|Dick|Butt|Hassan|Nasser|Yassine|Vanessa|Analía|Nazim|Nazira|Yoshito|"+
		"Matsushita|Takeshita|Shitara|Fukuda|Fukuoka|Assunção|Fagundes|Pissarro|Cumali|Kassel|Marseille|Arsène|Sexton|Wankel|Titus|Montenegro|Bastardo Silva|Schwarzenegger|"+
		"Ana L.|Anu S|Wan K.|Kike Hernández|Charles Nègre|De Cock|Bitche|Dildora|DILDORA_99|Dildora99|Dildoraxon|Jizzakh|Jizzax FC|Hîncești|まんご|Bit Chen|Chris Hit|As 5|455|Computer|Disputa|Therapist|Grape|Weißenfels|Иван|Σοφία|山田太郎|さくら|محمد|فاطمة", "|")
	for code := range strings.FieldsSeq("en fr es de pt ja ar") {
		for _, word := range web.Nicknames(code) {
			names = append(names, word+" 55")
		}
		for _, place := range atlas.Territories() {
			names = append(names, display.Regions(language.MustParse(code)).Name(language.MustParseRegion(place.Code)))
		}
	}
	list := New(nil, nil)
	for _, name := range names {
		if list.Blocks(name) {
			t.Errorf("%q is blocked", name)
		}
	}
}

func TestTextIsJudgedInItsWritersLanguageAndTheWordIsNamed(t *testing.T) {
	list := New([]string{"Mr Snape", "porra"}, nil)
	for _, c := range []struct{ language, text, refused string }{
		{"fr", "En cas de retard", ""},
		{"fr", "Pas de RETARD!", ""},
		{"pt", "qua e sex às 19h", ""},
		{"pt", "seg/qua/sex, 19h", ""},
		{"en", "Room A55", ""},
		{"de", "Raum (A55), Bus 53X", ""},
		{"en", "Dildora's cup in Jizzakh", ""},
		{"en", "En cas de retard, come later", "retard"},
		{"fr", "Retard", "Retard"},
		{"fr", "En cas de r3tard", "r3tard"},
		{"fr", "retard/fuck cup", "retard/fuck"},
		{"pt", "qua e s3x", "s3x"},
		{"en", "The class can kiss my a55.", "a55"},
		{"en", "Room A55HOLE", "A55HOLE"},
		{"en", "Come and F U C K around", "F U C K"},
		{"en", "Down with Mr Snape, today", "Mr Snape"},
		{"es", "La porra del club", "porra"},
	} {
		if got := list.Refuses(c.text, []string{c.language}); got != c.refused {
			t.Errorf("%q in %s: got %q, want %q", c.text, c.language, got, c.refused)
		}
	}
}

func TestTextThatWasAcceptedIsNotBlockedLater(t *testing.T) {
	random, list := rand.New(rand.NewPCG(1, 2)), New([]string{"de retard"}, []string{"Dick Pound"})
	words := strings.Fields("retard sex porra pute A55 a55 a s s e x de cock se 5 19h cup sh it Dick Pound !")
	for range 3000 {
		var text string
		for range 1 + random.IntN(5) {
			text += words[random.IntN(len(words))] + []string{" ", " ", "/"}[random.IntN(3)]
		}
		for _, code := range []string{"en", "de", "es", "fr", "pt"} {
			if list.Refuses(text, []string{code}) == "" && list.BlocksText(text) {
				t.Fatalf("%q was accepted in %s", text, code)
			}
		}
	}
}

func TestOperatorAllowsWholeWordsAndPhrases(t *testing.T) {
	list := New([]string{"*grumble*", "Jizzakh", "both"}, []string{"Grumbleton", "Sex Pistols", "both"})
	for name, blocked := range map[string]bool{
		"grumbleton 7": false, "The Sex Pistols": false, "grumbler": true, "Sex": true, "Sex Pistols shit": true, "Jizzakh FC": true, "both": true,
	} {
		if list.Blocks(name) != blocked || list.BlocksText(name) != blocked {
			t.Errorf("%q: blocked should be %t", name, blocked)
		}
	}
}

func BenchmarkScreeningTheLargestEvent(b *testing.B) {
	list, names := New(nil, nil), make([]string, 512)
	for i := range names {
		names[i] = fmt.Sprint("Dildora Karimova ", i)
	}
	for b.Loop() {
		list.BlocksText("En cas de retard, salle A55")
		for _, name := range names {
			list.Blocks(name)
		}
	}
}
