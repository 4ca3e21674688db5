package web

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

var update = flag.Bool("update", false, "rewrite types/wire.d.ts")

// declarations turns Go types into TypeScript interfaces, by name.
type declarations map[string]string

func (d declarations) typeOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		return "unknown"
	case kind == reflect.Pointer:
		return d.typeOf(t.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		return d.typeOf(t.Elem()) + "[]"
	case kind == reflect.Map:
		return fmt.Sprintf("Record<%s, %s>", d.typeOf(t.Key()), d.typeOf(t.Elem()))
	case kind == reflect.Struct:
		return d.declare(t)
	case kind == reflect.String:
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	}
	return "number"
}

func (d declarations) declare(t reflect.Type) string {
	name := t.Name()
	if pkg, _, _ := strings.Cut(t.String(), "."); pkg != "protocol" {
		name = strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
	var body strings.Builder
	for _, field := range reflect.VisibleFields(t) {
		if tag := field.Tag.Get("json"); tag != "" {
			fmt.Fprintf(&body, "    %s: %s;\n", strings.Replace(tag, ",omitempty", "?", 1), d.typeOf(field.Type))
		}
	}
	d[name] = fmt.Sprintf("  interface %s {\n%s  }\n", name, body.String())
	return name
}

// union tags each of the values with the type that its frame has.
func union[T any](d declarations, name string, encode func(T) ([]byte, error), values ...T) {
	d[name] = "  type " + name + " ="
	for _, value := range values {
		frame, _ := encode(value)
		var head struct{ Type string }
		_ = json.Unmarshal(frame, &head)
		d[name] += fmt.Sprintf("\n    | ({ type: %q } & %s)", head.Type, d.typeOf(reflect.TypeOf(value)))
	}
	d[name] += ";\n"
}

func TestBrowserTypesFollowTheGoOnes(t *testing.T) {
	d := declarations{}
	union[protocol.Request](d, "Request", func(r protocol.Request) ([]byte, error) { return protocol.EncodeRequest(0, r) },
		&protocol.Hello{}, &protocol.Create{}, &protocol.Join{}, &protocol.Ready{}, &protocol.Configure{}, &protocol.Start{},
		&protocol.Move{}, &protocol.AskHint{}, &protocol.Resign{}, &protocol.Leave{}, &protocol.Rename{}, &protocol.Ping{},
		&protocol.Quick{}, &protocol.Chat{}, &protocol.Loading{}, &protocol.AddBot{},
		&protocol.Remove{}, &protocol.Mute{}, &protocol.HandOver{}, &protocol.Access{},
		&protocol.Admit{}, &protocol.AskKeys{}, &protocol.EndRound{}, &protocol.Pause{}, &protocol.RenameMember{}, &protocol.Assign{}, &protocol.Shuffle{}, &protocol.Point{}, &protocol.Follow{})
	union[protocol.Message](d, "Message", func(m protocol.Message) ([]byte, error) { return protocol.AppendMessage(nil, nil, m) },
		&protocol.Welcome{}, &protocol.OK{}, &protocol.Pong{}, &protocol.Room{}, &protocol.Roster{}, &protocol.Started{}, &protocol.Moved{},
		&protocol.Progress{}, &protocol.Crowd{}, &protocol.Said{}, &protocol.Service{}, &protocol.Hint{}, &protocol.Ended{}, &protocol.Error{},
		&protocol.Pointed{}, &protocol.Keys{}, &protocol.Called{}, &protocol.Site{}, &protocol.EventNews{}, &protocol.Entry{})
	for _, value := range []any{
		protocol.Event{}, protocol.EventSummary{}, protocol.Duels{}, protocol.RatingRow{}, protocol.Profile{}, protocol.Listing{}, protocol.History{}, protocol.Table{}, protocol.DailyTable{}, protocol.Replay{}, mines.Review{}, maze.Review{},
		mines.Options{}, mines.View{}, mines.Change{}, mines.Solution{},
		maze.Options{}, maze.View{}, maze.Change{}, maze.Solution{},
	} {
		d.declare(reflect.TypeOf(value))
	}
	for _, name := range []string{"MinesView", "MinesChange"} { // the Go types leave it out, so that they stay as they were released
		d[name] = strings.Replace(d[name], "  }", "    ahead?: MinesChange;\n  }", 1)
	}
	want := "// Code generated from the Go types by \"make generate\". DO NOT EDIT.\n\ndeclare namespace wire {\n"
	for _, name := range slices.Sorted(maps.Keys(d)) {
		want += d[name]
	}
	want += "}\n"
	if *update {
		if err := os.WriteFile("types/wire.d.ts", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile("types/wire.d.ts"); err != nil || string(got) != want {
		t.Fatalf("types/wire.d.ts is stale: run \"make generate\" (%v)", err)
	}
}
