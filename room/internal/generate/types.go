package main

import (
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/flagrace/flagrace/protocol"
)

// A field is one of a struct's as JSON has it.
type field struct {
	reflect.StructField
	name     string
	optional bool
	// owner is the struct that declares it, which may be an embedded one.
	owner reflect.Type
}

func fieldsOf(t reflect.Type) (fields []field) {
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous && name == "" {
			fields = append(fields, fieldsOf(f.Type)...)
		} else if name != "" && name != "-" && f.Tag.Get("jsonschema") != "-" {
			fields = append(fields, field{f, name, options != "", t})
		}
	}
	return fields
}

// nameOf begins with the type's package, unless that is one of the two whose types are all for the wire.
func nameOf(t reflect.Type) string {
	title := cases.Title(language.English, cases.NoLower).String
	if pkg := path.Base(t.PkgPath()); pkg != "protocol" && pkg != "httpapi" {
		return title(pkg) + title(t.Name())
	}
	return title(t.Name())
}

// A notation writes types in one language. Each of its texts but the plain ones has a place for what the type holds.
type notation struct {
	anything, text, boolean, integer, number string
	list, dictionary, named                  string
	// structs collects by name those that have been referred to, and those that they hold.
	structs map[string]reflect.Type
}

func (n notation) of(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage](), kind == reflect.Interface:
		return n.anything
	case kind == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return n.text
	case kind == reflect.Bool:
		return n.boolean
	case kind == reflect.Float64:
		return n.number
	case kind == reflect.Pointer:
		return n.of(t.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		return fmt.Sprintf(n.list, n.of(t.Elem()))
	case kind == reflect.Map:
		return fmt.Sprintf(n.dictionary, n.of(t.Elem()))
	case kind != reflect.Struct:
		return n.integer
	}
	if n.structs[nameOf(t)] == nil {
		n.structs[nameOf(t)] = t
		for _, f := range fieldsOf(t) {
			n.of(f.Type)
		}
	}
	return fmt.Sprintf(n.named, nameOf(t))
}

func typeScriptNotation() notation {
	return notation{"unknown", "string", "boolean", "number", "number", "%s[]", "Record<string, %s>", "%s", map[string]reflect.Type{}}
}

// typeScript declares the socket's requests and messages, and some further types.
func typeScript(further []any) string {
	n := typeScriptNotation()
	var text strings.Builder
	text.WriteString("// " + notice + "\n\ndeclare namespace wire {\n")
	union := func(name string, types map[string]reflect.Type) {
		fmt.Fprintf(&text, "  type %s =", name)
		for _, tag := range slices.Sorted(maps.Keys(types)) {
			fmt.Fprintf(&text, "\n    | ({ type: %q } & %s)", tag, n.of(types[tag]))
		}
		text.WriteString(";\n")
	}
	requests, messages := protocol.Types()
	union("Request", requests)
	union("Message", messages)
	for _, value := range further {
		n.of(reflect.TypeOf(value))
	}
	for _, name := range slices.Sorted(maps.Keys(n.structs)) {
		fmt.Fprintf(&text, "  interface %s {\n", name)
		for _, f := range fieldsOf(n.structs[name]) {
			fmt.Fprintf(&text, "    %s%s: %s;\n", f.name, map[bool]string{true: "?"}[f.optional], n.of(f.Type))
		}
		text.WriteString("  }\n")
	}
	return text.String() + "}\n"
}
