// Generate writes what must follow the Go source: the page's types and constants, and the schemas in docs/openapi.yaml.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/engine/games"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/httpapi"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/site"
)

//go:generate go run . ../../..

func main() {
	files, err := generate(os.Args[1])
	for path, text := range files {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	if err != nil {
		log.Fatal(err)
	}
}

const notice = "Code generated from the Go source by \"make generate\". DO NOT EDIT."

// generate returns the text of each file by its path, given that of the repository.
func generate(root string) (map[string]string, error) {
	web, openAPI := filepath.Join(root, "client/web"), filepath.Join(root, "docs/openapi.yaml")
	files := map[string]string{filepath.Join(web, "assets/constants.js"): module(sharedConstants)}
	bodies := slices.Clone(httpapi.Bodies)
	for _, game := range games.All {
		about := game.Describe()
		constants, categories := map[string]any{}, []string{}
		for _, options := range game.Categories() {
			variant, err := game.Variant(options)
			if err != nil {
				return nil, err
			}
			categories = append(categories, variant.Category())
		}
		maps.Copy(constants, about.Constants)
		constants["CATEGORIES"] = categories
		files[filepath.Join(web, "assets/games", game.Name(), "constants.js")] = module(constants)
		bodies = append(append(bodies, about.Options), about.Types...)
	}
	files[filepath.Join(web, "types/wire.d.ts")] = typeScript(bodies)

	described, err := os.ReadFile(openAPI)
	if err != nil {
		return nil, err
	}
	paths, _, _ := strings.Cut(string(described), "\n  schemas:")
	schemas, err := openAPISchemas(root, bodies)
	files[openAPI] = paths + "\n  schemas: # " + notice + "\n" + schemas
	return files, err
}

// sharedConstants are the page's that belong to no game.
var sharedConstants = map[string]any{
	"MAX_NAME_LENGTH": clean.MaxName, "MAX_PUPIL_NAME_LENGTH": clean.MaxPupilName, "MAX_CHAT_LENGTH": clean.MaxChat,
	"MAX_EVENT_NAME_LENGTH": clean.MaxEventName, "MAX_EVENT_ABOUT_LENGTH": clean.MaxEventAbout, "MAX_PASSWORD_LENGTH": room.MaxPasswordLength,
	"ROOM_CODE_LENGTH": hub.CodeLength, "KEPT_CHAT_LINES": room.KeptLines, "TICK_MS": room.TickMs, "DUEL_WINS": arrange.DuelWins,
	"MAX_TEAM_SIZE": room.MaxTeamSize, "MAX_TEAMS": room.MaxTeams, "DEFAULT_LIVES": room.DefaultLives,
	"MAX_SWISS_ROUNDS": event.MaxRounds, "MAX_EVENT_PUZZLES": event.MaxPuzzles, "MAX_HEAT_SIZE": event.MaxHeatSize,
	"BOT_STRENGTHS": []protocol.Strength{protocol.Easy, protocol.Medium, protocol.Hard}, "COMMON_BOARD": protocol.Common, "RACE_TICK_MS": room.RaceTickMs,
	"MAX_GROUP_NAME_LENGTH": clean.MaxGroupName, "GROUP_ID_LENGTH": group.IDLength, "CARD_LENGTH": group.CardLength, "DEVICE_CODE_LENGTH": devices.CodeLength, "REACTIONS": protocol.Reactions, "QR_BATCH": site.QRBatch, "MAX_EVENT_TRIES": event.MaxTries,
	"BOT_NAME": room.BotName, "UNNAMED": clean.Unnamed,
	"PACKED_SUBPROTOCOL": protocol.PackedSubprotocol, "PACKED_STATUSES": protocol.PackedStatuses, "PACKED_ACTIONS": protocol.PackedActions, "PACKED_FACES": protocol.PackedFaces,
}

// module writes constants as JavaScript.
func module(constants map[string]any) string {
	var text strings.Builder
	text.WriteString("// " + notice + "\n\n")
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		value, _ := json.Marshal(constants[name]) // they are plain data
		switch value[0] {
		case '[':
			value = fmt.Appendf(nil, "/** @type {const} */ (%s)", value)
		case '{':
			value = fmt.Appendf(nil, "/** @type {Record<string, %s>} */ (%s)", typeScriptNotation().of(reflect.TypeOf(constants[name]).Elem()), value)
		}
		fmt.Fprintf(&text, "export const %s = %s;\n", name, value)
	}
	return text.String()
}
