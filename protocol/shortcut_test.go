package protocol

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
)

func FuzzMoveShortcutAgreesWithTheLongWay(f *testing.F) {
	const usual = `{"type":"move","id":12,"round":1,"n":30,"action":"mark","cell":0,"mark":"flag"}`
	if _, _, ok := readMove([]byte(usual)); !ok {
		f.Fatal("the shortcut is not taken")
	}
	f.Add([]byte(usual))
	for i := range usual {
		f.Add([]byte(usual[:i] + usual[i+1:]))
		f.Add([]byte(usual[:i] + "0" + usual[i:]))
		f.Add([]byte(usual[:i] + `"` + usual[i:]))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		id, move, ok := readMove(frame)
		if wantID, want, refusal := decodeAny(frame); ok && (!reflect.DeepEqual(id, wantID) || !reflect.DeepEqual(move, want)) {
			t.Fatalf("%s: got %v, want %v or %v", frame, move, want, refusal)
		}
	})
}

// fill sets fields at random, so that one which is added later is tried too.
func fill(random *rand.Rand, value reflect.Value) {
	if value.Kind() != reflect.Struct && random.IntN(3) == 0 {
		return
	}
	switch value.Kind() {
	case reflect.Struct:
		for _, field := range value.Fields() {
			fill(random, field)
		}
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(random, value.Elem())
	case reflect.Slice:
		if value.Type() == reflect.TypeFor[json.RawMessage]() {
			value.SetBytes([]byte(`{"cells":[1]}`))
			return
		}
		value.Set(reflect.MakeSlice(value.Type(), 1+random.IntN(2), 2))
		for _, element := range value.Seq2() {
			fill(random, element)
		}
	case reflect.String:
		value.SetString([]string{"playing", "0a-1b", "out", `"<é`}[random.IntN(4)])
	case reflect.Float64:
		value.SetFloat([]float64{1, 1e-9, random.Float64()}[random.IntN(3)])
	case reflect.Bool:
		value.SetBool(random.IntN(4) == 0)
	default:
		value.SetInt(random.Int64N(2000) - 9)
	}
}

func TestWrittenShortcutsAgreeWithTheLongWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, message := range []Message{&Moved{}, &Progress{}} {
		taken := 0
		for range 25_000 {
			value := reflect.ValueOf(message).Elem()
			value.SetZero()
			fill(random, value)
			if got := appendPlain(nil, message); got != nil {
				if want, _ := json.Marshal(message); string(got[1:]) != string(want[1:]) {
					t.Fatalf("got %s, want %s", got, want)
				}
				taken++
			}
		}
		if taken < 50 {
			t.Errorf("the shortcut for %T was taken %d times", message, taken)
		}
	}
}
