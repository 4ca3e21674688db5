package mines

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine"
)

// A drawing is all that the reader of an explanation is given. It shares no code with the solver, and reads no flags.
type drawing struct {
	width int
	faces string
	// lit are the numbers that may be read, and mines the closed cells that are shown as mines.
	lit, mines []int
	// total is the board's mines, or 0 if the explanation does not speak of them.
	total int
}

func (d drawing) touches(a, b int) bool {
	dx, dy := a%d.width-b%d.width, a/d.width-b/d.width
	return a != b && dx*dx <= 1 && dy*dy <= 1
}

// allows tries every layout of the cells beside the lit numbers, and reports whether one fits with that face on the cell.
func (d drawing) allows(cell int, face byte) bool {
	layout := []byte(strings.NewReplacer("F", "#", "?", "#").Replace(d.faces))
	for _, mine := range d.mines {
		layout[mine] = '*'
	}
	layout[cell] = face
	around := map[int][]int{}
	for _, number := range d.lit {
		for other := range layout {
			if d.touches(number, other) {
				around[number] = append(around[number], other)
			}
		}
	}
	var fits func() bool
	fits = func() bool {
		next := -1
		for _, number := range d.lit {
			missing, closed := int(d.faces[number]-'0'), 0
			for _, other := range around[number] {
				switch layout[other] {
				case '*':
					missing--
				case '#':
					if closed++; next < 0 {
						next = other
					}
				}
			}
			if missing < 0 || missing > closed {
				return false
			}
		}
		if next < 0 {
			left := d.total - strings.Count(string(layout), "*")
			return d.total == 0 || left >= 0 && left <= strings.Count(string(layout), "#")
		}
		defer func() { layout[next] = '#' }()
		return slices.ContainsFunc([]byte(".*"), func(face byte) bool { layout[next] = face; return fits() })
	}
	return fits()
}

// checkClaim fails unless the hint's numbers, those mines, and the total if the hint says so, leave its cell only as it claims.
func checkClaim(t *testing.T, what string, v View, hint engine.Hint, mines []int) {
	t.Helper()
	if hint.Kind == engine.HintNone {
		return
	}
	d := drawing{width: v.Width, faces: v.Faces, lit: hint.Because, mines: mines}
	if hint.UsesTotal {
		d.total = v.Mines
	}
	claimed, opposite := byte('.'), byte('*')
	if hint.Kind == engine.HintMine {
		claimed, opposite = opposite, claimed
	}
	isNumber := func(cell int) bool { return v.Faces[cell] >= '0' && v.Faces[cell] <= '8' }
	switch cell := *hint.Cell; {
	case !slices.Contains(closedIn(v), cell), slices.Contains(mines, cell):
		t.Errorf("%s: the cell %d is already shown in %+v", what, cell, v)
	case slices.ContainsFunc(d.lit, func(cell int) bool { return !isNumber(cell) }):
		t.Errorf("%s: not all of %v are numbers in %+v", what, d.lit, v)
	case d.allows(cell, opposite) || !d.allows(cell, claimed):
		t.Errorf("%s: the numbers %v and the mines %v do not prove %d %s in %+v", what, d.lit, mines, cell, hint.Kind, v)
	}
}

// checkProof also holds the page to its word that one number proves each lit mine, and to the mines that it says are left.
func checkProof(t *testing.T, what string, v View, proof Proof) {
	t.Helper()
	checkClaim(t, what, v, proof.Hint, proof.Mines)
	for _, mine := range proof.Mines {
		d, proved := drawing{width: v.Width, faces: v.Faces}, false
		for number, face := range v.Faces {
			d.lit = []int{number}
			proved = proved || face >= '1' && face <= '8' && d.touches(number, mine) && !d.allows(mine, '.')
		}
		if !proved {
			t.Errorf("%s: no single number proves the mine %d in %+v", what, mine, v)
		}
	}
	if left := v.Mines - strings.Count(v.Faces, "*") - len(proof.Mines); proof.UsesTotal && proof.MinesLeft != left {
		t.Errorf("%s: %d mines are left, not %d", what, left, proof.MinesLeft)
	}
}

// checkReview checks every explanation in a run's review, and counts them by kind.
func checkReview(t *testing.T, name string, p *puzzle, run engine.Run, seen map[string]int) {
	t.Helper()
	review, v := reviewOfRun(t, p, run), newBoard(p.variant, p.under).view()
	for _, m := range slices.Concat(review.Guesses, review.Pauses) {
		v.Faces = m.Faces
		checkClaim(t, name+", a moment's hint", v, m.Hint, nil)
		checkProof(t, name+", a moment's proof", v, m.Proof)
		seen["moment"]++
		if len(m.Proof.Mines) > 0 {
			seen["lit mines"]++
		}
	}
	loss := review.Loss
	if loss == nil {
		return
	}
	v.Faces = loss.Faces
	checkClaim(t, name+", the loss's hint", v, loss.Hint, nil)
	checkProof(t, name+", the loss's proof", v, loss.Proof)
	seen[loss.Reason]++
	if loss.Proof.UsesTotal {
		seen["total"]++
	}
	provesHit := loss.Proof.Kind == engine.HintMine && *loss.Proof.Cell == loss.Cell
	isSingle := len(loss.Proof.Because) == 1 && !loss.Proof.UsesTotal
	fits := map[string]bool{
		misread:       provesHit && isSingle && loss.Pattern == "count",
		missed:        provesHit && !isSingle,
		wrongFlag:     loss.Flag != nil && loss.Faces[*loss.Flag] == 'F' && p.under[*loss.Flag] != '*' && (provesHit || loss.Proof.Kind == engine.HintSafe),
		needlessGuess: loss.Proof.Kind == engine.HintSafe && loss.Probability[loss.Cell] < 1,
		forcedGuess:   !slices.ContainsFunc(closedIn(v), func(cell int) bool { return loss.Probability[cell] == 0 }) && loss.Probability[loss.Cell] < 1,
	}
	if !fits[loss.Reason] || !slices.Contains(lessons, loss.Pattern) || (loss.Pattern == "guess") != (loss.Verdict == "forced") {
		t.Errorf("%s: the reason or the lesson does not fit in %+v", name, loss)
	}
}

func closedIn(v View) (cells []int) {
	for cell, face := range v.Faces {
		if strings.ContainsRune("#F?", face) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// carelessRun follows hints, which it checks, but now and then pauses, clicks blindly, flags blindly or chords.
func carelessRun(t *testing.T, name string, p *puzzle, random *rand.Rand) (run engine.Run) {
	b, lives, care := newBoard(p.variant, p.under), 1+random.IntN(2), 4+random.IntN(60)
	play := func(move engine.Move) {
		hits, _ := b.Play(move)
		lives -= hits
		run.TimeMs += []int64{0, 200, 200, 200, 200, 5000}[random.IntN(6)]
		run.Moves, run.At = append(run.Moves, move), append(run.At, run.TimeMs)
	}
	play(reveal(p.start))
	for lives > 0 && b.Progress() < 1 {
		hint, closed := b.Hint()(), closedIn(b.view())
		checkClaim(t, name+", a hint in play", b.view(), hint, nil)
		cell := closed[random.IntN(len(closed))]
		switch slip := random.IntN(care); {
		case slip == 0:
		case slip == 1:
			play(mark(cell, "flag"))
			for near := range b.grid.Around(cell) {
				if lives > 0 {
					play(chord(near))
				}
			}
			continue
		case hint.Kind == engine.HintSafe:
			cell = *hint.Cell
		default:
			cell = hint.Guess.Cell
		}
		play(mark(cell, "none"))
		play(reveal(cell))
	}
	return run
}

func TestEveryExplanationFollowsFromWhatIsDrawn(t *testing.T) {
	seen := map[string]int{}
	for options, games := range map[string]int{
		`{"width":6,"height":5,"mines":7}`: 250, `{"level":"beginner"}`: 100, `{"level":"intermediate"}`: 15, `{"level":"expert"}`: 8,
	} {
		for seed := range games {
			name := fmt.Sprintf("%s with seed %d", options, seed)
			p := mustGenerate(t, mustVariant(t, options), engine.Seed{byte(seed)}, engine.AnyStart)
			checkReview(t, name, p, carelessRun(t, name, p, rand.New(rand.NewPCG(uint64(seed), 0))), seen)
		}
	}
	t.Log(seen)
	for _, kind := range []string{"moment", "lit mines", "total", misread, missed, wrongFlag, needlessGuess, forcedGuess} {
		if seen[kind] == 0 {
			t.Errorf("no game had an explanation of the kind %q", kind)
		}
	}
}

func TestExplanationsOfRealGamesFollowFromWhatIsDrawn(t *testing.T) {
	files, _ := filepath.Glob(realGames + "*.[aer][vm][fv]")
	if len(files) == 0 {
		t.Skip("the recorded games are not beside the repository")
	}
	seen := map[string]int{}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		p, run, err := game{}.ImportRun(data)
		if err != nil {
			t.Fatal(file, err)
		}
		checkReview(t, filepath.Base(file), p.(*puzzle), run, seen)
	}
	t.Log(len(files), "recordings:", seen)
}

func TestEveryAnswerOfALessonFollowsFromWhatIsDrawn(t *testing.T) {
	for _, lesson := range lessons[:len(lessons)-1] { // the best guess claims no proof
		for seed := range byte(30) {
			raw, err := game{}.Exercise(lesson, engine.Seed{seed})
			if err != nil {
				t.Fatal(err)
			}
			var e exercise
			decode(t, raw, &e)
			flags := slices.DeleteFunc(closedIn(e.View), func(cell int) bool { return e.View.Faces[cell] != 'F' })
			checkClaim(t, lesson, e.View, e.Proof, flags)
			for i, cell := range e.Answers {
				e.Proof.Cell, e.Proof.Because = &cell, e.Because[i]
				checkClaim(t, lesson+", an answer", e.View, e.Proof, flags)
			}
		}
	}
}

func TestLosingMoveHasItsOwnReasonAndLesson(t *testing.T) {
	const corner = "*.. ... ..* ... ..."
	for _, c := range []struct {
		picture, reason, lesson string
		moves                   []engine.Move
		proved                  int
	}{
		{"*... .... ...* ...*", misread, "count", []engine.Move{reveal(12), reveal(1), reveal(0)}, 0},
		{wall, missed, "1-2-1", []engine.Move{reveal(22), reveal(11)}, 11},
		{wall, wrongFlag, "1-1", []engine.Move{reveal(22), mark(12, "flag"), chord(16)}, 12},
		{wall, wrongFlag, "1-1", []engine.Move{reveal(22), mark(12, "flag"), reveal(11)}, 12},
		{corner, needlessGuess, "clear", []engine.Move{reveal(13), reveal(0)}, -1},
		{"*. .. .. ..", forcedGuess, "guess", []engine.Move{reveal(7), mark(1, "flag"), chord(2)}, -1},
	} {
		loss := reviewOf(t, c.picture, c.moves...).Loss
		if loss.Reason != c.reason || loss.Pattern != c.lesson || c.proved >= 0 && *loss.Proof.Cell != c.proved {
			t.Errorf("got %+v, want %s and the lesson %s", loss, c.reason, c.lesson)
		}
	}
}

func TestLossSaysWhenItStoodAndWhetherTheRunWentOn(t *testing.T) {
	run := engine.Run{Moves: []engine.Move{reveal(22), reveal(12), reveal(12), reveal(11), mark(13, "flag"), reveal(10)}, At: []int64{0, 300, 500, 900, 1000, 1200}}
	if loss := reviewOfRun(t, drawn(wall), run).Loss; loss.At != 300 || !loss.WentOn {
		t.Errorf("got %+v", loss)
	}
	run.Moves, run.At = run.Moves[:5], run.At[:5]
	if loss := reviewOfRun(t, drawn(wall), run).Loss; loss.WentOn {
		t.Errorf("a flag counts as going on in %+v", loss)
	}
}
