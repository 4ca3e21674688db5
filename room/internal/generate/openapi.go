package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// openAPISchemas describes some types, and those that they hold, in the words of their comments.
func openAPISchemas(root string, bodies []any) (string, error) {
	n := notation{
		"type: object", "type: string", "type: boolean", "type: integer", "type: number",
		"type: array, items: { %s }", "type: object, additionalProperties: { %s }", `$ref: "#/components/schemas/%s"`, map[string]reflect.Type{},
	}
	for _, value := range bodies {
		n.of(reflect.TypeOf(value))
	}
	var text strings.Builder
	about, err := readComments(root)
	for _, name := range slices.Sorted(maps.Keys(n.structs)) {
		t := n.structs[name]
		var required []string
		var properties strings.Builder
		for _, f := range fieldsOf(t) {
			if !f.optional {
				required = append(required, f.name)
			}
			schema := n.of(f.Type)
			if said := about.field(f); said != "" && strings.HasPrefix(schema, "$ref") { // which may have nothing beside it
				schema = fmt.Sprintf("allOf: [{ %s }], description: %q", schema, said)
			} else if said != "" {
				schema += fmt.Sprintf(", description: %q", said)
			}
			fmt.Fprintf(&properties, "        %s: { %s }\n", f.name, schema)
		}
		fmt.Fprintf(&text, "    %s:\n      type: object\n", name)
		if said := about.texts[t.String()]; said != "" {
			fmt.Fprintf(&text, "      description: %q\n", said)
		}
		if required != nil {
			fmt.Fprintf(&text, "      required: [%s]\n", strings.Join(required, ", "))
		}
		text.WriteString("      properties:\n" + properties.String())
	}
	return text.String(), err
}

// comments are what the source says of its types.
type comments struct {
	// texts are by PACKAGE.TYPE and PACKAGE.TYPE.FIELD.
	texts map[string]string
	// values has those of each string type's constants.
	values map[string][]string
}

// field returns a field's comment with the names that JSON has, and its values unless they are error codes, of which there are too many.
func (c comments) field(f field) string {
	said := c.texts[f.owner.String()+"."+f.Name]
	for _, sibling := range fieldsOf(f.owner) {
		said = regexp.MustCompile(`\b`+sibling.Name+`\b`).ReplaceAllString(said, "`"+sibling.name+"`")
	}
	if values := c.values[f.Type.String()]; values != nil && f.Type != reflect.TypeFor[protocol.Code]() {
		said += " It is one of " + strings.Join(values, ", ") + "."
	}
	return strings.TrimSpace(said)
}

func readComments(root string) (comments, error) {
	c := comments{map[string]string{}, map[string][]string{}}
	oneLine := func(group *ast.CommentGroup) string {
		return strings.NewReplacer("[", "", "]", "").Replace(strings.Join(strings.Fields(group.Text()), " "))
	}
	for _, pattern := range []string{"protocol", "storage", "engine", "engine/*", "room/internal/*"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern, "*.go")) // the patterns are valid
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
			if err != nil {
				return c, err
			}
			var declaration *ast.GenDecl
			var owner string
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.GenDecl:
					declaration = node
				case *ast.TypeSpec:
					owner = file.Name.Name + "." + node.Name.Name
					c.texts[owner] = oneLine(declaration.Doc)
				case *ast.Field:
					if node.Doc != nil && node.Tag != nil && node.Names != nil {
						c.texts[owner+"."+node.Names[0].Name] = oneLine(node.Doc)
					}
				case *ast.ValueSpec:
					if typed, ok := node.Type.(*ast.Ident); ok && declaration.Tok == token.CONST && node.Values != nil {
						name := file.Name.Name + "." + typed.Name
						c.values[name] = append(c.values[name], types.ExprString(node.Values[0]))
					}
				}
			}
		}
	}
	return c, nil
}
