package atlas

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// pairs lists a relation as "AA-BB", both ways round.
func pairs(related func(*Territory) []*Territory) map[string]bool {
	set := map[string]bool{}
	for _, p := range Territories() {
		for _, q := range related(p) {
			set[p.Code+"-"+q.Code] = true
		}
	}
	return set
}

var relations = map[string]func(*Territory) []*Territory{
	"step":     func(p *Territory) []*Territory { return p.Borders },
	"disputed": func(p *Territory) []*Territory { return p.Disputed },
	"high":     func(p *Territory) []*Territory { return p.Twins },
	"medium":   func(p *Territory) []*Territory { return p.Likes },
}

func TestRelationsHoldBothWays(t *testing.T) {
	for name, related := range relations {
		for _, p := range Territories() {
			for _, q := range related(p) {
				if q.Name == "" || !slices.Contains(related(q), p) {
					t.Errorf("%s: %s lists %s, but not the other way round", name, p.Code, q.Code)
				}
			}
		}
	}
}

func TestFactsThatTheRulesName(t *testing.T) {
	for relation, list := range map[string]string{
		"disputed": "FR-BR ES-MA GB-ES BW-ZM TR-AZ MA-MR",
		"high":     "TD-RO ID-MC IE-CI",
	} {
		for pair := range strings.FieldsSeq(list) {
			if !pairs(relations[relation])[pair] {
				t.Errorf("%s is not %s", pair, relation)
			}
		}
	}
	for _, code := range []string{"XK", "PS", "IL"} {
		if p := Find(code); len(p.Borders) > 0 || len(p.Disputed) == 0 {
			t.Errorf("every border of %s must be disputed", code)
		}
	}
	for _, code := range []string{"XK", "PS", "TW"} {
		if slices.ContainsFunc(Find(code).Regions, func(r string) bool { return r != "world" }) {
			t.Errorf("%s is in a continent's mazes", code)
		}
	}
}

func TestDocsListTheWorldRegion(t *testing.T) {
	doc, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, p := range Territories() {
		if slices.Contains(p.Regions, "world") {
			names = append(names, p.Name)
		}
	}
	slices.Sort(names)
	if len(names) != len(Territories())*2/3 {
		t.Errorf("World has %d of %d places, want two thirds", len(names), len(Territories()))
	}
	if want := strings.Join(names, ", "); !strings.Contains(strings.Join(strings.Fields(string(doc)), " "), want) {
		t.Errorf("docs/rules.md lacks this list:\n%s", want)
	}
}

// reference reads a table that is kept beside the repository, where there is one.
func reference(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile("../../../../shared/data/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no reference data beside the repository")
	} else if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

func TestPlacesMatchTheReference(t *testing.T) {
	rows := reference(t, "places.tsv")
	if len(rows) != len(Territories()) {
		t.Errorf("the atlas has %d places and the reference %d", len(Territories()), len(rows))
	}
	for _, row := range rows {
		var regions []string
		if row[5] == "1" {
			regions = append(regions, "world")
		}
		for continent := range strings.SplitSeq(strings.ToLower(row[2]), ",") {
			if slices.Contains([]string{"europe", "asia", "africa"}, continent) && !slices.Contains([]string{"XK", "PS", "TW"}, row[0]) {
				regions = append(regions, continent)
			}
		}
		if p := Find(row[0]); p == nil || p.Subregion != row[3] || !slices.Equal(p.Regions, regions) {
			t.Errorf("%s: got %+v, want %s in %v", row[0], p, row[3], regions)
		}
	}
}

func TestRelationsMatchTheReference(t *testing.T) {
	want := map[string]map[string]bool{"step": {}, "disputed": {}, "high": {}, "medium": {}}
	add := func(relation string, codes ...string) {
		for _, a := range codes {
			for _, b := range codes {
				if a != b && Find(a) != nil && Find(b) != nil {
					want[relation][a+"-"+b] = true
				}
			}
		}
	}
	for _, row := range reference(t, "borders.tsv") {
		add(row[3], row[0], row[1])
	}
	for _, row := range reference(t, "lookalikes.tsv") {
		add(row[1], strings.Split(row[0], ",")...)
	}
	maps.DeleteFunc(want["medium"], func(pair string, _ bool) bool { return want["high"][pair] })
	for name, related := range relations {
		if got := pairs(related); !maps.Equal(got, want[name]) {
			t.Errorf("%s: got %v, want %v", name, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want[name])))
		}
	}
}
