package engine_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
	offered "github.com/flagrace/flagrace/engine/games"
)

var games = offered.All

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func generate(game, options string, seed engine.Seed) engine.Puzzle {
	return must(must(must(games.Find(game)).Variant(json.RawMessage(options))).Generate(seed, engine.AnyStart))
}

// Each line of the file pins 50 puzzles. A line is never edited: if this test
// fails, challenge links that people hold have changed their meaning.
func TestPuzzlesNeverChange(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/pinned.txt")))) {
		fields := strings.Fields(line)
		code, want := fields[0], fields[1]
		recipe, digest := must(games.Challenge(code, nil)), sha256.New()
		for i := range 50 {
			puzzle := must(recipe.Generate())
			if i == 0 && puzzle.Challenge() != code {
				t.Errorf("%s came back as %s", code, puzzle.Challenge())
			}
			digest.Write(puzzle.Solution())
			recipe.Seed = recipe.Seed.Next()
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != want {
			t.Errorf("%s %s: want the digest %s", code, got, want)
		}
	}
}

func TestChallengeSurvivesTyping(t *testing.T) {
	for _, puzzle := range []engine.Puzzle{generate("mines", `{"level":"expert"}`, engine.Seed{1}), generate("maze", `{"size":7}`, engine.Seed{1})} {
		code := puzzle.Challenge()
		for _, typed := range []string{
			code, strings.ToUpper(code), " " + code[:20] + " \n" + code[20:] + ". ",
			strings.Replace(code, "-", "–", 1), strings.ReplaceAll(code, "0", "O"),
			"https://example.com/games/c/" + code + "/?utm=x#top", "<http://localhost:8080/c/" + code + "%20>",
		} {
			recipe, err := games.Challenge(typed, nil)
			if err != nil || string(must(recipe.Generate()).Solution()) != string(puzzle.Solution()) {
				t.Errorf("%q gave another puzzle, or %v", typed, err)
			}
		}
	}
}

func TestDamagedChallengeIsRefusedWithTheCause(t *testing.T) {
	code := generate("mines", ``, engine.Seed{1}).Challenge()
	for typed, want := range map[string]string{
		"":                          "not a challenge code",
		code[:len(code)-3]:          "mistyped or cut short",
		code[:12] + "z" + code[13:]: "mistyped or cut short",
		"maze" + code[5:]:           "mistyped or cut short",
		"chess" + code[5:]:          `no game "chess"`,
		engine.ChallengeCode("mines", []byte{99, 1}):                               "generator version 99",
		engine.ChallengeCode("maze", []byte{99, 1}):                                "generator version 99",
		engine.ChallengeCode("mines", []byte{1, 1}):                                "does not describe a puzzle",
		engine.ChallengeCode("maze", append([]byte{1, 9, 5}, make([]byte, 16)...)): "does not describe a puzzle",
	} {
		if _, err := games.Challenge(typed, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func TestShowNamesMayGoWithAChallenge(t *testing.T) {
	code := generate("maze", `{"region":"asia"}`, engine.Seed{1}).Challenge()
	recipe := must(games.Challenge(code, json.RawMessage(`{"showNames":true,"region":"africa"}`)))
	if got := string(recipe.Variant.Options()); got != `{"region":"asia","size":5,"showNames":true}` || must(recipe.Generate()).Challenge() != code {
		t.Fatalf("got %s", got)
	}
}

func TestCommitmentIsTheHashOfTheSeedsBytes(t *testing.T) {
	// head -c 16 /dev/zero | sha256sum
	if got := (engine.Seed{}).Commitment(); got != "374708fff7719dd5979ec875d56cd2286f6d3cf7ec317a3b25632aab28ec37bb" {
		t.Fatalf("got %s", got)
	}
	if seed := engine.NewSeed(); seed == engine.NewSeed() || must(engine.ParseSeed(strings.ToUpper(seed.String()))) != seed {
		t.Fatal("seeds repeat, or do not survive being written")
	}
}

func FuzzChallenge(f *testing.F) {
	f.Add("mines", append([]byte{1, 9, 9, 0, 10, 0, 3}, make([]byte, 16)...))
	f.Add("mines", append([]byte{2, 9, 9, 0, 10, 0, 3}, make([]byte, 16)...))
	f.Add("mines", append([]byte{4, 9, 9, 0, 10, 0, 3, 2}, make([]byte, 16)...))
	f.Add("mines", []byte{3, 5, 5, 0, 1, 0, 3, 0x80, 0, 0, 0})
	f.Add("maze", append([]byte{1, 2, 7}, make([]byte, 16)...))
	f.Add("maze", append([]byte{2, 4, 5}, make([]byte, 16)...))
	f.Add("maze", append(append([]byte{3, 5, 4}, make([]byte, 16+15)...), 255, 255, 255, 255, 255, 255, 255, 255, 255, 15))
	f.Add("maze", append(append([]byte{4, 0, 4}, make([]byte, 16)...), 1, 2, 3, 4, 5, 6, 7, 8, 255))
	f.Fuzz(func(t *testing.T, game string, payload []byte) {
		_, _ = games.Challenge(game+string(payload), nil)
		recipe, err := games.Challenge(engine.ChallengeCode(game, payload), nil)
		if err != nil {
			return
		}
		if puzzle, err := recipe.Generate(); err == nil && puzzle.Challenge() != engine.ChallengeCode(recipe.Game, payload) {
			t.Fatalf("%x came back as %s", payload, puzzle.Challenge())
		}
	})
}
