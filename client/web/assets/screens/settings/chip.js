// The next round in one line, which opens all of its settings.

import { describe } from "../../games/registry.js";
import { textOf } from "../../text.js";
import { chip } from "../../ui/dialog.js";
import { fields } from "../../ui/layout.js";
import { seriesName } from "../result/series-table.js";
import { presetChoice } from "./presets.js";
import { puzzleFields } from "./puzzle.js";
import { raceFields, rulesSummary } from "./rules.js";
import { seriesFields } from "./series.js";
import { playFields } from "./teams.js";

const t = textOf("party", "round");

/**
 * The host gets fields, and the others sentences.
 *
 * @param {() => wire.Room} room
 * @param {import("./puzzle.js").RoomSettings} settings
 */
export function rulesChip(room, settings) {
  const { series, onMine, play = "race" } = room().settings;
  const line = [
    describe(room().next),
    play !== "race" && t(play === "coop" ? "play.coop" : "play.teams"),
    series && seriesName(series),
    onMine === "penalty" && t("settings.freezes"),
  ];
  function sheet() {
    if (!settings.editable()) return [puzzleFields(room(), settings), rulesSummary(room().settings)];
    const groups = [playFields, seriesFields, raceFields].map((group) =>
      fields(group(settings.current(), settings.set, room())),
    );
    // The lobby has the presets in view.
    return [room().phase !== "lobby" && presetChoice(room(), settings), puzzleFields(room(), settings), groups];
  }
  return chip(t("settings.title"), line.filter(Boolean).join(" · "), sheet);
}
