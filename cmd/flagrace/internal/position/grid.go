package position

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/flagrace/flagrace/engine/mines/solver"
)

// A row is a line's symbols, with its number for errors.
type row struct {
	line    int
	symbols []rune
}

// rowsOf drops empty lines, and what stands between symbols. First is the number of the first line.
func rowsOf(lines []string, first int) (rows []row) {
	for i, line := range lines {
		symbols := []rune(strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.In(r, unicode.M, unicode.Cf) || strings.ContainsRune(`,;|"`, r) { // marks make a digit an emoji
				return -1
			}
			return unicode.ToUpper(r)
		}, line))
		if len(symbols) > 0 && !strings.HasPrefix(line, "```") {
			rows = append(rows, row{first + i, symbols})
		}
	}
	return rows
}

// symbols gives, for each of the solver's faces, what stands for it beside the digits.
type symbols map[byte]string

// dot is the face of a symbol that some people use for a closed cell, and others for a 0.
const dot = '.'

var (
	mineFaces  = symbols{'#': "H", 'F': "F", '*': "?"}
	boardFaces = symbols{'#': "U?⬜❓", 'F': "F#🚩❌", '*': "X@💥💣"}
	typedFaces = symbols{'#': "#XHU?■□⬜⬛🟦❓", 'F': "F!⚑🚩", '*': "*💥💣", dot: "._-·"}
)

func (s symbols) faceOf(symbol rune) byte {
	if '0' <= symbol && symbol <= '8' {
		return byte(symbol)
	}
	for face, all := range s {
		if strings.ContainsRune(all, symbol) {
			return face
		}
	}
	return 0
}

func (s symbols) read(rows []row) (solver.Position, error) {
	if len(rows) == 0 {
		return solver.Position{}, errors.New("the position has no rows")
	}
	var faces []byte
	for _, r := range rows {
		for _, symbol := range r.symbols {
			if faces = append(faces, s.faceOf(symbol)); faces[len(faces)-1] == 0 {
				return solver.Position{}, fmt.Errorf("line %d has %q, which is no cell: write 0 to 8, %.1s for a closed cell and F for a flag", r.line, symbol, s['#'])
			}
		}
		if len(r.symbols) != len(rows[0].symbols) {
			return solver.Position{}, fmt.Errorf("line %d has %d cells and line %d has %d: write every cell, an empty one as 0", r.line, len(r.symbols), rows[0].line, len(rows[0].symbols))
		}
	}
	return solver.Position{Width: len(rows[0].symbols), Height: len(rows), Faces: string(faces)}, nil
}

var errNoTotal = errors.New("this position does not say how many mines the whole board has: give that with --mines")

func readGrid(rows []row, mines int) (solver.Position, error) {
	position, err := typedFaces.read(rows)
	if position.Mines = mines; err != nil {
		return position, err
	} else if mines == Unknown {
		return position, errNoTotal
	} else if !strings.ContainsRune(position.Faces, dot) {
		return position, nil
	}
	asClosed, asZero := position, position
	asClosed.Faces, asZero.Faces = strings.ReplaceAll(position.Faces, ".", "#"), strings.ReplaceAll(position.Faces, ".", "0")
	// Where both readings fit as well, a dot is whichever of the two has no other symbol.
	hasClosed, hasZero := strings.Contains(position.Faces, "#"), strings.Contains(position.Faces, "0")
	switch closedFit, zeroFit := fitOf(asClosed), fitOf(asZero); {
	case zeroFit == fitsNothing, closedFit > zeroFit, closedFit == zeroFit && hasZero && !hasClosed:
		return asClosed, nil
	case zeroFit > closedFit, hasClosed && !hasZero:
		return asZero, nil
	}
	return position, errors.New("is a dot a closed cell, or a 0? The numbers fit both: write # for closed cells and 0 for empty ones")
}

// How well a reading of the dots fits, the worst first. One that fails only on the total is kept, so that the total gets the blame.
const (
	fitsNothing = iota
	fitsClues
	fitsCluesAndTotal
)

func fitOf(position solver.Position) int {
	_, err := position.Solve()
	if _, wrongTotal := errors.AsType[*solver.TotalError](err); wrongTotal {
		return fitsClues
	} else if errors.Is(err, solver.ErrContradiction) {
		return fitsNothing
	}
	return fitsCluesAndTotal
}
