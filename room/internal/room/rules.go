package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// rules are settings that have been checked and filled in.
type rules struct {
	// settings are safe to show: they never hold the challenge.
	settings protocol.Settings
	variant  engine.Variant
	// alternate is the second game of a series, or nil.
	alternate engine.Variant
	// challenge is the next round's puzzle, or nil for a fresh one.
	challenge     *engine.Recipe
	challengeCode string
	solo          bool
	Setup
}

func newRules(games engine.Games, s protocol.Settings, setup Setup, solo bool) (rules, *protocol.Error) {
	ru := rules{Setup: setup, solo: solo}
	if err := ru.choosePuzzle(games, &s); err != nil {
		return ru, err
	}
	if err := ru.checkSeries(games, &s, solo); err != nil {
		return ru, err
	}
	s.Puzzle, s.Challenge, s.Ghost, s.Date = ru.variant.Options(), "", nil, ""
	if s.Watch == "" && s.Play == protocol.PlayCoop {
		s.Watch = protocol.WatchLive // no side races another
	}
	s.OnMine, s.Watch = cmp.Or(s.OnMine, protocol.OnMineOut), cmp.Or(s.Watch, protocol.WatchFair)
	s.Hints = cmp.Or(s.Hints, &solo)
	if s.Ahead != nil && *s.Ahead {
		s.Ahead = nil
	}
	if s.OnMine != protocol.OnMineOut && s.OnMine != protocol.OnMinePenalty {
		return ru, protocol.Errorf(protocol.BadSettings, "onMine cannot be %.40q: choose out or penalty", s.OnMine)
	}
	if !slices.Contains([]protocol.Watch{protocol.WatchFair, protocol.WatchLive, protocol.WatchDelayed, protocol.WatchProgress}, s.Watch) {
		return ru, protocol.Errorf(protocol.BadSettings, "watch cannot be %.40q: choose fair, live, delayed or progress", s.Watch)
	}
	if err := ru.checkPlay(&s); err != nil {
		return ru, err
	}
	for _, span := range []struct {
		name               string
		value              **int64
		least, usual, most int64
	}{
		{"delayMs", &s.DelayMs, 0, 15 * second, 10 * minute},
		{"countdownMs", &s.CountdownMs, 0, 3 * second, minute},
		{"timeLimitMs", &s.TimeLimitMs, second, 15 * minute, 120 * minute},
	} {
		*span.value = cmp.Or(*span.value, &span.usual)
		if ms := **span.value; ms < span.least || ms > span.most {
			return ru, protocol.Errorf(protocol.BadSettings, "%s cannot be %d: choose from %d to %d", span.name, ms, span.least, span.most)
		}
	}
	if solo && s.Watch == protocol.WatchFair {
		s.Watch = protocol.WatchLive // the common board of one racer is their own
	}
	if solo {
		s.CountdownMs, s.TimeLimitMs = new(int64(0)), nil
	}
	ru.settings = s
	return ru, nil
}

// CheckSettings returns a room's settings with their defaults filled in, or why it would refuse them. A refusal may be slow.
func CheckSettings(games engine.Games, s protocol.Settings, solo bool) (protocol.Settings, *protocol.Error) {
	ru, refusal := newRules(games, s, Setup{}, solo)
	return ru.settings, refusal
}

func (ru *rules) choosePuzzle(games engine.Games, s *protocol.Settings) *protocol.Error {
	if s.Challenge != "" {
		recipe, err := games.Challenge(s.Challenge, s.Puzzle)
		if err != nil {
			return protocol.Errorf(protocol.BadChallenge, "%v", err)
		}
		if s.Game != "" && s.Game != recipe.Game {
			return protocol.Errorf(protocol.BadSettings, "the challenge is for %s, not %.40q: leave out game", recipe.Game, s.Game)
		}
		s.Game, ru.variant, ru.challenge, ru.challengeCode = recipe.Game, recipe.Variant, &recipe, s.Challenge
		return nil
	}
	if s.Game == "" {
		return protocol.Errorf(protocol.BadSettings, "settings need a game or a challenge")
	}
	var err *protocol.Error
	ru.variant, err = findVariant(games, s.Game, s.Puzzle)
	return err
}

func findVariant(games engine.Games, name string, options json.RawMessage) (variant engine.Variant, refusal *protocol.Error) {
	game, err := games.Find(name)
	if err == nil {
		variant, err = game.Variant(options)
	}
	if err != nil {
		return nil, protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	return variant, nil
}

func (ru *rules) terms() race.Terms {
	return race.Terms{Settings: ru.settings, Variant: ru.variant, Solo: ru.solo, Challenged: ru.challenge != nil, Daily: ru.Daily, Ghost: ru.Ghost}
}

// configure lets a series go on, unless its length or its teams change. One that is over stays until the next round.
func (d *dealer) configure(settings protocol.Settings, setup Setup) *protocol.Error {
	if !d.betweenRounds() {
		return protocol.Errorf(protocol.NotAllowed, "the settings cannot change during a round")
	}
	rules, err := newRules(d.plan.games, settings, setup, d.spec.Solo)
	if err != nil {
		return err
	}
	if len(d.seating.players) > rules.seats() {
		return &protocol.Error{
			Code: protocol.BadSettings, Reason: "too_many_players", Most: rules.seats(),
			Message: fmt.Sprintf("at most %d may share a board, so these settings have %d seats for the room's %d players", MaxTeamSize, rules.seats(), len(d.seating.players)),
		}
	}
	regrouped := d.plan.rules.settings.Play != rules.settings.Play || d.plan.rules.settings.Teams != rules.settings.Teams
	was, is := d.plan.rules.settings.Series, rules.settings.Series
	if over := d.plan.series.scores != nil && d.plan.series.scores.Over; !over && (regrouped || was == nil || is == nil || was.Wins != is.Wins || was.Rounds != is.Rounds) {
		d.plan.series = series{}
	}
	if d.plan.rules = rules; regrouped {
		d.seating.players.deal(rules.settings.Teams, nil)
	}
	return nil
}

func (d *dealer) betweenRounds() bool {
	return d.starting == nil && (d.judge.phase() == protocol.PhaseLobby || d.judge.phase() == protocol.PhaseEnded)
}
