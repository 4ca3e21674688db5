// The form that makes an event.

import { bearing, fetchJSON, go } from "../../address.js";
import { serverNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { observable } from "../../draw/signal.js";
import { games, savedOptions } from "../../games/games.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { button, checkFields, choice, field, menu, toggle } from "../../ui/controls.js";

const t = textOf("events", "party", "round");

const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];
const FORMATS = /** @type {const} */ (["swiss", "knockout", "open"]);

/** A field for an instant in the viewer's own time zone. @param {number} instant @param {(instant: number) => unknown} change */
export function deadlineField(instant, change) {
  const local = new Date(instant - new Date(instant).getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
  /** It is taken on leaving the field: half way through typing it may be a date that is not meant. @param {{ target: HTMLInputElement }} event */
  const onblur = ({ target }) => target.value && target.value !== local && change(new Date(target.value).getTime());
  return field(t("event.deadline"), h("input", { type: "datetime-local", value: local, required: true, onblur }));
}

/** @param {number} ms */
const spanText = (ms) =>
  ms < MINUTE ? t("time.seconds", { seconds: ms / SECOND }) : t("time.minutes", { minutes: ms / MINUTE });

/** @param {number} most @param {number} [least] @returns {[string, string][]} */
const upTo = (most, least = 1) =>
  Array.from({ length: most - least + 1 }, (_, i) => [String(least + i), String(least + i)]);

/** @param {string} game */
const optionsFor = (game) => games[game].forRace(savedOptions(games[game]).get());

export const createCard = part(() => {
  const draft = observable({
    format: /** @type {(typeof FORMATS)[number]} */ ("swiss"),
    game: "mines",
    puzzle: optionsFor("mines"),
    rounds: 0,
    heatSize: 4,
    puzzles: 3,
    deadline: Math.ceil((serverNow() + 7 * DAY) / (60 * MINUTE)) * 60 * MINUTE,
    classroom: false,
    listed: false,
    onMine: "penalty",
    timeLimitMs: 5 * MINUTE,
    breakMs: 30 * SECOND,
    waitMs: MINUTE,
  });
  /** @type {HTMLInputElement} */
  let name;
  /** @type {HTMLInputElement} */
  let about;
  /** @type {HTMLElement} */
  let card;

  async function create() {
    if (!name.reportValidity() || !checkFields(card)) return;
    const { format, game, puzzle, onMine, timeLimitMs, classroom, breakMs, waitMs } = draft;
    const own = {
      swiss: { rounds: draft.rounds, breakMs, waitMs },
      knockout: { heatSize: draft.heatSize, breakMs, waitMs },
      open: { rounds: draft.puzzles, deadline: draft.deadline },
    };
    const settings = { game, puzzle, onMine, timeLimitMs };
    const plan = {
      name: name.value,
      about: about.value,
      format,
      settings,
      classroom,
      listed: draft.listed && !classroom,
      ...own[format],
    };
    const post = { method: "POST", headers: bearing(connection.token) };
    const { id } = await fetchJSON("api/events", { ...post, body: JSON.stringify(plan) });
    // Nobody need be waited for. If this fails, the event's page has the button.
    if (format === "open") await fetchJSON(`api/events/${id}/start`, post).catch(() => {});
    go(`events/${id}`);
  }

  /** @param {string} label @param {"timeLimitMs" | "breakMs" | "waitMs"} key @param {number[]} spans */
  const spanChoice = (label, key, spans) =>
    choice(
      label,
      spans.map((ms) => [ms, spanText(ms)]),
      draft[key],
      (ms) => (draft[key] = ms),
    );

  function formatFields() {
    if (draft.format === "swiss")
      return menu(
        t("event.rounds"),
        [["0", t("event.rounds.auto")], ...upTo(15)],
        String(draft.rounds),
        (n) => (draft.rounds = +n),
      );
    if (draft.format === "knockout")
      return menu(t("event.heatSize"), upTo(8, 2), String(draft.heatSize), (n) => (draft.heatSize = +n));
    return [
      menu(t("event.puzzles"), upTo(10), String(draft.puzzles), (n) => (draft.puzzles = +n)),
      deadlineField(draft.deadline, (instant) => (draft.deadline = instant)),
    ];
  }

  const text = { autocomplete: "off", dir: "auto", "data-draft": true };
  const costs = /** @type {const} */ (["out", "penalty"]);
  return () =>
    h(
      "section",
      { class: "card", ref: (el) => (card = el) },
      h("h2", {}, t("event.new")),
      h(
        "div",
        { class: "fields" },
        field(
          t("event.name"),
          h("input", { ...text, required: true, pattern: ".*\\S.*", maxlength: 60, ref: (el) => (name = el) }),
        ),
        choice(
          t("event.format"),
          FORMATS.map((format) => [format, t(`event.format.${format}`)]),
          draft.format,
          (format) => (draft.format = format),
        ),
        h("p", { class: "aside" }, t(`event.format.${draft.format}.why`)),
        formatFields(),
        choice(
          t("settings.game"),
          Object.values(games).map((game) => [game.name, t(`${game.name}.name`)]),
          draft.game,
          (game) => Object.assign(draft, { game, puzzle: optionsFor(game) }),
        ),
        games[draft.game].fields({
          key: draft.game,
          options: draft.puzzle,
          change: (puzzle) => (draft.puzzle = puzzle),
          challenge: false,
        }),
        toggle(t("event.classroom"), draft.classroom, (on) => (draft.classroom = on)),
        h("p", { class: "aside" }, t("event.classroom.why")),
        !draft.classroom && toggle(t("event.listed"), draft.listed, (on) => (draft.listed = on)),
      ),
      h(
        "details",
        {},
        h("summary", {}, t("event.more")),
        h(
          "div",
          { class: "fields" },
          field(t("event.about"), h("input", { ...text, maxlength: 300, ref: (el) => (about = el) })),
          choice(
            t("settings.onMine"),
            costs.map((cost) => [cost, t(`settings.onMine.${cost}`)]),
            draft.onMine,
            (cost) => (draft.onMine = cost),
          ),
          spanChoice(t("settings.timeLimit"), "timeLimitMs", [2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE]),
          draft.format !== "open" && [
            spanChoice(t("event.break"), "breakMs", [10 * SECOND, 30 * SECOND, 2 * MINUTE, 5 * MINUTE]),
            spanChoice(t("event.waitFor"), "waitMs", [30 * SECOND, MINUTE, 2 * MINUTE, 5 * MINUTE]),
          ],
        ),
      ),
      button(t("event.create"), create, { kind: "primary" }),
    );
});
