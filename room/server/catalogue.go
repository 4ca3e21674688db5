package server

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/invopop/jsonschema"

	"github.com/flagrace/flagrace/docs"
	"github.com/flagrace/flagrace/protocol"
)

// A catalogued game can say what it offers.
type catalogued interface {
	Catalogue() (options any, standard []json.RawMessage)
}

// Later releases add fields, so no schema forbids any.
var reflector = jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, DoNotReference: true}

func (s *server) games(*fiber.Ctx) (any, error) {
	all := []fiber.Map{}
	for _, game := range s.Games {
		entry, categories := fiber.Map{"name": game.Name(), "daily": game.Daily(), "quick": game.Quick()}, map[string]json.RawMessage{}
		if described, ok := game.(catalogued); ok {
			options, standard := described.Catalogue()
			entry["options"] = reflector.Reflect(options)
			for _, raw := range standard {
				variant, err := game.Variant(raw)
				if err != nil {
					return nil, err
				}
				categories[variant.Category()] = variant.Options()
			}
		}
		entry["categories"], all = categories, append(all, entry)
	}
	return fiber.Map{"games": all}, nil
}

func openAPI(c *fiber.Ctx) error {
	c.Set(fiber.HeaderContentType, "application/yaml")
	return c.SendString(docs.OpenAPI)
}

// socketSchema is a JSON Schema with one definition for each request and each message, made from the Go types.
var socketSchema = sync.OnceValue(func() *jsonschema.Schema {
	requests, messages := protocol.Types()
	schema := &jsonschema.Schema{Version: jsonschema.Version, Title: "Flagrace's socket", Definitions: jsonschema.Definitions{}}
	define := func(group, number string, types map[string]reflect.Type) {
		either := &jsonschema.Schema{}
		for _, name := range slices.Sorted(maps.Keys(types)) {
			one := reflector.ReflectFromType(types[name])
			one.Version, one.Required = "", append(one.Required, "type")
			one.Properties.Set("type", &jsonschema.Schema{Const: name})
			if one.Properties.Set(number, &jsonschema.Schema{Type: "integer"}); group == "message" {
				one.Properties.Set("ignored", &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}})
				one.Properties.Set("cut", &jsonschema.Schema{Type: "object", AdditionalProperties: &jsonschema.Schema{Type: "string"}})
			}
			schema.Definitions[group+"."+name] = one
			either.OneOf = append(either.OneOf, &jsonschema.Schema{Ref: "#/$defs/" + group + "." + name})
		}
		schema.Definitions[group], schema.AnyOf = either, append(schema.AnyOf, &jsonschema.Schema{Ref: "#/$defs/" + group})
	}
	define("request", "id", requests)
	define("message", "re", messages)
	return schema
})
