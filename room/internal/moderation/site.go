package moderation

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
)

const (
	// SiteKey is that of the [Settings].
	SiteKey = "site"
	// These count characters.
	longestName, longestNotice, longestWord = 30, 4000, 40
	mostWords                               = 500
)

// A Site is the operator's own words.
type Site struct {
	Name   string `json:"name"`
	Notice string `json:"notice"`
	// Words are added to the blocklist, and Allowed pass it.
	Words   []string `json:"words"`
	Allowed []string `json:"allowed"`
}

// Settings are all that every node must follow. They are one document, which each node's [Watcher] follows.
type Settings struct {
	Site
	RestartAt int64 `json:"restartAt,omitempty"`
	// Version counts the changes to these and to the bans, so that a node knows when to take them up.
	Version int `json:"version,omitempty"`
}

// Settings returns the settings as they are stored now.
func (d Desk) Settings() (Settings, error) {
	settings, err := document.Read[Settings](d.Store, SiteKey)
	settings.Words, settings.Allowed = append([]string{}, settings.Words...), append([]string{}, settings.Allowed...)
	return settings, err
}

func (d Desk) editSite(ctx context.Context, edit func(*document.Tx, *Settings)) error {
	return document.Update(ctx, d.Store, func(tx *document.Tx) {
		var settings Settings
		_ = json.Unmarshal(tx.Raw(SiteKey), &settings) // there may be none yet, and one that is damaged is mended by writing it
		settings.Version++
		edit(tx, &settings)
		tx.Put(SiteKey, settings)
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
				settings.RestartAt = d.Clock.Now().Add(time.Duration(act.Minutes) * time.Minute).UnixMilli()
			}
		})
	case act.Site == nil:
		return refuse("site needs the field site")
	}
	return d.editSite(ctx, func(tx *document.Tx, settings *Settings) {
		was := cmp.Or(act.Was, &settings.Site).tidied()
		site := act.Site.tidied()
		if act.Site.Allowed == nil {
			site.Allowed = was.Allowed
		}
		merged, err := settings.merged(was, site)
		tx.Refuse(cmp.Or(err, merged.check()))
		settings.Site = merged
	})
}

// tidied has no spare spaces and no empty words.
func (s Site) tidied() Site {
	tidy := func(words []string) (kept []string) {
		for _, word := range words {
			if word = strings.TrimSpace(word); word != "" {
				kept = append(kept, word)
			}
		}
		return kept
	}
	return Site{strings.Join(strings.Fields(s.Name), " "), strings.TrimSpace(s.Notice), tidy(s.Words), tidy(s.Allowed)}
}

func (s Site) check() error {
	if slices.ContainsFunc(slices.Concat(s.Words, s.Allowed), func(word string) bool { return utf8.RuneCountInString(word) > longestWord }) {
		return refuse("a blocked or allowed word may have at most %d characters", longestWord)
	}
	if utf8.RuneCountInString(s.Name) > longestName || utf8.RuneCountInString(s.Notice) > longestNotice || max(len(s.Words), len(s.Allowed)) > mostWords {
		return refuse("a site has a name of at most %d characters, a notice of %d, and %d blocked and as many allowed words", longestName, longestNotice, mostWords)
	}
	return nil
}

var errSiteChanged = &protocol.Error{
	Code: protocol.NotAllowed, Reason: "site_changed", Message: "the name or the notice has been changed elsewhere since you read it: look at it, and save again",
}

// merged returns the stored site with the edits that turned was into edited, so that it keeps what has been saved elsewhere
// in the meantime. It refuses if both have changed the name, or both the notice.
func (s Site) merged(was, edited Site) (Site, error) {
	name, nameMerges := mergeText(s.Name, was.Name, edited.Name)
	notice, noticeMerges := mergeText(s.Notice, was.Notice, edited.Notice)
	if !nameMerges || !noticeMerges {
		return s, errSiteChanged
	}
	return Site{name, notice, mergeWords(s.Words, was.Words, edited.Words), mergeWords(s.Allowed, was.Allowed, edited.Allowed)}, nil
}

func mergeText(stored, was, edited string) (merged string, ok bool) {
	if edited == was {
		return stored, true
	}
	return edited, stored == was || stored == edited
}

func mergeWords(stored, was, edited []string) []string {
	merged := slices.DeleteFunc(edited, func(word string) bool { return slices.Contains(was, word) && !slices.Contains(stored, word) })
	for _, word := range stored {
		if !slices.Contains(was, word) && !slices.Contains(merged, word) {
			merged = append(merged, word)
		}
	}
	return merged
}

// blockName adds a name to the operator's words.
func (d Desk) blockName(ctx context.Context, name string) error {
	name = strings.Trim(name, "* ") // or it would count anywhere in other names
	return d.editSite(ctx, func(tx *document.Tx, settings *Settings) {
		switch {
		case slices.Contains(settings.Words, name):
		case name == "" || utf8.RuneCountInString(name) > longestWord || len(settings.Words) >= mostWords:
			tx.Refuse(refuse("a site has at most %d blocked words, of 1 to %d characters", mostWords, longestWord))
		default:
			settings.Words = append(settings.Words, name)
		}
	})
}
