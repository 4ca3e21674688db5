package mines

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

func TestBoardSurvivesMBFAndItsChallenge(t *testing.T) {
	original := mustGenerate(t, mustVariant(t, `{"level":"expert"}`), engine.Seed{3}, engine.AnyStart)
	_, file := game{}.Export(original)
	if !bytes.HasPrefix(file, []byte{30, 16, 0, 99}) || len(file) != 202 {
		t.Fatalf("got % x", file)
	}
	imported, err := game{}.Import(file)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := engine.Games{Game}.Challenge(imported.Challenge(), nil)
	if err != nil {
		t.Fatal(err)
	}
	again, _ := recipe.Generate()
	if p := again.(*puzzle); !bytes.Equal(p.under, original.under) || p.under[p.start] != '0' || !bytes.Equal(p.Solution(), imported.Solution()) {
		t.Fatalf("got %s", p.Solution())
	}
}

func TestMBFCountsXThenYFromZero(t *testing.T) {
	p, err := game{}.Import([]byte{6, 5, 0, 2, 5, 0, 0, 1})
	if err != nil || !strings.HasPrefix(solutionOf(t, p).Layout, ".....**.") {
		t.Fatalf("got %v, %v", p, err)
	}
}

func TestBadMBFNamesItsFault(t *testing.T) {
	for want, file := range map[string][]byte{
		"has 0 bytes":               {},
		"2 mines that it announces": {9, 9, 0, 2, 1, 1},
		"has 7 bytes":               {9, 9, 0, 1, 1, 1, 10},
		"cannot be 200×9":           {200, 9, 0, 1, 1, 1},
		"at least 1 mine":           {9, 9, 0, 0},
		"mine 1 is at 9,1, off":     {9, 9, 0, 1, 9, 1},
		"mine 2 is at 1,1, where":   {9, 9, 0, 2, 1, 1, 1, 1},
	} {
		if _, err := (game{}).Import(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("% x: got %v, want %q", file, err, want)
		}
	}
}

func TestHexTextIsTheSameBoardHoweverItIsTyped(t *testing.T) {
	want, _ := game{}.Import([]byte{12, 5, 0, 2, 11, 0, 0, 1})
	for _, text := range []string{
		"0c 05 00 02 0b 00 00 01", "0C0500020B000001\r\n", "\ufeff 0c05 0002\n0B00\t0001", "0x0c, 0x05, 0x00, 0x02, 0x0B, 0x00, 0x00, 0x01",
		"0c\u00a005\u00a000 02 0b 00 00 01", "0c:05:00:02:0b:00:00:01",
	} {
		if got, err := (game{}).Import([]byte(text)); err != nil || got.Challenge() != want.Challenge() {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestFileOfAnotherKindIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": "a picture", "PK\x03\x04\x14\x00\x00": "an archive", "%PDF-1.7\n": "a document",
		"my best game so far": "is text", "5x5x4\n001HH\n": "a position", "\x11\x4d\x35\x00\x01\x02\x03\x04": "Minesweeper Clone",
		"0c 05 0": "5 digits", "0c 05 00 02 0b 00": "2 mines that it announces", "\xf0\xf1\xf2\xf3\x00\x01\x02\x03": "no kind",
		"*rmv\x00\x03": "version 3", "\x02\x00\x00\x08\x08\x00\x0a\x10\x00": "version 2", strings.Repeat("0", 1<<20+1): "at most 1048576",
	} {
		if _, err := (game{}).Import([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestSavedNoGuessBoardReopensWithoutAGuess(t *testing.T) {
	for _, options := range []string{`{"level":"expert","noGuess":true}`, `{"level":"intermediate","grade":"hard"}`} {
		for seed := range byte(25) {
			_, saved := game{}.Export(mustGenerate(t, mustVariant(t, options), engine.Seed{seed}, engine.AnyStart))
			p, _ := game{}.Import(saved)
			for b := engine.OpenedBoard(p).(*board); b.Progress() < 1; {
				analysis, _ := b.position().Solve()
				if len(analysis.Safe) == 0 {
					t.Fatalf("%s needs a guess", p.Solution())
				}
				for _, cell := range analysis.Safe {
					b.reveal(cell)
				}
			}
		}
	}
}

// sampleRun has every gesture, and gaps that need each kind of EVF's pauses.
var sampleRun = engine.Run{
	Name: "Zoë <b>", TimeMs: 200_300, At: []int64{0, 200, 500, 70_000, 200_000, 200_300},
	Moves: []engine.Move{reveal(22), mark(11, "flag"), chord(16), mark(0, "flag"), mark(0, "none"), reveal(2)},
}

// sampleFiles are one small replay in each format, made from their descriptions.
func sampleFiles() map[string][]byte {
	_, evf, _ := game{}.ExportRun(drawn(wall), sampleRun, "evf")
	u16 := func(values ...int) (data []byte) {
		for _, value := range values {
			data = binary.BigEndian.AppendUint16(data, uint16(value))
		}
		return data
	}
	events := slices.Concat([]byte{3, 0, 0, 0, 0}, u16(12+40, 56+72), []byte{18, 2, 4, 3, 0, 1, 44, 0}, u16(12+40, 56+8), []byte{15, 0, 1, 44})
	rmv := slices.Concat([]byte("*rmv"), u16(1, 0, 0, 0, 0, 6, 14, 0, 4, 0, len(events), 2, 1), []byte("\x03Zo\xeb"), u16(0, 0),
		[]byte{5, 5, 0, 3, 2, 0, 1, 2, 3, 2}, u16(0, 0), events, u16(0))
	avf := slices.Concat([]byte{52, 0, 0, 0, 0, 6, 4, 4, 0, 3, 1, 3, 3, 2, 3, 4}, []byte("[?\x7f8[3|W5H5M3|1.1.2020|B9T1.30]\x0c\x04"),
		[]byte{3, 0, 1, 40, 0, 0, 0, 72, 5, 0, 1, 40, 0, 0, 0, 72, 3, 0, 1, 40, 25, 0, 0, 8, 5, 0, 1, 40, 30, 0, 0, 8}, make([]byte, 8),
		[]byte("cs=x\rSkin: 3.1\rZo\xeb\rMinesweeper Arbiter"))
	return map[string][]byte{"EVF": evf, "RMV": rmv, "AVF": avf}
}

func TestEachFormatGivesItsRun(t *testing.T) {
	short := engine.Run{Name: "Zo\xeb", TimeMs: 300, At: []int64{0, 300}, Moves: []engine.Move{reveal(22), reveal(2)}}
	for format, want := range map[string]engine.Run{"EVF": sampleRun, "RMV": short, "AVF": short} {
		p, run, err := game{}.ImportRun(sampleFiles()[format])
		if err != nil || !reflect.DeepEqual(run, want) || !bytes.Equal(p.(*puzzle).under, drawn(wall).under) || p.(*puzzle).start != 22 {
			t.Errorf("%s: got %+v, %v", format, run, err)
		}
	}
}

func TestCutReplayIsRefused(t *testing.T) {
	for format, data := range sampleFiles() {
		for size := range data {
			_, _, err := game{}.ImportRun(data[:size])
			if err == nil || size > 16 && !strings.Contains(err.Error(), format+" file is cut short") {
				t.Errorf("%s cut at %d: got %v", format, size, err)
			}
		}
	}
}

func TestRightButtonOnANumberIsNoClickOfItsOwnIfAChordFollows(t *testing.T) {
	avf := sampleFiles()["AVF"]
	press := func(codes ...byte) (events []byte) {
		for _, code := range codes {
			events = append(events, code, 0, 1, 24, 10, 0, 0, 56)
		}
		return events
	}
	at := bytes.Index(avf, []byte{3, 0, 1, 40, 25})
	_, run, err := game{}.ImportRun(slices.Concat(avf[:at], press(9, 3, 5, 17, 9, 17, 11, 5), avf[at:]))
	if want := []engine.Move{reveal(22), chord(16), mark(16, "none"), chord(16), reveal(2)}; err != nil || !slices.Equal(run.Moves, want) {
		t.Errorf("got %v, %v", run.Moves, err)
	}
}

func TestExportEndsAtTheFirstMineAndLeavesQuestionMarksOut(t *testing.T) {
	moves := []engine.Move{reveal(22), mark(0, "question"), reveal(11), reveal(12)}
	_, data, _ := game{}.ExportRun(drawn(wall), engine.Run{Moves: moves, At: []int64{0, 10, 20, 6000}, TimeMs: 6000}, "evf")
	if _, run, _ := (game{}).ImportRun(data); !slices.Equal(run.Moves, []engine.Move{reveal(22), reveal(11)}) || data[1] != 0x10 || data[15] != 20 {
		t.Errorf("got %+v from % x", run, data[:16])
	}
}

const realGames = "../../../shared/data/real-games/"

func TestRealReplaysGiveTheirExpectedFigures(t *testing.T) {
	text, err := os.ReadFile(realGames + "expected.tsv")
	if err != nil {
		t.Skip("the reference games are not here")
	}
	table := csv.NewReader(bytes.NewReader(text))
	table.Comma = '\t'
	rows, _ := table.ReadAll()
	for _, row := range rows[1:] {
		data, _ := os.ReadFile(realGames + row[0] + ".mbf")
		p, err := game{}.Import(data)
		if err != nil {
			t.Fatal(row[0], err)
		}
		review := reviewOfRun(t, p, engine.Run{})
		got := map[string]any{"layout": solutionOf(t, p).Layout, "3bv": review.ThreeBV, "openings": review.Openings, "islands": review.Islands, "zini": review.ZiNi}
		if row[1] != "" {
			data, _ := os.ReadFile(realGames + row[1])
			played, run, err := game{}.ImportRun(data)
			if same, _ := (game{}).Import(data); err != nil || same.Challenge() != p.Challenge() {
				t.Fatal(row[1], err)
			}
			review = reviewOfRun(t, played, run)
			got["won"], got["time_ms"], got["3bv_solved"], got["first_cell"] = review.Cleared == review.ThreeBV, run.TimeMs, review.Cleared, played.(*puzzle).start
			offBoard := map[string]int{"g09": 2}[row[0]] // the reference counts a release there as a click
			got["left"], got["right"], got["chord"], got["clicks"] = review.Opens+offBoard, review.Marks, review.Chords, review.Clicks+offBoard
		}
		for name, value := range got {
			if want := row[slices.Index(rows[0], name)]; fmt.Sprint(value) != want {
				t.Errorf("%s: %s is %v, want %s", row[0], name, value, want)
			}
		}
	}
}

func checkImport(t *testing.T, file []byte) {
	p, err := game{}.Import(file)
	if err != nil {
		return
	}
	played, run, err := game{}.ImportRun(file)
	if err != nil || !slices.IsSorted(run.At) {
		t.Fatalf("got %v, %v", run, err)
	}
	for _, p := range []engine.Puzzle{p, played} {
		if p == nil {
			continue
		}
		move, _ := p.Opening()
		if hit, err := p.NewBoard().Play(move); hit != 0 || err != nil {
			t.Fatalf("the start is not safe: %s", p.Solution())
		}
		if _, err := (engine.Games{Game}).Challenge(p.Challenge(), nil); err != nil {
			t.Fatal(err)
		}
		p.Review(run)
	}
}

func TestDamagedReplayIsReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range []string{"AVF", "RMV", "EVF"} {
		for range 500 {
			data := sampleFiles()[format]
			data[random.IntN(len(data))] = byte(random.IntN(256))
			checkImport(t, data)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add([]byte{6, 5, 0, 2, 5, 0, 0, 1})
	f.Add([]byte("06 05 00 02 05 00 00 01"))
	for _, data := range sampleFiles() {
		f.Add(data)
	}
	f.Fuzz(checkImport)
}

// The bit is clear in Metasweeper's files and set in those that follow the specification, and neither kind has question marks.
func TestRightClickTakesAFlagBackInEveryEVF(t *testing.T) {
	data := sampleFiles()["EVF"]
	if data[2] != 0 {
		t.Errorf("the export's settings are %#x, which ms-toollib reads as question marks", data[2])
	}
	for _, data[2] = range []byte{0, 0x80} {
		if _, run, err := (game{}).ImportRun(data); err != nil || !slices.Equal(run.Moves, sampleRun.Moves) {
			t.Errorf("with the settings %#x got %v, %v", data[2], run.Moves, err)
		}
	}
}
