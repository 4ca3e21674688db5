package record

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fill gives every field, however deep, a value of its own. A flag or an optional part is left out at random.
func fill(v reflect.Value, r *rand.Rand) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, r)
		}
	case reflect.Pointer:
		if r.IntN(4) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), r)
		}
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[json.RawMessage]() {
			v.SetBytes(fmt.Appendf(nil, `{"n":%d,"seed":"00ff"}`, r.Int()))
			return
		}
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), r)
		fill(v.Index(1), r)
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key, r)
		fill(value, r)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.String:
		texts := []string{"00ff", "00FF", "Zoë \xff", "018cc251-f400-7000-8000-00000000000a", "018CC251-F400-7000-8000-00000000000A", fmt.Sprint(r.Int())}
		v.SetString(texts[r.IntN(len(texts))])
	case reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case reflect.Float64:
		v.SetFloat(r.Float64())
	default:
		v.SetInt(int64(r.Uint64()) >> r.IntN(64))
	}
}

// A field that is added to the wire and not to the record fails here.
func TestEveryFieldOfAResultComesBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var want protocol.Result
		fill(reflect.ValueOf(&want).Elem(), r)
		for _, run := range []*protocol.Run{want.Ghost, want.Settings.Ghost} {
			if run != nil {
				run.Recording = "" // it is only ever asked for, and no result has one
			}
		}
		stored, logs, err := From(&want)
		if err != nil {
			t.Fatal(err)
		}
		read := must(Decode[Result](must(Encode(stored))))
		got := must(read.Wire(want.Result))
		got.Seal, got.Moves = read.Seal, map[string][]protocol.TimedMove{}
		for number, packed := range logs {
			if packed != nil {
				got.Moves[read.PlayerOfLog(number)] = slices.Collect(must(ReadLog(packed)))
			}
		}
		if !reflect.DeepEqual(*got, want) {
			t.Fatalf("got\n%s, want\n%s", must(json.Marshal(got)), must(json.Marshal(want)))
		}
	}
}

func TestEveryFieldOfADailyRowComesBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		var want protocol.Row
		fill(reflect.ValueOf(&want).Elem(), r)
		want.Rank, want.Figures = 0, nil // the first follows from the table, and a day's table has none of the second
		if got := must(Decode[Try](must(Encode(TryFrom(want, "try"))))); got.Row() != want || got.Awaits != "try" {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestLogHoldsAnyTimesAndCells(t *testing.T) {
	edges := []int64{0, 1, -1, 255, 256, math.MaxInt64, math.MinInt64, math.MaxInt32}
	var want []protocol.TimedMove
	for _, at := range edges {
		for _, cell := range edges {
			want = append(want, protocol.TimedMove{At: at, Move: engine.Move{Action: fmt.Sprint(at), Cell: int(cell)}})
			if got := slices.Collect(must(ReadLog(must(PackLog(want))))); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
}

func TestAnyFlippedBitIsNoticed(t *testing.T) {
	packed := must(PackLog([]protocol.TimedMove{{At: 5, Move: engine.Move{Action: "reveal", Cell: 3}}}))
	for bit := range 8 * len(packed) {
		damaged := slices.Clone(packed)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, err := ReadLog(damaged); err == nil {
			t.Errorf("bit %d went unnoticed", bit)
		}
	}
	if _, err := ReadLog(must(Encode(log{Moves: 9, Kinds: []kind{{}}, Bits: []byte{0xff}}))); err == nil {
		t.Error("a log that is cut short was read")
	}
}

func TestResultThatCouldNotBeSentOnIsRefused(t *testing.T) {
	for _, ended := range []protocol.Ended{{Solution: []byte("{")}, {Standings: []protocol.Standing{{Progress: math.NaN()}}}} {
		if _, _, err := From(&protocol.Result{Ended: ended}); err == nil {
			t.Errorf("%+v was taken", ended)
		}
	}
}
