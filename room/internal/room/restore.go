package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// Restore rebuilds a room from its pages, with every member away. It makes the
// puzzle again, so it may be slow. The room's first command must be [Restarted].
func Restore(code string, games engine.Games, pages [][]byte) (*Room, error) {
	j, ok := readJournal(pages)
	if !ok {
		return nil, errors.New("a page is cut short")
	}
	var h head
	if err := json.Unmarshal(j.head, &h); err != nil {
		return nil, fmt.Errorf("reading the head: %w", err)
	}
	if h.Scores != nil && h.SeriesSettings.Series == nil {
		h.SeriesSettings, h.Scores.Series, h.Scores.Play = h.Rules.Settings, h.Rules.Settings.Series, h.Rules.Settings.Play
	}
	r := assemble(code, games, h.spec())
	r.now, r.stopped, r.plan.series, r.plan.rounds = j.at, h.Stopped, series{h.Scores, h.Paused, h.Played, h.Event, h.SeriesSettings}, h.Rounds
	if r.plan.order, r.plan.duel, r.scoresheet = h.Order, h.Duel, h.Scoresheet; h.Scoresheet != nil {
		r.scoresheets = h.Scoresheet.Number
	}
	r.plan.tally, r.plan.kept = h.Tally, h.Kept
	*r.chat = chat{open: talk{lines: h.Chat}, sidelines: talk{lines: h.Sidelines}, off: h.ChatOff}
	for _, line := range h.TeamChat {
		r.chat.teams[line.Team].lines = append(r.chat.teams[line.Team].lines, line)
	}
	r.seating.restoreMembers(h)
	var err error
	if r.plan.rules, err = r.plan.restoreRules(h.Rules); err != nil {
		return nil, err
	}
	if h.Next != nil {
		r.dealer.starting = &starting{written: true, restored: true}
		if r.dealer.starting.rules, r.dealer.starting.dealt, err = r.plan.restoreDeal(*h.Next); err != nil {
			return nil, err
		}
	}
	if h.Round != nil {
		err = r.restoreRound(*h.Round, j.runs)
	}
	return r, err
}

func (s *seating) restoreMembers(h head) {
	s.creator, s.owner, s.classroom, s.filter = h.Creator, h.Owner, h.Classroom, h.Filter
	s.audience, s.shownTo = h.Audience, h.ShownTo
	s.listed, s.locked, s.byAdmission, s.password = h.Listed, h.Locked, h.Admit, h.Password
	maps.Copy(s.passes, h.Passes)
	for _, p := range s.passes {
		if p.SawKeys {
			p.ScreenKey, p.SawKeys = h.ScreenKey, false
		}
	}
	for _, kept := range h.Members {
		m := &member{
			player: kept.Player, given: kept.Given, alias: kept.Alias, name: kept.Name, bot: kept.Bot, strength: kept.Strength,
			role: kept.Role, seat: kept.Seat, team: kept.Team, ready: kept.Ready, restored: true,
			rude: kept.Rude, extra: kept.Bot && (!s.spec.ForBots || kept.Strength != ""),
		}
		s.byPlayer[m.player], s.names[looks(m.name)] = m, true
		s.admit(m.player, s.now, s.byPlayer)
		if m.role == protocol.Player {
			s.players = append(s.players, m)
		} else {
			s.spectators = append(s.spectators, m)
		}
		m.wanted = s.wantedBy(m)
		if kept.Host {
			s.host = m
		}
	}
}

func (p *plan) restoreRules(kept keptRules) (rules, error) {
	ru, refusal := newRules(p.games, kept.Settings, Setup{Ghost: kept.Ghost, Daily: kept.Daily}, p.solo)
	if refusal != nil {
		return ru, refusal
	}
	return ru, nil
}

func (p *plan) restoreDeal(kept keptDeal) (ru rules, d *dealt, err error) {
	if ru, err = p.restoreRules(kept.Rules); err != nil {
		return ru, nil, err
	}
	d = &dealt{}
	if d.seed, err = engine.ParseSeed(kept.Seed); err != nil || kept.Puzzle == "" {
		return ru, d, err
	}
	recipe, err := p.games.Challenge(kept.Puzzle, ru.settings.Puzzle)
	if err == nil {
		d.puzzle, err = recipe.Generate()
	}
	return ru, d, err
}

func (r *Room) restoreRound(kept keptRound, runs map[int]race.Log) error {
	ru, d, err := r.plan.restoreDeal(kept.keptDeal)
	if err != nil {
		return err
	}
	restored, err := race.Restore(ru.terms(), d.seed, d.puzzle, kept.State, runs)
	if err != nil {
		return err
	}
	ro := newRound(r.plan.rounds, kept.Phase, ru, restored)
	r.judge.round, ro.clicked = ro, kept.Clicked
	for _, rc := range ro.Racers {
		*ro.book(rc) = book{paged: rc.N(), durable: rc.N()}
	}
	if kept.EndedAt != 0 {
		ro.conclude(kept.EndedAt)
		r.NameResult(kept.Result)
	}
	if ro.phase == protocol.PhaseEnded {
		ro.held = kept.Held
		ro.publish(kept.Result, kept.Saved, kept.Sealed)
		ro.queued = nil
	}
	return nil
}
