package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// A request's unknown fields are not refused, since programs that send them have always worked. The reply names them.

const mostIgnored = 10

// ignoredIn returns the paths of the fields in a request's frame that mean nothing, or that another field overrules.
func (s *server) ignoredIn(request protocol.Request, frame []byte) []string {
	paths := slices.DeleteFunc(s.unknown(frame, reflect.TypeOf(request), ""), func(path string) bool { return path == "type" || path == "id" })
	switch request := request.(type) {
	case *protocol.Create:
		paths = append(paths, s.overruled(request.Settings, request.Solo)...)
	case *protocol.Configure:
		paths = append(paths, s.overruled(request.Settings, false)...)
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
	if _, cut := cleanText(name, maxNameLength); !cut {
		return nil
	}
	return map[string]string{"name": cleanName(name)}
}

// overruled returns the paths of the settings that a daily puzzle, a challenge or playing alone leaves without effect.
func (s *server) overruled(settings protocol.Settings, solo bool) (paths []string) {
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
	recipe, err := s.Games.Challenge(settings.Challenge, settings.Puzzle)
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
func (s *server) unknown(object []byte, t reflect.Type, prefix string) (paths []string) {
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
			paths = append(paths, s.unknown(fields[name], s.optionsType(fields), prefix+name+".")...)
		default:
			paths = append(paths, s.unknown(fields[name], known[i].Type, prefix+name+".")...)
		}
	}
	return paths
}

// optionsType returns nil unless the settings name a game, or have a challenge that does.
func (s *server) optionsType(settings map[string]json.RawMessage) reflect.Type {
	var name, challenge string
	_, _ = json.Unmarshal(settings["game"], &name), json.Unmarshal(settings["challenge"], &challenge) // they then stay empty
	if recipe, err := s.Games.Challenge(challenge, nil); err == nil {
		name = recipe.Game
	}
	found, _ := s.Games.Find(name)
	if described, ok := found.(catalogued); ok {
		options, _ := described.Catalogue()
		return reflect.TypeOf(options)
	}
	return nil
}

// A remark is a field for the reply to the request that is being handled. It is added on the way
// out, since the reply may be built by a room on another node.
type remark struct {
	// starts are the ways in which the reply can be known.
	starts []string
	field  []byte
}

func remarkOn(id *int64, ignored []string, cut map[string]string) *remark {
	object, _ := json.Marshal(struct { // they are strings
		Ignored []string          `json:"ignored,omitempty"`
		Cut     map[string]string `json:"cut,omitempty"`
	}{ignored, cut})
	r := &remark{field: append([]byte{','}, object[1:len(object)-1]...)}
	for _, kind := range []string{"room", "ok", "welcome", "error", "pong", "hint", "keys", "moved"} {
		start := `{"type":"` + kind + `"`
		if id != nil {
			start += fmt.Sprint(`,"re":`, *id)
		}
		r.starts = append(r.starts, start)
	}
	return r
}

// addTo reports false if the objects do not hold the reply.
func (r *remark) addTo(objects []byte) ([]byte, bool) {
	for _, start := range r.starts {
		if at := bytes.Index(objects, []byte(start)); at >= 0 && strings.ContainsRune(",}", rune(objects[at+len(start)])) {
			return slices.Concat(objects[:at+len(start)], r.field, objects[at+len(start):]), true
		}
	}
	return objects, false
}
