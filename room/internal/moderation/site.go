package moderation

import (
	"context"
	"slices"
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
	// Version counts the changes to these and to the bans, so that a node knows when to take them up.
	Version int `json:"version,omitempty"`
}

// Settings returns them as they stand.
func (d Desk) Settings() (settings Settings, err error) {
	err = document.View(d.Store, func(tx *document.Tx) { settings, _ = document.Get[Settings](tx, siteKey) })
	settings.Words = append([]string{}, settings.Words...)
	return settings, err
}

func (d Desk) editSite(ctx context.Context, edit func(*document.Tx, *Settings) error) error {
	return d.update(ctx, func(tx *document.Tx) error {
		settings, _ := document.Get[Settings](tx, siteKey)
		settings.Version++
		err := edit(tx, &settings)
		tx.Put(siteKey, settings)
		return err
	})
}

func (d Desk) setSite(ctx context.Context, act Act) error {
	const day = 24 * 60
	switch {
	case act.Kind == "announce" && (act.Minutes < 0 || act.Minutes > day):
		return refuse("a restart cannot be in %d minutes: choose from 1 to %d, or 0 to call it off", act.Minutes, day)
	case act.Kind == "announce":
		return d.editSite(ctx, func(_ *document.Tx, settings *Settings) error {
			if settings.RestartAt = 0; act.Minutes > 0 {
				settings.RestartAt = d.Clock.Now().Add(time.Duration(act.Minutes) * time.Minute).UnixMilli()
			}
			return nil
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
	return d.editSite(ctx, func(_ *document.Tx, settings *Settings) error {
		settings.Site = site
		return nil
	})
}

// blockName adds a name to the operator's words.
func (d Desk) blockName(ctx context.Context, name string) error {
	name = strings.Trim(name, "* ") // or it would count anywhere in other names
	return d.editSite(ctx, func(_ *document.Tx, settings *Settings) error {
		switch {
		case slices.Contains(settings.Words, name):
		case name == "" || utf8.RuneCountInString(name) > longestWord || len(settings.Words) >= mostWords:
			return refuse("a site has at most %d blocked words, of 1 to %d characters", mostWords, longestWord)
		default:
			settings.Words = append(settings.Words, name)
		}
		return nil
	})
}
