package protocol

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asJSON(re *int64, message Message) string {
	return string(must(AppendReply(nil, re, nil, message)))
}

func pack(re *int64, messages ...Message) []byte {
	return AppendPacked(nil, re, messages, func(some []Message) []byte {
		var objects []string
		for _, message := range some {
			objects = append(objects, asJSON(re, message))
		}
		if len(some) == 1 {
			return PackJSON([]byte(objects[0]))
		}
		return PackJSON([]byte("[" + strings.Join(objects, ",") + "]"))
	})
}

// vectors are shared with the page's tests. The frames are one connection's, in order.
type vectors struct {
	Steps  int
	Frames []struct {
		About, Hex string
		Messages   json.RawMessage
	}
	Moves []struct {
		Hex     string
		Request json.RawMessage
	}
}

func readVectors() (v vectors) {
	must(0, json.Unmarshal(must(os.ReadFile("testdata/packed.json")), &v))
	return v
}

func TestVectorsPackAndUnpack(t *testing.T) {
	v := readVectors()
	var unpacker Unpacker
	var known *Progress
	for _, vector := range v.Frames {
		want := must(DecodeFrame(vector.Messages))
		if got, err := unpacker.Read(must(hex.DecodeString(vector.Hex)), true); err != nil || len(got) != len(want) {
			t.Errorf("%s: got %v, %v", vector.About, got, err)
		} else {
			for i := range got {
				var one, other any
				_, _ = json.Unmarshal([]byte(asJSON(got[i].Re, got[i].Message)), &one), json.Unmarshal([]byte(asJSON(want[i].Re, want[i].Message)), &other)
				if !reflect.DeepEqual(one, other) {
					t.Errorf("%s: got %v, want %v", vector.About, one, other)
				}
			}
		}
		var messages []Message
		for _, r := range must(DecodeFrame(compact(vector.Messages))) {
			switch m := r.Message.(type) {
			case *Moved:
				m.Steps, m.Racer = v.Steps, 1+slices.IndexFunc(unpacker.known.Racers, func(r Racer) bool { return r.Player == m.Player })
			case *Progress:
				m.Steps, m.Known, known = v.Steps, known, m
			}
			messages = append(messages, r.Message)
		}
		// Another release of the library may deflate to other bytes.
		if got := hex.EncodeToString(pack(want[0].Re, messages...)); got != vector.Hex && !strings.HasPrefix(vector.Hex, "01") {
			t.Errorf("%s: packed as %s", vector.About, got)
		}
	}
	for _, vector := range v.Moves {
		id, want, _ := DecodeRequest(vector.Request)
		gotID, got, _ := UnpackMove(must(hex.DecodeString(vector.Hex)))
		if packed := hex.EncodeToString(PackMove(*id, want.(*Move))); packed != vector.Hex || !reflect.DeepEqual([]any{gotID, got}, []any{id, want}) {
			t.Errorf("%s: packed as %s, and read as %v", compact(vector.Request), packed, got)
		}
	}
}

func compact(raw []byte) []byte {
	var out bytes.Buffer
	must(0, json.Compact(&out, raw))
	return out.Bytes()
}

// A dice makes messages with any mix of fields. Now and then it gives one a value that has no packed form.
type dice struct {
	*rand.Rand
	steps int
}

func (d dice) number() int64 {
	return [...]int64{0, 0, 0, 1, d.Int64N(200), d.Int64N(20_000), d.Int64N(1 << 30), int64(d.IntN(60)/59) * [...]int64{-1, 1 << 60}[d.IntN(2)]}[d.IntN(8)]
}

func (d dice) progress() float64 {
	if d.IntN(200) == 0 {
		return d.Float64()
	}
	return float64(d.IntN(d.steps+1)) / float64(d.steps)
}

func (d dice) status() Status {
	if d.IntN(200) == 0 {
		return "later"
	}
	return PackedStatuses[d.IntN(5)*d.IntN(2)]
}

func (d dice) cells() string {
	cells, faces := []int{d.IntN(10_000)}, ""
	for d.IntN(3) > 0 {
		cells = append(cells, cells[len(cells)-1]+d.IntN(100))
	}
	for range cells {
		faces += string(PackedFaces[d.IntN(len(PackedFaces))])
	}
	return fmt.Sprintf(`{"cells":%s,"faces":%q`, must(json.Marshal(cells)), faces)
}

func (d dice) moved(racers []Racer) *Moved {
	m := &Moved{
		Player: Common, N: int(d.number()), Status: d.status(), Progress: d.progress(), FrozenUntil: d.number() << 12, StartsAt: d.number(),
		Lives: d.IntN(3), Seen: int(d.number()), At: d.number(), Racer: d.IntN(len(racers) + 1), Steps: d.steps,
	}
	if m.Racer > 0 {
		m.Player = racers[m.Racer-1].Player
	}
	if d.IntN(3) == 0 {
		m.Durable = new(m.N - d.IntN(4))
	}
	for i := range len(racers) * (d.IntN(4) / 3) {
		m.Last = append(m.Last, max(d.IntN(600)-300, -1)+i%2)
	}
	odd := []string{`{"cells":[],"faces":""}`, `{"cells":[1,2],"faces":"1"}`, `{"cells":[1],"faces":"x"}`, `{"cells":[1],"faces":"1","more":2}`, `{"cells":[1.5],"faces":"12"}`}
	changes := []string{"", d.cells() + "}", d.cells() + "}", d.cells() + `,"ahead":` + d.cells() + "}}", `{"walked":[3],"places":{"3":"fr"}}`, odd[d.IntN(len(odd))]}
	m.Change = json.RawMessage(changes[d.IntN(5)+d.IntN(20)/19])
	return m
}

func (d dice) progressAfter(known *Progress) *Progress {
	p := &Progress{Racers: slices.Clone(known.Racers), StartsAt: known.StartsAt, EndsAt: known.EndsAt + int64(d.IntN(2)), Known: known, Steps: d.steps}
	for range d.IntN(4) {
		racer := &p.Racers[d.IntN(len(p.Racers))]
		if racer.Progress = d.progress(); d.IntN(2) == 0 {
			racer.Status, racer.TimeMs, racer.Ghost, racer.Bot, racer.Assisted, racer.Removed = PackedStatuses[d.IntN(5)], d.Int64N(3)*7777, d.IntN(2) == 0, d.IntN(2) == 0, d.IntN(2) == 0, d.IntN(2) == 0
		}
	}
	return p
}

func TestPackedMessagesReadAsTheirJSON(t *testing.T) {
	packed, frames := 0, 0
	for seed := range uint64(300) {
		d := dice{rand.New(rand.NewPCG(seed, 0)), []int{1, 10, 381, 9999}[seed%4]}
		known := &Progress{StartsAt: 1_800_000_000_000}
		for i := range 1 + d.IntN(65) {
			known.Racers = append(known.Racers, Racer{Player: fmt.Sprint("racer-", i), Status: Playing})
		}
		var unpacker Unpacker
		must(unpacker.Read(pack(nil, &Started{Racers: known.Racers, StartsAt: known.StartsAt}), true))
		for range 30 {
			var re *int64
			messages := []Message{d.moved(known.Racers)}
			if d.IntN(3) == 0 {
				re = new(d.number())
			}
			for re == nil && d.IntN(3) > 0 {
				if messages = append(messages, []Message{d.moved(known.Racers), &Crowd{3}}[d.IntN(5)/4]); d.IntN(3) == 0 {
					known = d.progressAfter(known)
					messages = append(messages, known)
				}
			}
			frame := pack(re, messages...)
			if frames++; frame[0] == movedRecord {
				packed++
			}
			got, err := unpacker.Read(frame, true)
			if err != nil || len(got) != len(messages) {
				t.Fatalf("seed %d: %x gave %d of %d messages: %v", seed, frame, len(got), len(messages), err)
			}
			for i, want := range messages {
				if got, want := asJSON(got[i].Re, got[i].Message), asJSON(re, want); got != want {
					t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, got, want)
				}
			}
		}
	}
	if packed < frames*3/4 || packed == frames {
		t.Errorf("%d of %d frames began packed: the test needs most, and not all", packed, frames)
	}
}

func FuzzUnpacker(f *testing.F) {
	v := readVectors()
	for _, vector := range v.Frames {
		f.Add(must(hex.DecodeString(vector.Hex)))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		var unpacker Unpacker
		must(unpacker.Read(v.Frames[0].Messages, false))
		if received, err := unpacker.Read(frame, true); err == nil && slices.ContainsFunc(received, func(r Received) bool { return r.Message == nil }) {
			t.Fatalf("%x gave no message and no error", frame)
		}
	})
}

func FuzzUnpackMove(f *testing.F) {
	for _, vector := range readVectors().Moves {
		f.Add(must(hex.DecodeString(vector.Hex)))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		id, move, refusal := UnpackMove(frame)
		if (move == nil) == (refusal == nil) {
			t.Fatalf("got %v and %v", move, refusal)
		} else if move == nil {
			return
		}
		// A cluster passes it on as JSON.
		if sameID, same, _ := DecodeRequest(must(EncodeRequest(*id, move))); !reflect.DeepEqual([]any{sameID, same}, []any{id, move}) {
			t.Fatalf("%x does not survive being sent on: %v", frame, same)
		}
	})
}

// FuzzPackChange holds the packer's reading of a change's JSON to what encoding/json makes of it.
func FuzzPackChange(f *testing.F) {
	f.Add(`{"cells":[3,40],"faces":"0F","ahead":{"cells":[7],"faces":"2"}}`)
	f.Fuzz(func(t *testing.T, change string) {
		if !json.Valid([]byte(change)) {
			return
		}
		sent := &Moved{Player: Common, Status: Playing, Steps: 1, Change: json.RawMessage(change)}
		got := must(new(Unpacker).Read(pack(nil, sent), true))[0].Message.(*Moved)
		if !bytes.Equal(compact(got.Change), compact(sent.Change)) {
			t.Fatalf("got %s", got.Change)
		}
	})
}
