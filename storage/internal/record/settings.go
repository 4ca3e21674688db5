package record

import "github.com/flagrace/flagrace/protocol"

// settings leave out the game and its options, which are elsewhere in the result.
type settings struct {
	Challenge   string  `cbor:"1,keyasint,omitempty"`
	Ghost       *Run    `cbor:"2,keyasint,omitempty"`
	Daily       bool    `cbor:"3,keyasint,omitempty"`
	Date        string  `cbor:"4,keyasint,omitempty"`
	OnMine      string  `cbor:"5,keyasint,omitempty"`
	Watch       string  `cbor:"6,keyasint,omitempty"`
	DelayMs     *int64  `cbor:"7,keyasint,omitempty"`
	Hints       *bool   `cbor:"8,keyasint,omitempty"`
	CountdownMs *int64  `cbor:"9,keyasint,omitempty"`
	Series      *series `cbor:"10,keyasint,omitempty"`
	TimeLimitMs *int64  `cbor:"11,keyasint,omitempty"`
	Play        string  `cbor:"12,keyasint,omitempty"`
	Teams       int     `cbor:"13,keyasint,omitempty"`
	Lives       int     `cbor:"14,keyasint,omitempty"`
	Ahead       *bool   `cbor:"15,keyasint,omitempty"`
}

type series struct {
	Wins      int    `cbor:"1,keyasint,omitempty"`
	Rounds    int    `cbor:"2,keyasint,omitempty"`
	Alternate *pick  `cbor:"3,keyasint,omitempty"`
	BreakMs   *int64 `cbor:"4,keyasint,omitempty"`
}

type pick struct {
	Game   string `cbor:"1,keyasint,omitempty"`
	Puzzle []byte `cbor:"2,keyasint,omitempty"`
}

func settingsFrom(from protocol.Settings) settings {
	s := settings{
		Challenge: from.Challenge, Ghost: runFrom(from.Ghost), Daily: from.Daily, Date: from.Date,
		OnMine: string(from.OnMine), Watch: string(from.Watch), Play: string(from.Play), Teams: from.Teams, Lives: from.Lives,
		DelayMs: from.DelayMs, Hints: from.Hints, CountdownMs: from.CountdownMs, TimeLimitMs: from.TimeLimitMs, Ahead: from.Ahead,
	}
	if from.Series != nil {
		s.Series = &series{Wins: from.Series.Wins, Rounds: from.Series.Rounds, BreakMs: from.Series.BreakMs}
		if other := from.Series.Alternate; other != nil {
			s.Series.Alternate = &pick{other.Game, other.Puzzle}
		}
	}
	return s
}

func (s settings) wire(game string) protocol.Settings {
	to := protocol.Settings{
		Game: game, Challenge: s.Challenge, Ghost: s.Ghost.wire(), Daily: s.Daily, Date: s.Date,
		OnMine: protocol.OnMine(s.OnMine), Watch: protocol.Watch(s.Watch), Play: protocol.Play(s.Play), Teams: s.Teams, Lives: s.Lives,
		DelayMs: s.DelayMs, Hints: s.Hints, CountdownMs: s.CountdownMs, TimeLimitMs: s.TimeLimitMs, Ahead: s.Ahead,
	}
	if s.Series != nil {
		to.Series = &protocol.Series{Wins: s.Series.Wins, Rounds: s.Series.Rounds, BreakMs: s.Series.BreakMs}
		if other := s.Series.Alternate; other != nil {
			to.Series.Alternate = &protocol.Pick{Game: other.Game, Puzzle: other.Puzzle}
		}
	}
	return to
}
