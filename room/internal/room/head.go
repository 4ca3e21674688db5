package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A head is all of a room that outlasts its process, but for the moves. It is
// stored, so its fields keep their names and meanings. Connections are not in
// it, nor are spectators, for whom coming back is joining.
type head struct {
	// Format 2 has no Spec, and knows the kind of room by Solo and Quick.
	Spec    *Spec        `json:"spec,omitempty"`
	Solo    bool         `json:"solo,omitempty"`
	Quick   bool         `json:"quick,omitempty"`
	Rules   keptRules    `json:"rules"`
	Members []keptMember `json:"members,omitempty"`
	Creator string       `json:"creator"`
	// A room of format 2 has no Owner, and is then its host's.
	Owner     string            `json:"owner,omitempty"`
	Admit     bool              `json:"admit,omitempty"`
	Classroom bool              `json:"classroom,omitempty"`
	Filter    bool              `json:"filter,omitempty"`
	ChatOff   bool              `json:"chatOff,omitempty"`
	TeamChat  []protocol.Line   `json:"teamChat,omitempty"`
	Paused    bool              `json:"paused,omitempty"`
	Listed    bool              `json:"listed,omitempty"`
	Audience  protocol.Audience `json:"audience,omitempty"`
	ShownTo   []string          `json:"shownTo,omitempty"`
	Locked    bool              `json:"locked,omitempty"`
	Password  string            `json:"password,omitempty"`
	Passes    map[string]*pass  `json:"passes,omitempty"`
	Chat      []protocol.Line   `json:"chat,omitempty"`
	Sidelines []protocol.Line   `json:"sidelines,omitempty"`
	Scores    *protocol.Scores  `json:"scores,omitempty"`
	Tally     scoreTable        `json:"tally,omitempty"`
	Kept      kept              `json:"kept,omitzero"`
	Rounds    int               `json:"rounds,omitempty"`
	Round     *keptRound        `json:"round,omitempty"`
	// ScreenKey is only in format 3, where all hosts had the same one.
	ScreenKey string `json:"screenKey,omitempty"`
	// SeriesSettings are missing in format 3, where they were always the room's.
	SeriesSettings protocol.Settings `json:"seriesSettings,omitzero"`
	// Played and Event are the series' rounds and the event that keeps them.
	Played     []SeriesRound `json:"played,omitempty"`
	Event      string        `json:"event,omitempty"`
	Order      *Order        `json:"order,omitempty"`
	Duel       duel          `json:"duel,omitzero"`
	Scoresheet *Scoresheet   `json:"report,omitempty"`
	// Next is a round that has been dealt and has not begun.
	Next *keptDeal `json:"next,omitempty"`
	// Stopped says that the process ended with this page, and did not crash.
	Stopped bool `json:"stopped,omitempty"`
}

type keptRules struct {
	// Settings hold the challenge, if there is one.
	Settings protocol.Settings `json:"settings"`
	Ghost    *race.Ghost       `json:"ghost,omitempty"`
	Daily    *protocol.Daily   `json:"daily,omitempty"`
}

type keptMember struct {
	protocol.Member
	Given string `json:"given"`
	Alias string `json:"alias,omitempty"`
	Host  bool   `json:"host,omitempty"`
	Rude  bool   `json:"rude,omitempty"`
}

type keptDeal struct {
	Rules keptRules `json:"rules"`
	Seed  string    `json:"seed"`
	// Puzzle is a challenge code, or "" before a solo board's first click.
	Puzzle string `json:"puzzle,omitempty"`
}

type keptRound struct {
	keptDeal
	Phase protocol.Phase `json:"phase"`
	race.State
	Clicked bool `json:"clicked,omitempty"`
	// EndedAt and Result are set once the last racer has stopped, and the rest once that is announced.
	EndedAt int64  `json:"endedAt,omitempty"`
	Result  string `json:"result,omitempty"`
	Saved   bool   `json:"saved,omitempty"`
	Sealed  bool   `json:"sealed,omitempty"`
	Held    bool   `json:"held,omitempty"`
}

func (r *Room) head() head {
	h := head{
		Spec: r.spec, Solo: r.spec.Solo, Quick: r.spec.Start == WhenMet, Rules: r.plan.rules.kept(), Creator: r.seating.creator,
		Listed: r.seating.listed, Audience: r.seating.audience, ShownTo: r.seating.shownTo, Locked: r.seating.locked, Password: r.seating.password, Passes: map[string]*pass{},
		Chat: r.chat.open.lines, Sidelines: r.chat.sidelines.lines, Scores: r.plan.series.scores, Rounds: r.plan.rounds, Stopped: r.stopped,
		Owner: r.seating.owner, Admit: r.seating.byAdmission, Tally: r.plan.tally, Kept: r.plan.kept, Classroom: r.seating.classroom, ChatOff: r.chat.off, Paused: r.plan.series.paused,
		Filter: r.seating.filter, SeriesSettings: r.plan.series.settings, Played: r.plan.series.rounds, Event: r.plan.series.event, Order: r.plan.order, Duel: r.plan.duel, Scoresheet: r.scoresheet,
	}
	for _, team := range r.chat.teams {
		h.TeamChat = append(h.TeamChat, team.lines...)
	}
	members := r.seating.players
	if r.seating.host != nil && r.seating.host.role == protocol.Spectator {
		members = append(slices.Clip(members), r.seating.host)
	}
	for _, m := range members {
		h.Members = append(h.Members, keptMember{
			protocol.Member{Player: m.player, Name: m.name, Role: m.role, Ready: m.ready, Seat: m.seat, Team: m.team, Bot: m.bot, Strength: m.strength},
			m.given, m.alias, m == r.seating.host, m.rude,
		})
	}
	for player, p := range r.seating.passes {
		if blank := (pass{talkedUntil: p.talkedUntil, saidAt: p.saidAt}); *p != blank || !r.seating.open() {
			h.Passes[player] = p
		}
	}
	if r.judge.round != nil {
		h.Round = r.judge.round.kept()
	}
	if s := r.dealer.starting; s != nil && s.dealt != nil && s.dealt.err == nil {
		h.Next = new(s.dealt.kept(s.rules))
	}
	return h
}

func (ru *rules) kept() keptRules {
	kept := keptRules{ru.settings, ru.Ghost, ru.Daily}
	if ru.challenge != nil {
		kept.Settings.Challenge = ru.challengeCode
	}
	return kept
}

func (d dealt) kept(ru rules) keptDeal {
	kept := keptDeal{Rules: ru.kept(), Seed: d.seed.String()}
	if d.puzzle != nil {
		kept.Puzzle = d.puzzle.Challenge()
	}
	return kept
}

func (ro *round) kept() *keptRound {
	kept := &keptRound{keptDeal: dealt{seed: ro.Seed, puzzle: ro.Puzzle}.kept(ro.rules), Phase: ro.phase, State: ro.State(), Sealed: ro.sealed, Held: ro.held, Clicked: ro.clicked}
	if result := ro.result; result != nil {
		kept.EndedAt, kept.Result, kept.Saved = result.EndedAt, result.Result, result.Saved
	}
	return kept
}

func (h *head) spec() Spec {
	switch {
	case h.Spec != nil:
		return *h.Spec
	case h.Solo:
		return Solo
	case h.Quick:
		return Quick
	}
	return Party
}
