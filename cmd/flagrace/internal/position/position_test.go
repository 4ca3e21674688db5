package position

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine/mines/solver"
)

var forms = []string{
	"01##\n01##\n01##", "0 1 x X\r\n0 1 ? h\r\n\r\n0 1 U U\r\n", "01..\n01..\n01..", ".1xx\n.1xx\n.1xx", ".1##\r.1##\r.1##",
	"０，１，＃，＃\n0\t1\t#\t#\n|0|1|■|■|", "```\n01__\n01__\n01__\n```", "4x3x2\n01HH\n01HH\n01HH\n",
	"# MINESWEEPER-BOARD v0.1\n# Render: emoji\nrows: 3\ncolumns: 4\nmines: 2\n[view]\n0️⃣1️⃣⬜⬜\n0️⃣1️⃣⬜❓\n0️⃣1️⃣⬜⬜\n\n[real]\n012*\n01*2\n0111",
	"{\n \"width\": 4, \"height\": 3,\n \"faces\": [\"01##\", \"01##\", \"01##\"]\n}", `[{"width":4,"height":3,"mines":2,"faces":"01##\n01##\n01##"}]`,
}

func TestEveryFormGivesTheSamePosition(t *testing.T) {
	want := []solver.Position{{Width: 4, Height: 3, Mines: 2, Faces: "01##01##01##"}}
	for _, text := range forms {
		if got, err := Read(text, 2); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestSymbolsMeanWhatTheirFormatSays(t *testing.T) {
	for text, want := range map[string]string{"3x1x1\n?1F": "*1F", "mines: 2\n[view]\n#X@?": "F**#"} {
		if got, err := Read(text, Unknown); err != nil || got[0].Faces != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestUnreadablePositionNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"1#\n1": "line 2 has 1 cells", "1#\n19": "line 2 has '9'", "F1.\n11.": "is a dot a closed cell", "3x2x1\n1HH": "announces 3 columns and 2 rows",
		"2x1x2\n1H": "leave out --mines", "# MINESWEEPER-BOARD v0.1\n[real]\n1*": "no [view]", "[{\n": "cut short", "[{}, 3]": "position 2",
	} {
		if _, err := Read(text, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := Read("1#", Unknown); err == nil || !strings.Contains(err.Error(), "--mines") {
		t.Errorf("got %v", err)
	}
}

func TestReferencePositionsGiveTheirAnswer(t *testing.T) {
	const folder = "../../../../../shared/data/positions/"
	answer, err := os.ReadFile(folder + "a.answer.json")
	if err != nil {
		t.Skip("the reference positions are not here")
	}
	var want solver.Analysis
	_ = json.Unmarshal(answer, &want)
	paths, _ := filepath.Glob(folder + "a*")
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "answer") }) {
		text, _ := os.ReadFile(path)
		positions, err := Read(string(text), 4)
		if err != nil {
			t.Fatal(path, err)
		}
		if got, _ := positions[0].Solve(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range forms {
		f.Add(text, 2)
	}
	f.Fuzz(func(t *testing.T, text string, mines int) {
		positions, err := Read(text, max(mines, Unknown))
		for _, position := range positions {
			if analysis, unsolved := position.Solve(); err == nil && unsolved == nil && len(analysis.Probability) != position.Width*position.Height {
				t.Errorf("got %v for %v", analysis, position)
			}
		}
	})
}
