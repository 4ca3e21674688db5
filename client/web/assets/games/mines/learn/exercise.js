// One position of a lesson, played with the game's own board and controls.

import "../../../style/round.css";
import { h, part } from "../../../draw/dom.js";
import { signal, watch } from "../../../draw/signal.js";
import { lazy } from "../../../lazy.js";
import { textOf } from "../../../text.js";
import { button } from "../../../ui/controls.js";
import { around } from "../faces.js";
import { chanceText } from "../figures.js";

const t = textOf("learn");

/** @typedef {(typeof import("../constants.js").LESSONS)[number]} Lesson */

const play = lazy(() => import("../play.js"));

/**
 * The solver's proof in words.
 *
 * @param {Lesson} name
 * @param {wire.MinesView} view
 * @param {wire.EngineHint} proof
 */
function why(name, { faces, width }, proof) {
  const touches = (/** @type {number} */ a, /** @type {number} */ b) =>
    Math.abs((a % width) - (b % width)) <= 1 && Math.abs(Math.floor(a / width) - Math.floor(b / width)) <= 1;
  const flagsBy = (/** @type {number} */ clue) =>
    [...faces].filter((face, cell) => face === "F" && touches(cell, clue));
  const [a = 0, b = 0] = proof.because.map(
    (clue) => Number(faces[clue]) - (name === "reduction" ? flagsBy(clue).length : 0),
  );
  return t(`learn.${name}.why`, { a, b, chance: chanceText(proof.guess?.chance ?? 0) });
}

/** One exercise. It scores only if the first answer is right. @type {Part<{ name: Lesson, exercise: wire.MinesExercise, score(): void, nextSteps: Child }>} */
export const exercise = part((props) => {
  const { name, exercise } = props();
  const { view, answers, probability } = exercise;
  const task = name === "count" ? "flag" : name === "guess" ? "guess" : "open";
  const faces = signal(view.faces);
  const outcome = signal(/** @type {"" | "right" | "shown"} */ (""));
  /** The proof of the player's own answer, or else of the solver's. */
  const proof = signal(exercise.proof);
  /** The last cell that was no answer. */
  const missed = signal(-1);
  /** @type {HTMLElement} */
  let actions;

  /** @param {number} cell @param {string} face */
  const show = (cell, face) => faces.set(faces.get().slice(0, cell) + face + faces.get().slice(cell + 1));

  /** @param {wire.EngineMove} move */
  function move({ action, cell, mark }) {
    if (action === "chord") return chord(cell);
    if (view.faces[cell] !== "#") return;
    // In the first lesson any click flags. In the others, flags are the player's own notes.
    if (action === "mark" && task !== "flag") return show(cell, mark === "flag" ? "F" : "#");
    const answer = answers.indexOf(cell);
    if (answer < 0) return missed.set(cell);
    if (missed.get() < 0) props().score();
    faces.set(view.faces);
    show(cell, exercise.faces[answer] ?? "#");
    const { guess } = exercise.proof;
    proof.set({
      ...exercise.proof,
      ...(guess ? { guess: { ...guess, cell } } : { cell }),
      because: exercise.because[answer] ?? [],
    });
    outcome.set("right");
  }

  /** A chord opens all around a number that has its flags, so it is right only if each of those cells is. @param {number} cell */
  function chord(cell) {
    const near = around(view, cell);
    const closed = near.filter((other) => faces.get()[other] === "#");
    const flags = near.filter((other) => faces.get()[other] === "F");
    if (task === "flag" || closed.length === 0 || flags.length !== Number(view.faces[cell])) return;
    const unsafe = closed.find((other) => probability[other] > 0 && !answers.includes(other));
    move({ action: "reveal", cell: unsafe ?? closed.find((other) => answers.includes(other)) ?? closed[0] });
    if (outcome.get()) for (const other of closed) show(other, exercise.faces[answers.indexOf(other)] ?? "#");
  }

  function giveUp() {
    faces.set(view.faces);
    outcome.set("shown");
  }

  function told() {
    if (outcome.get())
      return [
        outcome.get() === "right" && h("strong", {}, `${t(missed.get() < 0 ? "learn.right" : "learn.rightLate")} `),
        why(name, view, proof.get()),
      ];
    if (missed.get() < 0) return h("strong", {}, t(`learn.task.${task}`));
    return t("learn.wrong", { chance: chanceText(probability[missed.get()]) });
  }

  watch(outcome.get, (over) => over && /** @type {HTMLElement} */ (actions.firstElementChild).focus());

  return () => {
    const over = Boolean(outcome.get());
    const flagged =
      task === "flag" && over
        ? [...faces.get()].map((face, cell) => (cell === proof.get().cell ? "F" : face)).join("")
        : faces.get();
    const hint = task === "guess" ? { ...proof.get(), because: [] } : proof.get();
    return h(
      "div",
      { class: "exercise" },
      h("p", { class: "told", role: "status" }, told()),
      play.get()?.board({
        view: { ...view, faces: flagged },
        pending: [],
        mine: !over,
        live: !over,
        frozenUntil: 0,
        lit: over ? { hint, chances: task === "guess" ? probability : undefined } : undefined,
        controls: { move },
      }),
      (name === "total" || name === "guess") &&
        h("p", { class: "left" }, t("learn.left", { left: view.mines - view.faces.split("F").length + 1 })),
      h(
        "div",
        { class: "actions", ref: (el) => (actions = el) },
        over ? props().nextSteps : button(t("learn.show"), giveUp),
      ),
    );
  };
});
