// A race's rules: fields for the host, and sentences for the others.

import { DEFAULT_LIVES } from "../../constants.js";
import { h } from "../../draw/dom.js";
import { describe, games } from "../../games/registry.js";
import { textOf, tOr } from "../../text.js";
import { choice, named, toggle } from "../../ui/controls.js";
import { seriesName } from "../result/series-table.js";
import { livesField, playText } from "./teams.js";

const t = textOf("party");

const MINUTE = 60_000;

/** @param {wire.Settings} settings */
function explanations({ onMine, watch, delayMs = 0, play = "race", lives = DEFAULT_LIVES }) {
  const shared = onMine === "out" ? t("team.lives.why", { lives }) : t("team.freeze.why");
  return {
    onMine: play !== "race" ? shared : tOr(`settings.onMine.${onMine}.why`, ""),
    watch: tOr(`settings.watch.${watch}.why`, "", { seconds: delayMs / 1000 }),
  };
}

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => unknown} set
 */
export function raceFields(settings, set) {
  const [why, shared] = [explanations(settings), (settings.play ?? "race") !== "race"];
  const picks = [settings, settings.series?.alternate].map((pick) => games[pick?.game ?? ""]);
  const costs = /** @type {const} */ (["out", "penalty"]);
  return [
    choice(
      t("settings.onMine"),
      costs.map((cost) => [cost, t(cost === "out" && shared ? "team.costsLife" : `settings.onMine.${cost}`)]),
      settings.onMine,
      (onMine) => set({ onMine }),
    ),
    livesField(settings, set),
    h("p", { class: "aside" }, why.onMine),
    choice(
      t("settings.watch"),
      named(t, "settings.watch", ["fair", "live", "delayed", "progress"]),
      settings.watch,
      (watch) => set({ watch }),
    ),
    h("p", { class: "aside" }, why.watch),
    choice(
      t("settings.timeLimit"),
      [2, 5, 15, 30].map((minutes) => [minutes * MINUTE, t("time.minutes", { minutes })]),
      settings.timeLimitMs,
      (timeLimitMs) => set({ timeLimitMs }),
    ),
    picks.some((game) => game?.sendsAhead) && [
      toggle(t("settings.ahead"), settings.ahead !== false, (ahead) => set({ ahead })),
      h("p", { class: "aside" }, t("settings.ahead.why")),
    ],
    picks.some((game) => game?.hasHints) &&
      toggle(t("settings.hints"), Boolean(settings.hints), (hints) => set({ hints })),
  ];
}

/** @param {wire.Settings} settings what a guest reads in place of the fields */
export function rulesSummary(settings) {
  const why = explanations(settings);
  const game = games[settings.game ?? ""];
  const { series } = settings;
  const lines = [
    t(`${game.name}.pitch`),
    settings.play && playText(settings.play),
    series && seriesName(series),
    series?.alternate && t("series.then", { puzzle: describe(series.alternate) }),
    why.onMine,
    why.watch,
    t("settings.timeLimit.is", { minutes: (settings.timeLimitMs ?? 0) / MINUTE }),
    game.sendsAhead && settings.ahead === false && t("settings.ahead.off"),
    game.hasHints && t(settings.hints ? "settings.hints.on" : "settings.hints.off"),
  ];
  return h(
    "ul",
    { class: "summary" },
    lines.map((line) => line && h("li", {}, line)),
  );
}
