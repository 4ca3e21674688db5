package live

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

const (
	// searched is how many of the latest results are looked through for close races, and mostHighlights how many of each kind are kept.
	searched, mostHighlights = 2000, 6
	// Nobody wants to watch a run that is over at once, or one that takes all evening.
	shortestMs, longestMs = 3000, 180_000
)

func isWatchable(ms int64) bool { return ms >= shortestMs && ms <= longestMs }

// Highlights returns the ids of results that anyone may open.
func Highlights(games engine.Games, store *storage.Store, now time.Time) (protocol.Highlights, error) {
	found := protocol.Highlights{Closest: []string{}, Best: []string{}}
	finishes, err := store.ListedFinishes(searched)
	finishes = slices.DeleteFunc(finishes, func(f storage.Finish) bool { return !isWatchable(f.FirstMs) || !isWatchable(f.SecondMs) })
	slices.SortStableFunc(finishes, func(a, b storage.Finish) int { return cmp.Compare(a.SecondMs*b.FirstMs, b.SecondMs*a.FirstMs) })
	for _, f := range finishes[:min(len(finishes), mostHighlights)] {
		found.Closest = append(found.Closest, f.Result.String())
	}
	var best []protocol.Row
	for _, game := range games {
		for _, options := range game.Categories() {
			row, failure := fastest(game, options, store, now)
			if err = cmp.Or(err, failure); row.Result != "" && isWatchable(row.TimeMs) {
				best = append(best, row)
			}
		}
	}
	slices.SortFunc(best, func(a, b protocol.Row) int { return cmp.Compare(b.At, a.At) })
	for _, row := range best[:min(len(best), mostHighlights)] {
		found.Best = append(found.Best, row.Result)
	}
	return found, err
}

// fastest returns the week's best run in a category, or else that of all time, or else zero.
func fastest(game engine.Game, options []byte, store *storage.Store, now time.Time) (protocol.Row, error) {
	variant, err := game.Variant(options)
	if err != nil {
		return protocol.Row{}, err
	}
	for _, period := range []string{"week", "all"} {
		table, _ := storage.Leaderboard(game.Name(), variant.Category(), period, now)
		if page, err := store.Page(table, "", 1, uuid.Nil); err != nil {
			return protocol.Row{}, err
		} else if len(page.Rows) > 0 {
			return page.Rows[0], nil
		}
	}
	return protocol.Row{}, nil
}
