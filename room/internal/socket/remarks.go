package socket

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
)

// A request's unknown fields are not refused, since programs that send them have always worked. The reply names them.

const mostIgnored = 10

// remarksOn returns nil if there are none.
func remarksOn(games engine.Games, request protocol.Request, frame []byte) *protocol.Remarks {
	remarks := protocol.Remarks{Ignored: ignoredIn(games, request, frame), Cut: cutIn(request)}
	if len(remarks.Ignored)+len(remarks.Cut) == 0 {
		return nil
	}
	return &remarks
}

// ignoredIn returns the paths of the fields in a request's frame that mean nothing, or that another field overrules.
func ignoredIn(games engine.Games, request protocol.Request, frame []byte) []string {
	paths := slices.DeleteFunc(unknown(games, frame, reflect.TypeOf(request), ""), func(path string) bool { return path == "type" || path == "id" })
	switch request := request.(type) {
	case *protocol.Create:
		paths = append(paths, overruled(games, request.Settings, request.Solo)...)
	case *protocol.Configure:
		paths = append(paths, overruled(games, request.Settings, false)...)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return paths[:min(len(paths), mostIgnored)]
}

// cutIn returns what is kept of each field of a request that is too long, and is shortened and not refused.
func cutIn(request protocol.Request) map[string]string {
	var name string
	switch request := request.(type) {
	case *protocol.Hello:
		name = request.Name
	case *protocol.Rename:
		name = request.Name
	case *protocol.RenameMember:
		name = request.Name
	default:
		return nil
	}
	if _, cut := clean.Text(name, clean.MaxName); !cut {
		return nil
	}
	return map[string]string{"name": clean.Name(name)}
}

// overruled returns the paths of the settings that a daily puzzle, a challenge or playing alone leaves without effect.
func overruled(games engine.Games, settings protocol.Settings, solo bool) (paths []string) {
	whole, _ := json.Marshal(settings) // it has just been read from JSON
	for name := range fieldsOf(whole) {
		overruled := name == "date" || solo && (name == "countdownMs" || name == "timeLimitMs")
		if settings.Daily {
			overruled = name != "game" && name != "daily" && name != "date"
		}
		if overruled {
			paths = append(paths, "settings."+name)
		}
	}
	recipe, err := games.Challenge(settings.Challenge, settings.Puzzle)
	if err != nil {
		return paths
	}
	applied := map[string]any{}
	for name, value := range fieldsOf(recipe.Variant.Options()) {
		applied[strings.ToLower(name)] = value
	}
	for name, asked := range fieldsOf(settings.Puzzle) {
		value, set := applied[strings.ToLower(name)]
		if set && !reflect.DeepEqual(asked, value) || !set && asked != nil && !reflect.ValueOf(asked).IsZero() {
			paths = append(paths, fmt.Sprintf("settings.puzzle.%.40s", name))
		}
	}
	return paths
}

// fieldsOf returns none for what is not an object.
func fieldsOf(object []byte) (fields map[string]any) {
	_ = json.Unmarshal(object, &fields)
	return fields
}

// unknown goes through an object beside the type that it is read into. The type of a "puzzle" is that of its game's options.
func unknown(games engine.Games, object []byte, t reflect.Type, prefix string) (paths []string) {
	var fields map[string]json.RawMessage
	if t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil || t.Kind() != reflect.Struct || json.Unmarshal(object, &fields) != nil {
		return nil
	}
	known := reflect.VisibleFields(t)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		i := slices.IndexFunc(known, func(field reflect.StructField) bool {
			tag, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return strings.EqualFold(tag, name) // as encoding/json has it
		})
		switch {
		case i < 0:
			paths = append(paths, fmt.Sprintf("%s%.40s", prefix, name))
		case known[i].Type == reflect.TypeFor[json.RawMessage]():
			paths = append(paths, unknown(games, fields[name], optionsType(games, fields), prefix+name+".")...)
		default:
			paths = append(paths, unknown(games, fields[name], known[i].Type, prefix+name+".")...)
		}
	}
	return paths
}

// optionsType returns nil unless the settings name a game, or have a challenge that does.
func optionsType(games engine.Games, settings map[string]json.RawMessage) reflect.Type {
	var name, challenge string
	_, _ = json.Unmarshal(settings["game"], &name), json.Unmarshal(settings["challenge"], &challenge) // they then stay empty
	if recipe, err := games.Challenge(challenge, nil); err == nil {
		name = recipe.Game
	}
	if game, err := games.Find(name); err == nil {
		return reflect.TypeOf(game.Describe().Options)
	}
	return nil
}
