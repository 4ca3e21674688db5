package httpapi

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
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
)

// Later releases add fields, so no schema forbids any.
var reflector = jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, DoNotReference: true}

// A gameEntry says what one game offers.
type gameEntry struct {
	Name  string          `json:"name"`
	Daily json.RawMessage `json:"daily"`
	Quick json.RawMessage `json:"quick"`
	// Options is the schema of its "puzzle" object.
	Options any `json:"options"`
	// Categories has the options of each that has leaderboards.
	Categories map[string]json.RawMessage `json:"categories"`
}

func (a puzzleRoutes) catalogue(*fiber.Ctx) (any, error) {
	all := []gameEntry{}
	for _, game := range a.games {
		entry := gameEntry{game.Name(), game.Daily(), game.Quick(), reflector.Reflect(game.Describe().Options), map[string]json.RawMessage{}}
		for _, options := range game.Categories() {
			variant, err := game.Variant(options)
			if err != nil {
				return nil, err
			}
			entry.Categories[variant.Category()] = variant.Options()
		}
		all = append(all, entry)
	}
	return fiber.Map{"games": all}, nil
}

// Bodies has a zero value of each type that the routes take or give, apart from those inside them and the games' own.
var Bodies = []any{
	protocol.Error{}, protocol.Replay{}, protocol.Table{}, protocol.DailyTable{}, protocol.Profile{}, protocol.History{}, protocol.Listing{}, protocol.RatingRow{}, protocol.Duels{},
	protocol.EventPlan{}, protocol.EventSummary{}, protocol.Event{}, nodes.Health{}, moderation.Act{}, duel.Leaving{},
	trend{}, imported{}, gameEntry{}, entrant{}, correction{}, claim{}, complaint{}, overview{}, heldReplay{}, seat{}, protocol.Days{},
	protocol.Live{}, protocol.Highlights{}, protocol.Group{}, protocol.GroupSummary{}, protocol.GroupTables{}, protocol.Season{}, protocol.ClassReport{}, protocol.Versus{}, group.Roster{}, group.Export{}, devices.Pass{},
	newGroup{}, groupChange{}, newMember{}, memberChange{}, invitation{}, beckoning{}, roomCode{}, pasted{}, newPupils{}, deviceOffer{}, deviceCode{}, ownDevices{},
}

func openAPI(c *fiber.Ctx) error {
	c.Set(fiber.HeaderContentType, "application/yaml")
	return c.SendString(docs.OpenAPI)
}

func sendSocketSchema(c *fiber.Ctx) error {
	schema, err := socketSchema()
	if err != nil {
		return err
	}
	c.Response().Header.SetContentType(fiber.MIMEApplicationJSON)
	return c.Send(schema)
}

// socketSchema is a JSON Schema with one definition for each request and each message, made from the Go types.
var socketSchema = sync.OnceValues(func() ([]byte, error) {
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
	return json.Marshal(schema)
})
