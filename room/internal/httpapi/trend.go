package httpapi

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// trendResults is how many of a player's latest wins in a category are looked through, and trendPoints how many points are sent at most.
	trendResults = 50_000
	trendPoints  = 100
)

// A trendPoint is one win, or the mean of some that follow each other. The figures are absent where a game has none.
type trendPoint struct {
	At     int64              `json:"at"`
	Values map[string]float64 `json:"values"`
}

// A trend is how a player's timed wins in one category have gone.
type trend struct {
	Wins int `json:"wins"`
	// Points are oldest first.
	Points []trendPoint `json:"points"`
	// Spreads has for each kind of value the least, the three quartiles and the greatest.
	Spreads map[string][5]float64 `json:"spreads"`
}

// A win is what is kept of a result while a trend is worked out. A value that it lacks is NaN.
type win struct {
	at     int64
	values [len(trendValues)]float64
}

var (
	trendValues = [...]string{"timeMs", "perSecond", "efficiency"}
	errEnough   = errors.New("enough results have been read")
)

// isTimed reports whether a run's time counts, as it does for the best and the mean.
func isTimed(s protocol.Summary) bool {
	return s.Standing.Status == protocol.Finished && !s.Standing.Assisted && s.Standing.Team == 0 && !s.Challenged && !s.Interrupted && !s.Exposed
}

func (a recordRoutes) trend(c *fiber.Ctx, player uuid.UUID) (any, error) {
	last, err := strconv.Atoi(c.Query("last", strconv.Itoa(trendResults)))
	if err != nil || last < 1 || last > trendResults {
		return nil, badRequest("last cannot be %.20q: choose from 1 to %d, or leave it out for all", c.Query("last"), trendResults)
	}
	noFlags, err := boolQuery(c, "noFlags")
	if err != nil {
		return nil, err
	}
	game, category := c.Params("game"), c.Params("category")
	var wins []win
	read := 0
	public := a.reader(c) != player.String()
	page := func(player uuid.UUID, after string, limit int) (protocol.History, error) {
		return a.store.Wins(player, game, category, after, min(limit, last), public)
	}
	err = eachSummary(page, player, func(summary protocol.Summary) error {
		f := summary.Figures
		if isTimed(summary) && (!noFlags || f != nil && f.NoFlags) {
			w := win{summary.EndedAt, [...]float64{float64(summary.Standing.TimeMs), math.NaN(), math.NaN()}}
			if f != nil {
				w.values[1], w.values[2] = f.PerSecond, f.Efficiency
			}
			wins = append(wins, w)
		}
		if read++; read == trendResults || len(wins) == last {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	slices.Reverse(wins)
	return trendOf(wins), nil
}

func trendOf(wins []win) trend {
	t := trend{Wins: len(wins), Points: []trendPoint{}, Spreads: map[string][5]float64{}}
	for i, count := 0, min(len(wins), trendPoints); i < count; i++ {
		group := wins[i*len(wins)/count : (i+1)*len(wins)/count]
		point := trendPoint{At: group[len(group)-1].at, Values: map[string]float64{}}
		for kind, name := range trendValues {
			values := valuesOf(group, kind)
			for _, value := range values {
				point.Values[name] += value / float64(len(values))
			}
		}
		t.Points = append(t.Points, point)
	}
	for kind, name := range trendValues {
		if values := valuesOf(wins, kind); values != nil {
			t.Spreads[name] = quartiles(values)
		}
	}
	return t
}

func valuesOf(wins []win, kind int) (values []float64) {
	for _, w := range wins {
		if !math.IsNaN(w.values[kind]) {
			values = append(values, w.values[kind])
		}
	}
	return values
}

// quartiles interpolates between values, as spreadsheets do.
func quartiles(values []float64) (q [5]float64) {
	slices.Sort(values)
	for i := range q {
		whole, part := math.Modf(float64(i*(len(values)-1)) / 4)
		below, above := values[int(whole)], values[min(int(whole)+1, len(values)-1)]
		q[i] = below + part*(above-below)
	}
	return q
}
