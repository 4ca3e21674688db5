// Package duel is what lies around a rated duel's room: the queue, the rating system and the record of ratings.
package duel

import "math"

// This file is Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system" (2013). Its names are the paper's.

const (
	// tau bounds how fast the volatility changes.
	tau = 0.5
	// scale converts between the familiar figures and the system's own.
	scale = 173.7178

	newRating, newDeviation, newVolatility = 1500, 350, 0.06
)

// A strength is a rating with its deviation and volatility.
type strength struct{ rating, deviation, volatility float64 }

// A game is one result against a rival, with a score of 1 for a win and 0 for a loss.
type game struct {
	rival strength
	score float64
}

// after returns a strength after one rating period with these games.
func (s strength) after(games ...game) strength {
	mu, phi := (s.rating-newRating)/scale, s.deviation/scale
	var information, surprise float64
	for _, played := range games {
		rivalPhi := played.rival.deviation / scale
		g := 1 / math.Sqrt(1+3*rivalPhi*rivalPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-(played.rival.rating-newRating)/scale)))
		information += g * g * expected * (1 - expected)
		surprise += g * (played.score - expected)
	}
	v := 1 / information
	sigma := nextVolatility(s.volatility, phi, v, v*surprise)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return strength{newRating + scale*(mu+phi*phi*surprise), min(scale*phi, newDeviation), sigma}
}

// nextVolatility is the paper's step 5, which finds the root of f by the Illinois algorithm.
func nextVolatility(sigma, phi, v, delta float64) float64 {
	const tolerance = 1e-6
	start := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		spread := phi*phi + v + math.Exp(x)
		return math.Exp(x)*(delta*delta-spread)/(2*spread*spread) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess := delta*delta - phi*phi - v; excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// idle returns a strength after so many rating periods with no game.
func (s strength) idle(periods float64) strength {
	s.deviation = min(math.Hypot(s.deviation, scale*s.volatility*math.Sqrt(periods)), newDeviation)
	return s
}
