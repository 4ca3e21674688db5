package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestPathsAreRedrawnOnAGridOfThePicturesUnits(t *testing.T) {
	for _, c := range []struct{ name, around, data, want string }{
		{"corners stay sharp", "", "M10.2 9.9h40.1L30 30l20.1 20H10.2z", "m10 10h40l-20 20 20 20h-40z"},
		{"a speck goes", "", "M5 5h.4v.4H5zM10 10h9v9z", "m10 10h9v9z"},
		{"an enlarged shape keeps finer steps", "scale(10)", "M.52.5h.4v.4z", "m.5 .5h.4v.4z"},
		{"a stripe is left alone", "", "M0 0h213.3v480H0z", "M0 0h213.3v480H0z"},
		{"an arc bends to its side", "", "M0 0a26 26 0 0120 0", "m0 0q10-4 20 0"},
	} {
		svg := fmt.Sprintf(`<svg><g transform=%q><path d=%q/></g></svg>`, c.around, c.data) + strings.Repeat(" ", plainBytes)
		got, err := simplify(svg)
		if err != nil || !strings.Contains(got, `d="`+c.want+`"`) {
			t.Errorf("%s: got %s, %v", c.name, got, err)
		}
	}
}
