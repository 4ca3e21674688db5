package server

import (
	"bytes"
	"net/http"
	"os"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

func (s *testSite) importedRun(file []byte, languages string) importedRun {
	s.Helper()
	status, _, body := s.do(http.MethodPost, "/api/import/mines", file, "Accept-Language", languages)
	if status != http.StatusOK {
		s.Fatalf("got %s", body)
	}
	return decode[struct{ Run importedRun }](body).Run
}

func TestNameThatIsNotUTF8IsReadInTheReadersCodePage(t *testing.T) {
	s := newSite(t)
	puzzle := must(mines.Game.Features().Files.Import([]byte{6, 5, 0, 2, 5, 0, 0, 1}))
	opening, _ := puzzle.Opening()
	_, file, err := mines.Game.Features().Files.ExportRun(puzzle, engine.Run{Name: "NAME", Moves: []engine.Move{opening}, At: []int64{0}}, "evf")
	check(t, err)
	for _, c := range []struct{ languages, raw, want string }{
		{"zh-CN,zh;q=0.9,en;q=0.8", "\xc9\xa8\xc0\xd7\xd5\xdf", "扫雷者"},
		{"en;q=0.5,zh", "\xc9\xa8\xc0\xd7\xd5\xdf", "扫雷者"},
		{"de", "\xc9\xa8\xc0\xd7\xd5\xdf", "É¨À×Õß"},
		{"zh-TW", "\xa4\xa4\xa4\xe5", "中文"},
		{"ja", "\x93\xfa\x96\x7b", "日本"},
		{"ko-KR", "\xc7\xd1\xb1\xdb", "한글"},
		{"uk", "\xce\xeb\xff", "Оля"},
		{"pl", "\xa3ukasz", "Łukasz"},
		{"sr-Latn", "\xc8eda", "Čeda"},
		{"tr", "Ay\xfee", "Ayşe"},
		{"ar", "\xda\xe1\xed", "علي"},
		{"", "Zo\xeb \x8a", "Zoë Š"},
		{"*;;q", "Zo\xeb", "Zoë"},
		{"zh-CN", "Zoë", "Zoë"},
	} {
		if got := s.importedRun(bytes.Replace(file, []byte("NAME"), []byte(c.raw), 1), c.languages).Name; got != c.want {
			t.Errorf("%q for %q: got %q, want %q", c.raw, c.languages, got, c.want)
		}
	}
}

func TestTextIsReadAsItsByteOrderMarkSays(t *testing.T) {
	s := newSite(t)
	want := must(mines.Game.Features().Files.Import([]byte{12, 5, 0, 2, 11, 0, 0, 1})).Challenge()
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	boss := s.player("Boss")
	for _, save := range []func(string) (string, error){unicode.UTF8BOM.NewEncoder().String, little.NewEncoder().String, big.NewEncoder().String} {
		if _, _, body := s.do(http.MethodPost, "/api/import/mines", []byte(must(save("0c 05 00 02 0b 00 00 01\r\n")))); decode[protocol.Settings](body).Challenge != want {
			t.Errorf("got %s", body)
		}
		s.refused(boss, "/api/import/mines", must(save("5x5x4\r\n001HH\r\n")), "file_position")
		if e := s.post(boss, "/api/events", must(save(`{"name":"Coupé","format":"swiss",`+quickMines+`}`))); e.Name != "Coupé" {
			t.Errorf("got %q", e.Name)
		}
	}
}

func TestReportedReplaysAreReadRightly(t *testing.T) {
	const folder = "../../../shared/data/reported/"
	won, err := os.ReadFile(folder + "won-8x8-40.evf")
	if err != nil {
		t.Skip("the reported replays are not here")
	}
	s := newSite(t)
	if run := s.importedRun(won, ""); !run.Won || run.TimeMs != 129_073 || run.ThreeBV != 24 {
		t.Errorf("got won %v in %d ms with a 3BV of %d", run.Won, run.TimeMs, run.ThreeBV)
	}
	if name := s.importedRun(must(os.ReadFile(folder+"gbk-name.avf")), "zh-CN").Name; name != "扫雷者" {
		t.Errorf("got %q", name)
	}
}
