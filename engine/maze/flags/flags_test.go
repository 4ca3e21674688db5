package flags

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

func TestEveryPlaceHasAPictureOfItsOwn(t *testing.T) {
	owner := map[string]string{}
	for _, place := range atlas.Territories() {
		id := ID(place.Code)
		if len(Picture(id)) == 0 || owner[id] != "" {
			t.Errorf("%s has the picture %q, which is empty or %s's", place.Code, id, owner[id])
		}
		owner[id] = place.Code
	}
	if Picture("FR") != nil {
		t.Error("a picture can be fetched by its country's code")
	}
}

func TestNoPictureNamesItsCountry(t *testing.T) {
	numbered := regexp.MustCompile(`^(url\(#|#)?_\d+\)?$`)
	for _, place := range atlas.Territories() {
		picture := Picture(ID(place.Code))
		decoder := xml.NewDecoder(bytes.NewReader(picture))
		for {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%s: %v", place.Code, err)
			}
			switch token := token.(type) {
			case xml.CharData:
				if len(bytes.TrimSpace(token)) > 0 {
					t.Errorf("%s holds the text %q", place.Code, token)
				}
			case xml.Comment:
				t.Errorf("%s holds a comment", place.Code)
			case xml.StartElement:
				for _, attr := range token.Attr {
					name := attr.Name.Local
					isID := name == "id" || name == "href" || strings.Contains(attr.Value, "url(")
					if name == "class" || name == "aria-label" || isID && !numbered.MatchString(attr.Value) {
						t.Errorf("%s holds %s=%q", place.Code, name, attr.Value)
					}
				}
			}
		}
	}
}

func TestSquareFlagsAreSquareAndKeepTheirIDs(t *testing.T) {
	for code, want := range map[string]string{"CH": "0 0 512 512", "VA": "0 0 512 512", "NP": "0 0 388 480", "FR": "0 0 640 480"} {
		if !bytes.Contains(Picture(ID(code)), []byte(`viewBox="`+want+`"`)) {
			t.Errorf("%s is not drawn in %s", code, want)
		}
	}
	if ID("CH") != "fe753152e1b2" {
		t.Errorf("got %s", ID("CH"))
	}
}
