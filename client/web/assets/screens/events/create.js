// The form that makes an event, changes one that has not started, or runs one again.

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
import { DAY, instantField, MINUTE, SECOND, spanChoice } from "./fields.js";
import { formatOf, formats } from "./formats.js";

const t = textOf("events", "party", "round");

/** @param {string} game */
const optionsFor = (game) => games[game].forRace(savedOptions(games[game]).get());

/** The first full hour after so many days. @param {number} days */
const inDays = (days) => Math.ceil((serverNow() + days * DAY) / (60 * MINUTE)) * 60 * MINUTE;

/** @param {Partial<wire.EventPlan>} plan @param {boolean} keepsTimes */
function draftOf(plan, keepsTimes) {
  const { format = "swiss", settings = {}, rounds = 0 } = plan;
  const game = settings.game ?? firstGame().name;
  return observable({
    format,
    game,
    puzzle: settings.puzzle ?? optionsFor(game),
    rounds: format === "swiss" ? rounds : 0,
    heatSize: plan.heatSize ?? 4,
    puzzles: (format === "open" && rounds) || 3,
    tries: plan.tries ?? 1,
    deadline: (keepsTimes && plan.deadline) || inDays(7),
    startsAt: (keepsTimes && plan.startsAt) || 0,
    weekly: keepsTimes && Boolean(plan.weekly),
    classroom: Boolean(plan.classroom),
    listed: Boolean(plan.listed),
    onMine: settings.onMine ?? "penalty",
    timeLimitMs: settings.timeLimitMs ?? 5 * MINUTE,
    breakMs: plan.breakMs ?? 30 * SECOND,
    waitMs: plan.waitMs ?? MINUTE,
  });
}

/** @param {ReturnType<typeof draftOf>} draft @param {boolean} inGroup */
const calendarFields = (draft, inGroup) => [
  toggle(t("event.timed"), draft.startsAt > 0, (on) => (draft.startsAt = on ? inDays(1) : 0)),
  draft.startsAt > 0 && [
    instantField(t("event.startTime"), draft.startsAt, (instant) => (draft.startsAt = instant)),
    inGroup && toggle(t("event.weekly"), draft.weekly, (on) => (draft.weekly = on)),
  ],
];

/** @param {{ group?: wire.Group, edit?: wire.Event, again?: wire.Event }} from */
export function openEventForm({ group: parent, edit, again }) {
  /** @type {Partial<wire.EventPlan>} */
  const model = edit ??
    again ?? {
      group: parent?.id,
      classroom: parent?.class,
      settings: { game: parent?.game },
      format: parent?.class ? "open" : parent && "roundRobin",
    };
  const [draft, { group }] = [draftOf(model, Boolean(edit)), model];
  const isAssignment = Boolean(group) && draft.classroom && draft.format === "open";
  /** @type {HTMLInputElement} */
  let name;
  /** @type {HTMLInputElement} */
  let about;

  /** @param {() => void} done */
  async function create(done) {
    if (lengthProblem(about.value, MAX_EVENT_ABOUT_LENGTH)) about.closest("details")?.setAttribute("open", "");
    if (
      !isSendable(name, MAX_EVENT_NAME_LENGTH) ||
      !isSendable(about, MAX_EVENT_ABOUT_LENGTH) ||
      !checkFields(name.closest("dialog"))
    )
      return;
    const { format, game, puzzle, onMine, timeLimitMs, classroom, startsAt } = draft;
    const { form } = formatOf(draft);
    const settings = { ...model.settings, game, puzzle, onMine, timeLimitMs };
    const plan = {
      name: name.value,
      about: about.value,
      format,
      settings,
      classroom,
      listed: draft.listed && !classroom,
      group,
      startsAt,
      weekly: draft.weekly && startsAt > 0,
      ...form?.plan(draft),
    };
    const post = asPlayer("POST");
    // A word may be rude in one language and ordinary in another. The writer's are the page's and the browser's.
    const headers = { ...post.headers, "Accept-Language": [language(), ...navigator.languages].join(",") };
    const request = { method: edit ? "PUT" : "POST", headers, body: JSON.stringify(plan) };
    const { id } = await fetchJSON(edit ? `api/events/${edit.id}` : "api/events", request).catch((error) => {
      throw error.reason === "blocked_words"
        ? { code: "not_allowed", reason: "blocked_word", detail: error.detail }
        : error;
    });
    // If this fails, the event's page has the button.
    if (form?.startsAtOnce && !startsAt && !edit) await fetchJSON(`api/events/${id}/start`, post).catch(() => {});
    if (edit) done();
    else go(`events/${id}`);
  }

  const text = { autocomplete: "off", dir: "auto", "data-draft": true };
  const offered = Object.keys(formats).filter((format) => formats[format].form);
  const form = () => [
    fields(
      field(
        t("event.name"),
        h("input", { ...text, value: model.name, required: true, pattern: ".*\\S.*", ref: (el) => (name = el) }),
      ),
      !isAssignment &&
        choice(
          t("event.format"),
          offered.map((format) => [format, tOr(`event.format.${format}`, format)]),
          draft.format,
          (format) => (draft.format = format),
        ),
      h("p", { class: "aside" }, tOr(`event.format.${draft.format}.why`, "")),
      formatOf(draft).form?.fields(draft),
      calendarFields(draft, Boolean(group)),
      gameChoice(draft.game, (game) => Object.assign(draft, { game, puzzle: optionsFor(game) })),
      games[draft.game].fields.get()?.optionFields({
        key: draft.game,
        options: draft.puzzle,
        change: (puzzle) => (draft.puzzle = puzzle),
        challenge: false,
      }),
      !group &&
        !edit && [
          toggle(t("event.classroom"), draft.classroom, (on) => (draft.classroom = on)),
          h("p", { class: "aside" }, t("event.classroom.why")),
        ],
      !draft.classroom && !group && toggle(t("event.listed"), draft.listed, (on) => (draft.listed = on)),
    ),
    folded(
      t("event.more"),
      fields(
        field(t("event.about"), h("input", { ...text, value: model.about, ref: (el) => (about = el) })),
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
  openDialog(t(edit ? "event.edit" : isAssignment ? "class.assign" : "event.new"), form, {
    dismissal: t("confirm.cancel"),
    accept: (done) => button(t(edit ? "event.save" : "event.create"), () => create(done), { kind: "primary" }),
  });
}
