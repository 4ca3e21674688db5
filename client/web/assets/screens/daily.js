import { linkTo, siteURL } from "../address.js";
import { serverNow } from "../clock.js";
import { h } from "../dom.js";
import { describe, games } from "../games/games.js";
import { createRoom } from "../state.js";
import { dateText, dayText, outcomeText, t } from "../text.js";
import { button, copyField } from "../ui/controls.js";
import { failure } from "../ui/pages.js";
import { replayLink, table } from "./table.js";

const DAY_MS = 86_400_000;

/**
 * A result as one line that tells nothing of the puzzle.
 *
 * @param {Game} game
 * @param {string} date
 * @param {{ status: string, timeMs?: number, progress: number }} run
 */
export function dailyShare(game, date, run) {
  const done = Math.floor(run.progress * 5);
  const bar =
    "🟩".repeat(done) + (run.status === "out" ? "💥" : "") + "⬜".repeat(5 - done - Number(run.status === "out"));
  const text = `Flagrace · ${t(`${game.name}.daily`)} ${date} ${bar} ${outcomeText(run)} ${siteURL(`daily/${game.name}`)}`;
  return copyField(t("daily.share"), text);
}

/**
 * One day's puzzle of one game, and its table.
 *
 * @param {string} name
 * @param {string} date empty for today
 * @returns {Part}
 */
export function dailyScreen(name, date) {
  const game = games[name];
  if (!game) return { el: failure({ code: "not_found" }) };
  const [intro, days] = [h("div", { class: "stack" }), h("p", { class: "days" })];
  let closed = true;

  /** @param {wire.DailyTable} day */
  function describeDay(day) {
    closed = serverNow() < day.opensAt;
    const today = closed && serverNow() >= day.opensAt - DAY_MS;
    const play = () => createRoom({ game: name, puzzle: day.puzzle, daily: true }, true);
    intro.replaceChildren(
      h("p", { class: "puzzle-name" }, `${dayText(day.date)} · ${describe(day)}`),
      ...(today ? [h("p", {}, t(day.own ? "daily.tried" : "daily.lead", { time: dateText(day.opensAt) }))] : []),
      ...(today
        ? [button(t(day.own ? "daily.practise" : "challenge.play"), play, { kind: day.own ? "" : "primary" })]
        : []),
      ...(day.own?.result ? [dailyShare(game, day.date, day.own)] : []),
    );
    /** @param {number} instant @param {TextKey} key */
    const link = (instant, key) =>
      h("a", linkTo(`daily/${name}?date=${new Date(instant).toISOString().slice(0, 10)}`), t(key));
    days.replaceChildren(
      link(day.opensAt - 2 * DAY_MS, "daily.before"),
      closed ? "" : link(day.opensAt, "daily.after"),
    );
  }

  const rows = table(
    `api/daily/${name}?date=${encodeURIComponent(date)}`,
    (row) => (closed ? undefined : replayLink(row)),
    describeDay,
  );
  return {
    el: h(
      "div",
      { class: "page narrow" },
      h("section", { class: "card" }, h("h1", {}, t(`${game.name}.daily`)), intro),
      h(
        "section",
        { class: "card" },
        h("h2", {}, t("daily.table")),
        rows,
        h("p", { class: "aside" }, t("daily.honour")),
        days,
      ),
    ),
  };
}
