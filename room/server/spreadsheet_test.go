package server

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

func TestCSVHasTheSeparatorAndDecimalMarkOfTheLocaleAskedFor(t *testing.T) {
	s := newSite(t)
	path, entrants := s.event(s.player("Boss"), `{"name":"Cup","format":"open",`+quickMines+`}`, 1)
	ada := entrants[0]
	must(ada.Join(s.ctx, fetch[protocol.Event](s, path, bearer(ada)...).Own.Room, ""))
	must(client.Await[*protocol.Started](s.ctx, ada))
	check(t, ada.Resign(s.ctx))
	s.ended(ada)
	settings, board := challenge[mines.Solution](mines.Game, `{"noGuess":true}`)
	must(ada.Solo(s.ctx, settings))
	s.sweep(ada, board.Layout)
	s.ended(ada)

	read := func(route string, separator rune) [][]string {
		file, marked := bytes.CutPrefix(s.expectFile(route, bearer(ada)...), []byte("\ufeff"))
		if !marked {
			t.Errorf("%s has no byte order mark", route)
		}
		rows := csv.NewReader(bytes.NewReader(file))
		rows.Comma = separator
		return must(rows.ReadAll())
	}
	fraction := regexp.MustCompile(`^\d+\.\d+$`)
	for _, route := range []string{path + "/csv?", "/api/me/results?format=csv&"} {
		plain := slices.Concat(read(route, ',')...)
		if !slices.ContainsFunc(plain, fraction.MatchString) {
			t.Fatalf("%s has no fraction: %q", route, plain)
		}
		for locale, marks := range map[string]string{
			"de": ";,", "de-AT": ";,", "fr-FR": ";,", "fr-CA": ";,", "es-ES": ";,", "es-AR": ";,", "pt-BR": ";,", "pt-PT": ";,", "nl": ";,",
			"de-CH": ";.", "es-MX": ",.", "es-419": ",.", "en-US": ",.", "ja": ",.",
		} {
			want := slices.Clone(plain)
			for i, cell := range want {
				if fraction.MatchString(cell) {
					want[i] = strings.Replace(cell, ".", marks[1:], 1)
				}
			}
			if got := slices.Concat(read(route+"locale="+locale, rune(marks[0]))...); !slices.Equal(got, want) {
				t.Errorf("%s in %s: got %q, want %q", route, locale, got, want)
			}
		}
		if _, _, body := s.get(route+"locale=!", bearer(ada)...); decode[protocol.Error](body).Code != protocol.BadMessage {
			t.Errorf("got %s", body)
		}
	}
}
