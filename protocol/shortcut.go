package protocol

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Nearly every message is a move, its answer or progress, and reflection was a
// quarter of what a move cost. These shortcuts take only the plainest cases and
// leave the rest to encoding/json, which the tests hold them to.

// readMove reads a flat object of a move's own fields, without spaces or escapes.
func readMove(frame []byte) (id *int64, move *Move, ok bool) {
	fields, ok := bytes.CutPrefix(frame, []byte(`{"`))
	if !ok || !bytes.HasSuffix(fields, []byte("}")) || !bytes.Contains(frame, []byte(`"type":"move"`)) {
		return nil, nil, false
	}
	const required = 1<<5 - 1
	move, seen := &Move{}, 0
	for field := range bytes.SplitSeq(fields[:len(fields)-1], []byte(`,"`)) {
		switch name, value, _ := bytes.Cut(field, []byte(`":`)); string(name) {
		case "type":
			seen, ok = seen|1, string(value) == `"move"`
		case "round":
			seen, ok = seen|2, readNumber(value, &move.Round)
		case "n":
			seen, ok = seen|4, readNumber(value, &move.N)
		case "cell":
			seen, ok = seen|8, readNumber(value, &move.Cell)
		case "action":
			seen, ok = seen|16, readWord(value, &move.Action)
		case "mark":
			ok = readWord(value, &move.Mark)
		case "seen":
			move.Seen = new(int)
			ok = readNumber(value, move.Seen)
		case "id":
			id = new(int64)
			ok = readNumber(value, id)
		default:
			ok = false
		}
		if !ok {
			return nil, nil, false
		}
	}
	return id, move, seen == required
}

func readNumber[T int | int64](digits []byte, number *T) bool {
	*number = 0
	for _, digit := range digits {
		if digit < '0' || digit > '9' {
			return false
		}
		*number = 10**number + T(digit-'0')
	}
	return len(digits) == 1 || 1 < len(digits) && len(digits) < 10 && digits[0] != '0'
}

func readWord(quoted []byte, word *string) bool {
	if len(quoted) < 2 || quoted[0] != '"' || quoted[len(quoted)-1] != '"' {
		return false
	}
	*word = string(quoted[1 : len(quoted)-1])
	return plain(*word)
}

// plain reports whether a text is a word or an id, which JSON leaves as they are.
func plain[T ~string](text T) bool {
	for i := range len(text) {
		if c := text[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' {
			return false
		}
	}
	return true
}

// appendPlain appends a message's fields and its closing brace, or returns nil.
func appendPlain(to []byte, message any) []byte {
	switch m := message.(type) {
	case *Moved:
		return appendMoved(to, m)
	case *Progress:
		return appendProgress(to, m)
	}
	return nil
}

func appendMoved(to []byte, m *Moved) []byte {
	if !plain(m.Player) || len(m.Change) > 0 && !json.Valid(m.Change) {
		return nil
	}
	to = appendNumber(append(append(to, `,"player":"`...), m.Player...), `","n":`, int64(m.N))
	if to = appendState(to, m.Status, m.Progress); to == nil {
		return nil
	}
	if to = appendNumber(to, `,"frozenUntil":`, m.FrozenUntil); len(m.Change) > 0 {
		to = append(append(to, `,"change":`...), m.Change...)
	}
	if m.Durable != nil {
		to = appendNumber(to, `,"durable":`, int64(*m.Durable))
	}
	if m.StartsAt != 0 {
		to = appendNumber(to, `,"startsAt":`, m.StartsAt)
	}
	if m.Lives != 0 {
		to = appendNumber(to, `,"lives":`, int64(m.Lives))
	}
	if m.Seen != 0 {
		to = appendNumber(to, `,"seen":`, int64(m.Seen))
	}
	if len(m.Last) > 0 {
		to = appendNumber(to, `,"last":[`, int64(m.Last[0]))
		for _, cell := range m.Last[1:] {
			to = appendNumber(to, ",", int64(cell))
		}
		to = append(to, ']')
	}
	if m.At != 0 {
		to = appendNumber(to, `,"at":`, m.At)
	}
	return append(to, '}')
}

func appendProgress(to []byte, p *Progress) []byte {
	if len(p.Racers) == 0 {
		return nil
	}
	to = append(to, `,"racers":[`...)
	for _, r := range p.Racers {
		if !plain(r.Player) || r != (Racer{Player: r.Player, Status: r.Status, Progress: r.Progress, TimeMs: r.TimeMs}) {
			return nil
		}
		if to = appendState(append(append(append(to, `{"player":"`...), r.Player...), '"'), r.Status, r.Progress); to == nil {
			return nil
		}
		if r.TimeMs != 0 {
			to = appendNumber(to, `,"timeMs":`, r.TimeMs)
		}
		to = append(to, "},"...)
	}
	return append(appendNumber(appendNumber(to[:len(to)-1], `],"startsAt":`, p.StartsAt), `,"endsAt":`, p.EndsAt), '}')
}

func appendState(to []byte, status Status, progress float64) []byte {
	if usual := progress == 0 || 1e-6 <= progress && progress <= 1; !usual || !plain(status) {
		return nil
	}
	return strconv.AppendFloat(append(append(append(to, `,"status":"`...), status...), `","progress":`...), progress, 'f', -1, 64)
}

func appendNumber(to []byte, before string, number int64) []byte {
	return strconv.AppendInt(append(to, before...), number, 10)
}
