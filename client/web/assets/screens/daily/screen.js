import { linkTo } from "../../address.js";
import { hasPassed, today } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { effect, observable } from "../../draw/signal.js";
import { describe, games } from "../../games/registry.js";
import { runningDailyTry, savedDailyTry } from "../../last-played.js";
import { createRoom, joinRoom } from "../../room-actions.js";
import { isRacing, state } from "../../state.js";
import { dateText, language, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { card, page } from "../../ui/layout.js";
import { pagedResource } from "../../ui/paged-list.js";
import { errorScreen } from "../../ui/pages.js";
import { copyField } from "../../ui/share.js";
import { rankingTable, replayLink, withOwnRow } from "../records/ranking-table.js";
import { dailyLine } from "../result/links.js";

const t = textOf("records");

const DAY_MS = 86_400_000;

/** @param {string} date like 2027-01-31 */
const dayText = (date) => new Date(date).toLocaleDateString(language(), { dateStyle: "medium", timeZone: "UTC" });

/**
 * What a player can do with today's puzzle.
 *
 * @param {wire.DailyTable} day
 * @param {() => void} reload
 */
function offer({ game, date, puzzle, opensAt, own, tried }, reload) {
  const unfinished = own?.status === "playing";
  const running = unfinished && runningDailyTry(game);
  const { room } = state;
  const practising = room?.daily === date && room.game === game && room.practice && isRacing(room) && room.code;

  /** The date goes with it, so that a page that has not seen midnight come spends no try. */
  async function play() {
    if (unfinished && !(await confirmed(t("daily.forfeit"), t("daily.practise"), { no: t("confirm.cancel") }))) return;
    await createRoom({ game, puzzle, daily: true, date }, true).catch((error) => {
      reload();
      throw error;
    });
  }

  /** @param {string} code */
  const resume = (code) =>
    joinRoom(code, "player").catch((error) => {
      if (error.code !== "no_such_room") throw error;
      savedDailyTry(game).clear();
      reload();
      throw { code: "try_over" };
    });

  const used = own || tried;
  const lead = running ? "daily.running" : unfinished ? "daily.unfinished" : used ? "daily.tried" : "daily.lead";
  const code = running || practising;
  return [
    h("p", {}, t(lead, { time: dateText(opensAt) })),
    code && button(t(running ? "daily.continue" : "daily.continuePractice"), () => resume(code), { kind: "primary" }),
    button(t(used ? "daily.practise" : "challenge.play"), play, { kind: used ? "" : "primary" }),
  ];
}

/** One day's puzzle of one game, and its table. @type {Part<Route>} */
export const screen = part((props) => {
  const game = Object.hasOwn(games, props().id) && games[props().id];
  if (!game) return () => errorScreen({ code: "not_found" });
  const asked = new URLSearchParams(props().search).get("date") ?? "";
  // It is fetched again at midnight.
  /** @type {Pages<wire.DailyTable>} */
  const list = pagedResource(
    () => `${withOwnRow(`api/daily/${game.name}?date=${encodeURIComponent(asked)}`)}#${today()}`,
  );

  /** Whether the day that is shown has begun, and whether it is over. The view then need not follow the clock. */
  const passed = observable({ start: false, end: false });
  effect(() => {
    const end = list.first.value?.opensAt ?? Infinity;
    Object.assign(passed, { start: hasPassed(end - DAY_MS), end: hasPassed(end) });
  });

  /** @param {number} instant @param {string} label */
  const dayLink = (instant, label) =>
    h("a", linkTo(`daily/${game.name}?date=${new Date(instant).toISOString().slice(0, 10)}`), label);

  return () => {
    const day = list.first.value;
    const over = day && passed.end;
    return page(
      "narrow",
      card(
        { title: t(`${game.name}.daily`), heading: "h1" },
        day && [
          h("p", { class: "puzzle-name" }, `${dayText(day.date)} · ${describe(day)}`),
          !over && passed.start && offer(day, list.first.retry),
          day.held && h("p", { role: "status" }, t("daily.held")),
          day.own?.interrupted && h("p", { class: "aside" }, t("daily.interrupted")),
          day.own?.result && copyField({ label: t("daily.share"), text: dailyLine(game, day.date, day.own) }),
        ],
      ),
      card(
        { title: t("daily.table") },
        rankingTable(game.name, list, (row) => over && replayLink(row)),
        h("p", { class: "aside" }, t("daily.honour")),
        day &&
          h(
            "p",
            { class: "days" },
            dayLink(day.opensAt - 2 * DAY_MS, t("daily.before")),
            over && dayLink(day.opensAt, t("daily.after")),
          ),
      ),
    );
  };
});
