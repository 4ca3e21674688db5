// The form that makes an event.

import { fetchJSON, go } from "../../address.js";
import { serverNow } from "../../clock.js";
import { MAX_EVENT_ABOUT_LENGTH, MAX_EVENT_NAME_LENGTH } from "../../constants.js";
import { h } from "../../draw/dom.js";
import { observable } from "../../draw/signal.js";
import { firstGame, games, savedOptions } from "../../games/registry.js";
import { asPlayer } from "../../resource.js";
import { language, textOf, tOr } from "../../text.js";
import { button, checkFields, choice, field, gameChoice, named, toggle } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fields, folded } from "../../ui/layout.js";
import { isSendable, lengthProblem } from "../../ui/length.js";
import { DAY, MINUTE, SECOND, spanChoice } from "./fields.js";
import { formatOf, formats } from "./formats.js";

const t = textOf("events", "party", "round");

/** @param {string} game */
const optionsFor = (game) => games[game].forRace(savedOptions(games[game]).get());

export function openEventForm() {
  const draft = observable({
    format: "swiss",
    game: firstGame().name,
    puzzle: optionsFor(firstGame().name),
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

  async function create() {
    if (lengthProblem(about.value, MAX_EVENT_ABOUT_LENGTH)) about.closest("details")?.setAttribute("open", "");
    if (
      !isSendable(name, MAX_EVENT_NAME_LENGTH) ||
      !isSendable(about, MAX_EVENT_ABOUT_LENGTH) ||
      !checkFields(name.closest("dialog"))
    )
      return;
    const { format, game, puzzle, onMine, timeLimitMs, classroom } = draft;
    const { form } = formatOf(draft);
    const settings = { game, puzzle, onMine, timeLimitMs };
    const plan = {
      name: name.value,
      about: about.value,
      format,
      settings,
      classroom,
      listed: draft.listed && !classroom,
      ...form?.plan(draft),
    };
    const post = asPlayer("POST");
    // A word may be rude in one language and ordinary in another. The writer's are the page's and the browser's.
    const headers = { ...post.headers, "Accept-Language": [language(), ...navigator.languages].join(",") };
    const { id } = await fetchJSON("api/events", { ...post, headers, body: JSON.stringify(plan) }).catch((error) => {
      throw error.reason === "blocked_words"
        ? { code: "not_allowed", reason: "blocked_word", detail: error.detail }
        : error;
    });
    // If this fails, the event's page has the button.
    if (form?.startsAtOnce) await fetchJSON(`api/events/${id}/start`, post).catch(() => {});
    go(`events/${id}`);
  }

  const text = { autocomplete: "off", dir: "auto", "data-draft": true };
  const offered = Object.keys(formats).filter((format) => formats[format].form);
  const form = () => [
    fields(
      field(t("event.name"), h("input", { ...text, required: true, pattern: ".*\\S.*", ref: (el) => (name = el) })),
      choice(
        t("event.format"),
        offered.map((format) => [format, tOr(`event.format.${format}`, format)]),
        draft.format,
        (format) => (draft.format = format),
      ),
      h("p", { class: "aside" }, tOr(`event.format.${draft.format}.why`, "")),
      formatOf(draft).form?.fields(draft),
      gameChoice(draft.game, (game) => Object.assign(draft, { game, puzzle: optionsFor(game) })),
      games[draft.game].fields.get()?.optionFields({
        key: draft.game,
        options: draft.puzzle,
        change: (puzzle) => (draft.puzzle = puzzle),
        challenge: false,
      }),
      toggle(t("event.classroom"), draft.classroom, (on) => (draft.classroom = on)),
      h("p", { class: "aside" }, t("event.classroom.why")),
      !draft.classroom && toggle(t("event.listed"), draft.listed, (on) => (draft.listed = on)),
    ),
    folded(
      t("event.more"),
      fields(
        field(t("event.about"), h("input", { ...text, ref: (el) => (about = el) })),
        choice(
          t("settings.onMine"),
          named(t, "settings.onMine", ["out", "penalty"]),
          draft.onMine,
          (cost) => (draft.onMine = cost),
        ),
        spanChoice(t("settings.timeLimit"), draft, "timeLimitMs", [2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE]),
        formatOf(draft).form?.moreFields?.(draft),
      ),
    ),
  ];
  openDialog(t("event.new"), form, {
    dismissal: t("confirm.cancel"),
    accept: () => button(t("event.create"), create, { kind: "primary" }),
  });
}
