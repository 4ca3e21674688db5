package moderation

import (
	"cmp"

	"golang.org/x/text/language"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/blocklist"
	"github.com/flagrace/flagrace/room/internal/clean"
)

// A Policy is the operator's settings and bans at one instant. It never changes, but is replaced.
type Policy struct {
	Settings
	blocklist *blocklist.List
	banned    map[string]bool
}

// Blocks reports whether a name may not be shown in public.
func (p *Policy) Blocks(name string) bool { return p.blocklist.Blocks(name) }

// Bans reports whether a player is banned.
func (p *Policy) Bans(player string) bool { return p.banned[player] }

// PublicName is a stored name as a public page shows it. It is checked each time, so that a word that is added to the list takes effect at once.
func (p *Policy) PublicName(name string) string {
	if p.Blocks(name) {
		return clean.Unnamed
	}
	return name
}

// RefusesWords returns why a listed event cannot have its name or its description, or nil. The writer's languages are those of an Accept-Language header.
func (p *Policy) RefusesWords(plan protocol.EventPlan, acceptLanguage string) *protocol.Error {
	if !plan.Listed {
		return nil
	}
	var languages []string
	tags, _, _ := language.ParseAcceptLanguage(acceptLanguage) // a header that cannot be read names none
	for _, tag := range tags {
		base, _ := tag.Base()
		languages = append(languages, base.String())
	}
	word := cmp.Or(p.blocklist.Refuses(plan.Name, languages), p.blocklist.Refuses(plan.About, languages))
	if word == "" {
		return nil
	}
	refusal := protocol.Errorf(protocol.BadSettings, "a listed event cannot have the word %q: change it, or leave out listed", word)
	refusal.Reason, refusal.Detail = "blocked_words", word
	return refusal
}

// Screen takes blocked words out of a listed event's own, and reports whether a public list may still have it.
// It also takes the words of one whose organisers have all erased their data, which earlier releases kept.
func (p *Policy) Screen(e *protocol.EventSummary, organisers []string) bool {
	blocked := e.Listed && (len(organisers) == 0 || p.blocklist.BlocksText(e.Name) || p.blocklist.BlocksText(e.About))
	if blocked {
		e.Name, e.About = "", ""
	}
	return !blocked && (len(organisers) == 0 || !p.banned[organisers[0]])
}

// ScreenEvent also takes away the names of banned entrants and, in a listed event, blocked ones. Their lines stay, since the others' scores rest on them.
func (p *Policy) ScreenEvent(e *protocol.Event, organisers []string) {
	p.Screen(&e.EventSummary, organisers)
	for i, line := range e.Standings {
		if p.banned[line.Player] || e.Listed && p.blocklist.Blocks(line.Name) {
			e.Standings[i].Name = clean.Unnamed
		}
	}
}
