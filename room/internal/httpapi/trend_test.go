package httpapi

import "testing"

func TestLongTrendIsSentAsMeans(t *testing.T) {
	wins := make([]win, 3*trendPoints)
	for i := range wins {
		wins[i] = win{int64(i), [3]float64{float64(3 * i)}}
	}
	if got := trendOf(wins); len(got.Points) != trendPoints || got.Points[1].At != 5 || got.Points[1].Values["timeMs"] != 12 {
		t.Errorf("got %+v", got.Points[:2])
	}
}
