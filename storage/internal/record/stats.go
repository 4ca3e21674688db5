package record

import "github.com/flagrace/flagrace/protocol"

// Stats are one player's figures in one category, as [protocol.Stats] describes them.
type Stats struct {
	Played     int   `cbor:"1,keyasint,omitempty"`
	Won        int   `cbor:"2,keyasint,omitempty"`
	Timed      int   `cbor:"3,keyasint,omitempty"`
	BestMs     int64 `cbor:"4,keyasint,omitempty"`
	TotalMs    int64 `cbor:"5,keyasint,omitempty"`
	Streak     int   `cbor:"6,keyasint,omitempty"`
	BestStreak int   `cbor:"7,keyasint,omitempty"`
	Races      int   `cbor:"8,keyasint,omitempty"`
	RaceWins   int   `cbor:"9,keyasint,omitempty"`
	Restarts   int   `cbor:"10,keyasint,omitempty"`
}

// restartWithinMs is how soon a solo game must be given up to count as a restart.
const restartWithinMs = 5000

// Count adds the player's next run.
func (s *Stats) Count(result *Result, run Racer) {
	if run.Practice {
		return
	}
	won := protocol.Status(run.Status) == protocol.Finished
	if s.Played++; won {
		s.Won++
	}
	if result.Solo && result.Daily == nil && protocol.Status(run.Status) == protocol.Resigned && run.TimeMs < restartWithinMs {
		s.Restarts++
	}
	if raced, first := result.placeOf(run); raced {
		s.Races++
		if first {
			s.RaceWins++
		}
	}
	if result.Challenged || run.Team != 0 {
		return
	}
	if !won {
		s.Streak = 0
		return
	}
	s.Streak++
	s.BestStreak = max(s.BestStreak, s.Streak)
	if result.Interrupted || result.Exposed || run.Assisted {
		return // an outage is time to think, and a rival's board has answers
	}
	if s.Timed == 0 || run.TimeMs < s.BestMs {
		s.BestMs = run.TimeMs
	}
	s.Timed++
	s.TotalMs += run.TimeMs
}

// Wire returns the figures as players get them.
func (s *Stats) Wire(game, category string) protocol.Stats {
	return protocol.Stats{
		Game: game, Category: category, Played: s.Played, Won: s.Won, Restarts: s.Restarts, Timed: s.Timed, BestMs: s.BestMs,
		MeanMs: s.TotalMs / int64(max(s.Timed, 1)), TotalMs: s.TotalMs, Streak: s.Streak, BestStreak: s.BestStreak,
		Races: s.Races, RaceWins: s.RaceWins,
	}
}
