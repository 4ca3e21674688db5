package group

import (
	"strings"
	"testing"
	"time"
)

func TestRosterIsReadAsItComesOutOfASpreadsheetOrARegister(t *testing.T) {
	const both = "Ada Byron|Lin O'Hara"
	for text, want := range map[string]string{
		"Ada Byron\nLin O'Hara\n":                                                        both,
		"\ufeffName\r\nAda Byron\r\n\r\n,,\r\n  Lin\u00a0O'Hara  \r\n":                   both,
		"Ada Byron\rLin O'Hara":                                                          both,
		"Byron, Ada\nO'Hara, Lin":                                                        both,
		"Student\nByron, Ada\nO'Hara, Lin":                                               both,
		"No.,Name,Form\n1,\"Byron, Ada\",7b\n2,\"O'Hara, Lin\",7b":                       both,
		"Ada\tByron\nLin\tO'Hara":                                                        both,
		"Class 7b\t\t\n\nSurname\tFirst name\tEmail\nByron\tAda\ta@b.org\nO'Hara\tLin\t": both,
		"Name;Vorname;Klasse\nByron;Ada;7b\nO'Hara;Lin;7b":                               both,
		"Apellidos;Nombre\nByron;Ada\nO'Hara;Lin":                                        both,
		"1. Ada Byron\n2) Lin O'Hara":                                                    both,
		"1\tAda Byron\t2013-04-01\n2\tLin O'Hara\t2013-05-02":                            both,
		"Byron, Ada\tpresent\nO'Hara, Lin\tabsent":                                       both,
		"Ada Byron\tF\nLin O'Hara\tM":                                                    both,
		"Name,Form\nByron, Ada,7b\nLin O'Hara,7b":                                        both,
		"1\tAda\tByron\t7b":                                                              "Ada Byron",
		"Name\nAda Byron\nLin O'Hara\nTotal: 2":                                          both,
		"Ada, Lin, Eve":                                                                  "Ada|Lin|Eve",
		"Sam Lee\nSam Lee":                                                               "Sam Lee|Sam Lee",
		"Ada \"Addy\nLin":                                                                "Ada \"Addy|Lin",
		"姓,名\n山田,花子":                                                                     "山田 花子",
		"الاسم\nليلى حسن":                                                                "ليلى حسن",
		" \n\t\n":                                                                        "",
	} {
		if got := strings.Join(ReadRoster(text).Names, "|"); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestADayEndsAtTheFirstInstantOfTheNextInEveryZone(t *testing.T) {
	for _, zone := range []string{"UTC", "Europe/Berlin", "America/Santiago", "America/Havana", "Asia/Beirut", "Pacific/Kiritimati", "Australia/Lord_Howe"} {
		g := &Group{Zone: zone}
		for at := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() == 2027; at = at.Add(11 * time.Hour) {
			date, endsAt := g.Day(at.UnixMilli())
			last, _ := g.Day(endsAt - 1)
			if next, _ := g.Day(endsAt); last != date || next <= date {
				t.Fatalf("in %s, %s ends at %v", zone, date, g.Local(endsAt))
			}
		}
	}
}
