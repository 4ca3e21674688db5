package mines

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

func mustVariant(t testing.TB, options string) variant {
	t.Helper()
	v, err := Game.Variant(json.RawMessage(options))
	if err != nil {
		t.Fatal(err)
	}
	return v.(variant)
}

func mustGenerate(t testing.TB, v variant, seed engine.Seed, start int) *puzzle {
	t.Helper()
	p, err := v.Generate(seed, start)
	if err != nil {
		t.Fatal(err)
	}
	return p.(*puzzle)
}

func TestOptionsAreFilledIn(t *testing.T) {
	for options, want := range map[string]string{
		``:                                      `{"level":"beginner","width":9,"height":9,"mines":10}`,
		`{"level":"intermediate"}`:              `{"level":"intermediate","width":16,"height":16,"mines":40}`,
		`{"level":"expert"}`:                    `{"level":"expert","width":30,"height":16,"mines":99}`,
		`{"width":5,"height":100,"mines":491}`:  `{"level":"custom","width":5,"height":100,"mines":491}`,
		`{"level":"beginner","unheardOf":true}`: `{"level":"beginner","width":9,"height":9,"mines":10}`,
	} {
		if got := string(mustVariant(t, options).Options()); got != want || string(mustVariant(t, got).Options()) != want {
			t.Errorf("%s: got %s, want %s", options, got, want)
		}
	}
}

func TestBadOptionsAreRefusedWithTheCause(t *testing.T) {
	for options, want := range map[string]string{
		`{"level":"custom","width":5,"height":5,"mines":17}`:   "17 mines do not fit: a 5×5 board holds at most 16",
		`{"level":"custom","width":5,"height":5}`:              "at least 1 mine",
		`{"level":"custom","width":4,"height":5,"mines":1}`:    "cannot be 4×5",
		`{"level":"custom","width":10,"height":101,"mines":1}`: "cannot be 10×101",
		`{"level":"expert","mines":5}`:                         "choose level custom",
		`{"level":"hard"}`:                                     `no level "hard"`,
		`{"width":"9"}`:                                        "puzzle.width must be of type int",
		`[]`:                                                   "must be a JSON object",
	} {
		if _, err := Game.Variant(json.RawMessage(options)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", options, err, want)
		}
	}
}

func TestStartAlwaysOpensAnArea(t *testing.T) {
	v := mustVariant(t, `{"width":6,"height":5,"mines":21}`)
	for start := range 30 {
		p := mustGenerate(t, v, engine.Seed{byte(start)}, start)
		if p.under[start] != '0' || strings.Count(string(p.under), "*") != 21 {
			t.Errorf("start %d: got %s", start, p.under)
		}
	}
	if _, err := v.Generate(engine.Seed{}, 30); err == nil {
		t.Error("a start off the board was allowed")
	}
}

func TestEveryLayoutIsEquallyLikely(t *testing.T) {
	// Two mines on the 16 cells around the centre's area make 120 layouts.
	const layouts, each = 120, 200
	v, seen := mustVariant(t, `{"width":5,"height":5,"mines":2}`), map[string]int{}
	for i, seed := 0, (engine.Seed{}); i < layouts*each; i, seed = i+1, seed.Next() {
		seen[string(mustGenerate(t, v, seed, 12).under)]++
	}
	chiSquare := 0.0
	for _, n := range seen {
		chiSquare += float64((n-each)*(n-each)) / each
	}
	if len(seen) != layouts || chiSquare > 173 { // p = 0.001 at 119 degrees of freedom
		t.Fatalf("got %d layouts with χ² = %.0f", len(seen), chiSquare)
	}
}

func TestNamingTheSeedsOwnStartChangesNothing(t *testing.T) {
	v := mustVariant(t, `{"level":"expert"}`)
	picked := mustGenerate(t, v, engine.Seed{7}, engine.AnyStart)
	if named := mustGenerate(t, v, engine.Seed{7}, picked.start); string(named.Solution()) != string(picked.Solution()) {
		t.Fatalf("got %s and %s", picked.Solution(), named.Solution())
	}
}

func TestHintsAloneNeverHitAMine(t *testing.T) {
	v, hints := mustVariant(t, `{"level":"intermediate"}`), 0
	for i := range byte(15) {
		b := engine.OpenedBoard(mustGenerate(t, v, engine.Seed{i}, engine.AnyStart)).(*board)
		for hint := b.Hint()(); hint.Kind != engine.HintNone; hint = b.Hint()() {
			if hint.Exhausted || (b.under[*hint.Cell] == '*') != (hint.Kind == engine.HintMine) {
				t.Fatalf("seed %d: %+v is wrong on %s", i, hint, b.faces)
			}
			if hint.Kind == engine.HintMine {
				break
			}
			b.reveal(*hint.Cell)
			hints++
		}
	}
	if hints < 500 {
		t.Fatalf("only %d hints were given", hints)
	}
}
