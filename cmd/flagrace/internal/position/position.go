// Package position reads Minesweeper positions in the forms in which people save and type them.
package position

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/flagrace/flagrace/engine/mines/solver"
)

// Unknown stands for a mine total that has not been given.
const Unknown = -1

var mineHeader = regexp.MustCompile(`(?i)^(\d{1,4}) *[x×] *(\d{1,4}) *[x×/] *(\d{1,5})$`)

// Read takes JSON, a .mine or .board file, or a plain grid. Mines is the total for a position that does not say it.
func Read(text string, mines int) ([]solver.Position, error) {
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("this is not text, and a board or a replay has no position to solve: open that in the page")
	}
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && !strings.HasPrefix(strings.ToLower(text), "[view]") {
		return readJSON(text, mines)
	}
	// Full-width digits and unusual spaces become plain ones.
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(norm.NFKC.String(text)), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	var position solver.Position
	var err error
	switch size := mineHeader.FindStringSubmatch(lines[0]); {
	case strings.Contains(strings.ToLower(text), "[view]") || strings.HasPrefix(lines[0], "# MINESWEEPER-BOARD"):
		position, err = readBoard(lines, mines)
	case size != nil && (mines == Unknown || strings.ContainsAny(text, "Hh")): // a typed row may look the same
		position, err = readSized(rowsOf(lines[1:], 2), mineFaces, size[1], size[2], size[3])
	default:
		position, err = readGrid(rowsOf(lines, 1), mines)
	}
	if err == nil && mines != Unknown && mines != position.Mines {
		err = fmt.Errorf("the file says that there are %d mines, and --mines says %d: leave out --mines", position.Mines, mines)
	}
	return []solver.Position{position}, err
}

// FromJSON reads one object, whose faces may have white space between them or be a list of rows.
func FromJSON(raw []byte, mines int) (solver.Position, error) {
	position := solver.Position{Mines: mines}
	err := json.Unmarshal(raw, &position)
	var listed struct{ Faces []string }
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field == "faces" && json.Unmarshal(raw, &listed) == nil {
		position.Faces, err = strings.Join(listed.Faces, ""), nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	if err != nil {
		return position, fmt.Errorf("a position is one JSON object with width, height, mines and faces: %w", err)
	}
	if position.Mines < 0 {
		return position, errors.New("a position needs mines, the number of them on the whole board")
	}
	position.Faces = strings.Join(strings.Fields(position.Faces), "")
	return position, nil
}

// readJSON takes objects and arrays of them, one after another.
func readJSON(text string, mines int) (positions []solver.Position, err error) {
	for values := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		if err := values.Decode(&value); errors.Is(err, io.EOF) {
			return positions, nil
		} else if errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errors.New("the JSON is cut short")
		} else if err != nil {
			return nil, fmt.Errorf("the JSON cannot be read: %w", err)
		}
		objects := []json.RawMessage{value}
		if value[0] == '[' {
			objects = nil
			_ = json.Unmarshal(value, &objects) // it has been read as an array
		}
		for _, object := range objects {
			position, err := FromJSON(object, mines)
			if err != nil {
				return nil, fmt.Errorf("position %d: %w", len(positions)+1, err)
			}
			positions = append(positions, position)
		}
	}
}

// readBoard reads ms-toollib's .board, of which only what the player sees is used.
func readBoard(lines []string, mines int) (solver.Position, error) {
	fields := map[string]string{}
	for i, line := range lines {
		if key, value, ok := strings.Cut(line, ":"); ok {
			fields[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
		if !strings.EqualFold(line, "[view]") {
			continue
		}
		view := lines[i+1:]
		for end, line := range view {
			if strings.HasPrefix(line, "[") {
				view = view[:end]
				break
			}
		}
		if fields["mines"] == "" && mines == Unknown {
			return solver.Position{}, errNoTotal
		}
		return readSized(rowsOf(view, i+2), boardFaces, fields["columns"], fields["rows"], cmp.Or(fields["mines"], strconv.Itoa(mines)))
	}
	return solver.Position{}, errors.New("this .board file has no [view], which is what the player sees")
}

// readSized reads rows whose size may have been announced.
func readSized(rows []row, faces symbols, width, height, mines string) (solver.Position, error) {
	position, err := faces.read(rows)
	if err != nil {
		return position, err
	}
	if position.Mines, err = strconv.Atoi(mines); err != nil || position.Mines < 0 {
		return position, fmt.Errorf("there cannot be %.20q mines", mines)
	}
	if has := func(said string, n int) bool { return said == "" || strings.TrimLeft(said, "0") == strconv.Itoa(n) }; !has(width, position.Width) || !has(height, position.Height) {
		return position, fmt.Errorf("the file announces %.10s columns and %.10s rows, but has %d and %d", width, height, position.Width, position.Height)
	}
	return position, nil
}
