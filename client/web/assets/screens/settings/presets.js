// Four ways to spend an evening, each one tap.

import { h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { textOf } from "../../text.js";
import { choice, named } from "../../ui/controls.js";
import { racePick } from "./puzzle.js";
import { playing, playText } from "./teams.js";

const t = textOf("party");

/** The way of playing that each has. */
const PLAYS = { classic: "race", party: "race", together: "coop", teams: "teams" };

/** @typedef {keyof typeof PLAYS} Preset */

/** Small puzzles of the first two games, where a slip costs seconds and not the round. @returns {wire.Settings} */
function party() {
  const [first, alternate] = Object.values(games).map(({ name, partyOptions }) => ({
    game: name,
    puzzle: partyOptions,
  }));
  return {
    ...first,
    challenge: "",
    ghost: undefined,
    onMine: "penalty",
    // Everyone can see the big screen, and a rival's board there would give the answers away, even with a delay.
    watch: "fair",
    timeLimitMs: 120_000,
    series: { rounds: 3, alternate },
  };
}

/** The preset that some settings are, or nothing for a series of the host's own making. @param {wire.Settings} settings @returns {Preset | undefined} */
function presetOf({ play = "race", series, onMine }) {
  if (play !== "race") return play === "coop" ? "together" : "teams";
  if (!series) return "classic";
  return series.rounds === 3 && series.alternate && onMine === "penalty" ? "party" : undefined;
}

/**
 * @param {wire.Room} room
 * @param {import("./puzzle.js").RoomSettings} settings
 */
export function presetChoice(room, { current, set }) {
  const chosen = presetOf(current());
  /** @param {Preset} preset */
  function choose(preset) {
    // The others leave the puzzle as the host has chosen it, but take back what Party chose for them.
    const undone = chosen === "party" && {
      ...racePick(games[current().game ?? ""]),
      onMine: "out",
      timeLimitMs: undefined,
    };
    const own = preset === "party" ? party() : { ...undone, series: undefined };
    return set({ ...playing(PLAYS[preset], current(), room), ...own });
  }
  return h(
    "div",
    { class: "presets" },
    choice(t("preset.title"), named(t, "preset", ["classic", "party", "together", "teams"]), chosen, choose),
    h("p", { class: "aside" }, chosen === "party" ? t("settings.party.why") : playText(PLAYS[chosen ?? "classic"])),
  );
}
