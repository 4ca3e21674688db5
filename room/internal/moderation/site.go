package moderation

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flagrace/flagrace/room/internal/document"
)

const (
	siteKey = "site"
	// These count characters.
	longestName, longestNotice, longestWord = 30, 4000, 40
	mostWords                               = 500
)

// A Site is the operator's own words.
type Site struct {
	Name   string `json:"name"`
	Notice string `json:"notice"`
	// Words are added to the blocklist.
	Words []string `json:"words"`
}

// Settings are all that every node must follow. They are one document, which each looks at several times a second.
type Settings struct {
	Site
	RestartAt int64 `json:"restartAt,omitempty"`
	// Bans counts those that have been made, so that a node knows when to look at its sockets.
	Bans int `json:"bans,omitempty"`
}

// Settings returns them as they stand.
func (d Desk) Settings() (settings Settings, err error) {
	err = document.View(d.Store, func(tx *document.Tx) { settings, _ = document.Get[Settings](tx, siteKey) })
	settings.Words = append([]string{}, settings.Words...)
	return settings, err
}

func (d Desk) editSite(ctx context.Context, edit func(*document.Tx, *Settings)) error {
	return d.update(ctx, func(tx *document.Tx) error {
		settings, _ := document.Get[Settings](tx, siteKey)
		edit(tx, &settings)
		tx.Put(siteKey, settings)
		return nil
	})
}

func (d Desk) setSite(ctx context.Context, act Act) error {
	const day = 24 * 60
	switch {
	case act.Kind == "announce" && (act.Minutes < 0 || act.Minutes > day):
		return refuse("a restart cannot be in %d minutes: choose from 1 to %d, or 0 to call it off", act.Minutes, day)
	case act.Kind == "announce":
		return d.editSite(ctx, func(_ *document.Tx, settings *Settings) {
			if settings.RestartAt = 0; act.Minutes > 0 {
				settings.RestartAt = time.Now().Add(time.Duration(act.Minutes) * time.Minute).UnixMilli()
			}
		})
	case act.Site == nil:
		return refuse("site needs the field site")
	}
	site := Site{Name: strings.Join(strings.Fields(act.Site.Name), " "), Notice: strings.TrimSpace(act.Site.Notice)}
	for _, word := range act.Site.Words {
		if word = strings.TrimSpace(word); utf8.RuneCountInString(word) > longestWord {
			return refuse("a blocked word may have at most %d characters", longestWord)
		} else if word != "" {
			site.Words = append(site.Words, word)
		}
	}
	if utf8.RuneCountInString(site.Name) > longestName || utf8.RuneCountInString(site.Notice) > longestNotice || len(site.Words) > mostWords {
		return refuse("a site has a name of at most %d characters, a notice of %d, and %d blocked words", longestName, longestNotice, mostWords)
	}
	return d.editSite(ctx, func(_ *document.Tx, settings *Settings) { settings.Site = site })
}
