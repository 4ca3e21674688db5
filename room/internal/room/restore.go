package room

import (
	"encoding/json"
	"errors"
	"fmt"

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
	r := &Room{
		code: code, games: games, spec: h.spec(), roster: newRoster(), ticker: newTicker(),
		door: door{listed: h.Listed, locked: h.Locked, byAdmission: h.Admit, password: h.Password, screenKey: h.ScreenKey, passes: map[string]*pass{}},
		chat: chat{open: talk{lines: h.Chat}, sidelines: talk{lines: h.Sidelines}, off: h.ChatOff}, classroom: h.Classroom,
		series: series{h.Scores, h.Paused}, rounds: h.Rounds, now: j.at, ledger: ledger{stopped: h.Stopped},
	}
	for _, line := range h.TeamChat {
		r.chat.teams[line.Team].lines = append(r.chat.teams[line.Team].lines, line)
	}
	r.restoreMembers(h)
	var err error
	if r.rules, err = r.restoreRules(h.Rules); err != nil {
		return nil, err
	}
	if h.Next != nil {
		r.starting = &starting{written: true, restored: true}
		if r.starting.rules, r.starting.dealt, err = r.restoreDeal(*h.Next); err != nil {
			return nil, err
		}
	}
	if h.Round != nil {
		err = r.restoreRound(*h.Round, j.runs)
	}
	return r, err
}

func (r *Room) restoreMembers(h head) {
	r.creator, r.owner = h.Creator, h.Owner
	for player, kept := range h.Passes {
		r.passes[player] = &pass{muted: kept.Muted, bannedUntil: kept.BannedUntil, name: kept.Name, watchOnly: kept.WatchOnly, sawKeys: kept.SawKeys}
	}
	for _, kept := range h.Members {
		m := &member{
			player: kept.Player, given: kept.Given, alias: kept.Alias, name: kept.Name, bot: kept.Bot, strength: kept.Strength,
			role: kept.Role, seat: kept.Seat, team: kept.Team, ready: kept.Ready, restored: true,
		}
		r.byPlayer[m.player], r.names[looks(m.name)] = m, true
		r.admit(m.player, r.now, r.byPlayer)
		if m.role == protocol.Player {
			r.players = append(r.players, m)
		} else {
			r.spectators = append(r.spectators, m)
		}
		m.wanted = r.wantedBy(m)
		if kept.Host {
			r.host = m
		}
	}
}

func (r *Room) restoreRules(kept keptRules) (rules, error) {
	ru, refusal := newRules(r.games, kept.Settings, Setup{Ghost: kept.Ghost, Daily: kept.Daily}, r.spec.Solo)
	if refusal != nil {
		return ru, refusal
	}
	return ru, nil
}

func (r *Room) restoreDeal(kept keptDeal) (ru rules, d *dealt, err error) {
	if ru, err = r.restoreRules(kept.Rules); err != nil {
		return ru, nil, err
	}
	d = &dealt{}
	if d.seed, err = engine.ParseSeed(kept.Seed); err != nil || kept.Puzzle == "" {
		return ru, d, err
	}
	recipe, err := r.games.Challenge(kept.Puzzle, ru.settings.Puzzle)
	if err == nil {
		d.puzzle, err = recipe.Generate()
	}
	return ru, d, err
}

func (r *Room) restoreRound(kept keptRound, runs map[int]race.Log) error {
	ru, d, err := r.restoreDeal(kept.keptDeal)
	if err != nil {
		return err
	}
	restored, err := race.Restore(ru.terms(), d.seed, d.puzzle, kept.State, runs)
	if err != nil {
		return err
	}
	ro := newRound(r.rounds, kept.Phase, ru, restored)
	r.round = ro
	for _, rc := range ro.Racers {
		ro.paged[rc], ro.durable[rc] = rc.N(), rc.N()
	}
	if kept.EndedAt != 0 {
		ro.conclude(kept.EndedAt)
		r.NameResult(kept.Result)
	}
	if ro.phase == protocol.PhaseEnded {
		ro.publish(kept.Result, kept.Saved, kept.Sealed)
		ro.queued = nil
	}
	return nil
}
