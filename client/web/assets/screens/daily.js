import { linkTo } from "../address.js";
import { serverNow } from "../clock.js";
import { h } from "../dom.js";
import { describe, games } from "../games/games.js";
import { createRoom } from "../state.js";
import { dateText, dayText, t } from "../text.js";
import { button, confirmed } from "../ui/controls.js";
import { failure } from "../ui/pages.js";
import { dailyShare } from "./share.js";
import { replayLink, table } from "./table.js";

const DAY_MS = 86_400_000;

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
    const unfinished = day.own?.status === "playing";
    const play = async () =>
      (!unfinished || (await confirmed(t("daily.forfeit"), t("daily.practise"), t("confirm.cancel")))) &&
      createRoom({ game: name, puzzle: day.puzzle, daily: true }, true);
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
