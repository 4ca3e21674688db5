package blocklist

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/engine/maze/atlas"
)

func TestDisguisedWordsAreBlocked(t *testing.T) {
	list := New([]string{"Mr Snape", "*grumble*", "Lin Q."})
	for name := range strings.SplitSeq("fuck|FUCK you|f u c k|f.u.c.k 99|fuuuuck|xXfuckXx|ｆｕｃｋ|𝐟𝐮𝐜𝐤|fuсk|fúck|fu\u200bck|sh1t|$hit|s h i t|BigShit|shit99|a55hole|n1gger|Hitler88|Hurensöhn|"+
		"hijo de puta|まんこ|شرموطة|mr snape|MrSnape|down with Mr Snape|thegrumbler|🅵🆄🅲🅺|🅢🅗🅘🅣|ꜰᴜᴄᴋ|ЅНІТ|ВІТСН|ΝΑΖΙ|big nig ger|Mr Hit ler|Mr F uck|bitches|sale nègre|Lin Q", "|") {
		if !list.Blocks(name) {
			t.Errorf("%q passes", name)
		}
	}
}

func TestOrdinaryNamesAndPlacesPass(t *testing.T) {
	names := strings.Split("Scunthorpe|Penistone|Essex|Middlesex|Sussex|Cockburn|Hancock|Dickens|Dick van Dyke's fan|Dick|Butt|Hassan|Nasser|Yassine|Vanessa|Analía|Nazim|Nazira|Yoshito|"+
		"Matsushita|Takeshita|Shitara|Fukuda|Fukuoka|Assunção|Fagundes|Pissarro|Cumali|Kassel|Marseille|Arsène|Sexton|Wankel|Titus|Montenegro|Bastardo Silva|Schwarzenegger|"+
		"Ana L.|Anu S|Wan K.|Kike Hernández|Charles Nègre|De Cock|Bitche|まんご|Bit Chen|Chris Hit|As 5|455|Computer|Disputa|Therapist|Grape|Weißenfels|Иван|Σοφία|山田太郎|さくら|محمد|فاطمة", "|")
	for code := range strings.FieldsSeq("en fr es de pt ja ar") {
		for _, word := range web.Nicknames(code) {
			names = append(names, word+" 55")
		}
		for _, place := range atlas.Places() {
			names = append(names, display.Regions(language.MustParse(code)).Name(language.MustParseRegion(place.Code)))
		}
	}
	list := New(nil)
	for _, name := range names {
		if list.Blocks(name) {
			t.Errorf("%q is blocked", name)
		}
	}
}
