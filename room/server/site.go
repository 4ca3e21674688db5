package server

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/text/language"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/blocklist"
	"github.com/flagrace/flagrace/room/internal/moderation"
)

// A policy is the operator's settings as this process follows them. It never changes, but is replaced.
type policy struct {
	moderation.Settings
	blocklist *blocklist.List
	banned    map[string]bool
}

// keepFollowingSettings calls [server.followSettings] several times a second, since another node may have changed them.
func (s *server) keepFollowingSettings(ctx context.Context) {
	for tick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-tick:
			s.followSettings()
		case <-ctx.Done():
			return
		}
	}
}

// unreadable is the version of a policy whose settings could not be read.
const unreadable = -2

// followSettings takes up the operator's settings if they have changed, and holds every socket to them.
func (s *server) followSettings() {
	s.following.Lock()
	defer s.following.Unlock()
	settings, err := s.desk.Settings()
	if was := s.policy.Load().Settings; err != nil && was.Version != unreadable {
		s.supervisor.Fail(serviceWork("settings"), err)
		settings = was
		settings.Version = unreadable // the bans are records of their own, and must still be followed
	} else if err != nil {
		return
	}
	s.restartDone = cmp.Or(s.restartDone, new(settings.RestartAt))
	if settings.RestartAt == *s.restartDone || settings.RestartAt <= s.clock.Millis() {
		settings.RestartAt = 0
	}
	if reflect.DeepEqual(settings, s.policy.Load().Settings) {
		return
	}
	banned, err := s.desk.AllBanned()
	if err != nil {
		return
	}
	s.policy.Store(&policy{settings, blocklist.New(settings.Words, settings.Allowed), banned})
	s.feed.Changed("")
	s.mu.Lock()
	defer s.mu.Unlock()
	for se := range s.sessions {
		if se.greeted.Load() {
			se.inBackground(se.followPolicy) // it may be in the midst of a slow request
		}
	}
}

var errBanned = protocol.Errorf(protocol.Banned, "the operator has banned you from this server")

func (se *session) followPolicy() {
	se.turn.Lock()
	defer se.turn.Unlock()
	if se.gone {
		return
	}
	if refusal := se.refusesPlayer(se.who.Player, false); refusal == nil {
		wasRude := se.who.Rude
		if se.tellSite(); se.who.Rude != wasRude && se.visitor.InRoom() { // the room then chooses its name anew
			_ = se.visitor.Do(se.who, nil, &protocol.Rename{Name: se.who.Name}, withField([]byte(`{"type":"rename"}`), "name", se.who.Name))
		}
		return
	}
	if se.stopSearch(); se.visitor.InRoom() {
		_ = se.visitor.Do(se.who, nil, &protocol.Leave{}, []byte(`{"type":"leave"}`)) // or else the seat lapses
	}
	se.reply(nil, errBanned)
	se.out.Close(protocol.CloseRemoved, errBanned.Message)
}

// refusesPlayer returns why a player may not be on this socket, or nil. A barred address keeps the players that it has.
func (se *session) refusesPlayer(player string, isNew bool) *protocol.Error {
	network := se.who.Address
	if isNew && se.from.isHeldToBars() && se.desk.Barred(network) {
		return &protocol.Error{Code: protocol.Banned, Reason: "address", Message: "the operator takes no new players from your address for now: try again later"}
	}
	ban, banned := se.desk.Banned(player)
	if !banned {
		return nil
	} else if !se.from.mayBeBarred() {
		return errBanned
	}
	if err := se.desk.Bar(se.stopping, ban, network); err != nil {
		se.Log.Error("a banned player's address was not barred", "error", err)
	}
	return errBanned
}

// tellSite checks the socket's name, and sends what the operator has to say if that has changed. It needs the session's turn.
func (se *session) tellSite() {
	p := se.policy.Load()
	se.who.Rude = p.blocklist.Blocks(se.who.Name)
	site := protocol.Site{Name: p.Name, Notice: p.Notice != "", RestartAt: p.RestartAt, NameHidden: se.who.Rude}
	if site != se.site {
		se.site = site
		se.reply(nil, &site)
	}
}

// publicName is a stored name as a public page shows it. It is checked each time, so that a word that is added to the list takes effect at once.
func (s *server) publicName(name string) string {
	if s.policy.Load().blocklist.Blocks(name) {
		return unnamed
	}
	return name
}

// ghostName is the name under which a stored run is raced. It reports false of a banned player's.
func (s *server) ghostName(run protocol.Standing) (string, bool) {
	return s.publicName(run.Name), !s.policy.Load().banned[run.Player]
}

// refusesWords returns why a listed event cannot have its name or its description, or nil. The writer's languages are those of an Accept-Language header.
func (p *policy) refusesWords(plan protocol.EventPlan, acceptLanguage string) *protocol.Error {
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

// screen takes blocked words out of a listed event's own, and reports whether a public list may still have it.
// It also takes the words of one whose organisers have all erased their data, which earlier releases kept.
func (p *policy) screen(e *protocol.EventSummary, organisers []string) bool {
	blocked := e.Listed && (len(organisers) == 0 || p.blocklist.BlocksText(e.Name) || p.blocklist.BlocksText(e.About))
	if blocked {
		e.Name, e.About = "", ""
	}
	return !blocked && (len(organisers) == 0 || !p.banned[organisers[0]])
}

// screenEvent also takes away the names of banned entrants and, in a listed event, blocked ones. Their lines stay, since the others' scores rest on them.
func (p *policy) screenEvent(e *protocol.Event, organisers []string) {
	p.screen(&e.EventSummary, organisers)
	for i, line := range e.Standings {
		if p.banned[line.Player] || e.Listed && p.blocklist.Blocks(line.Name) {
			e.Standings[i].Name = unnamed
		}
	}
}

func (s *server) notice(*fiber.Ctx) (any, error) {
	settings, err := s.desk.Settings()
	return fiber.Map{"name": settings.Name, "notice": settings.Notice}, err
}

// forgetErasedName takes away the socket's name if its player has erased their data since it was given, on this device or another. It needs the session's turn.
func (se *session) forgetErasedName() {
	if at := se.desk.ErasedAt(se.who.Player); at != se.erasedAt {
		se.erasedAt, se.who.Name, se.who.Rude = at, se.who.Alias, false
		site := se.site
		site.ErasedAt = at
		se.reply(nil, &site)
	}
}
