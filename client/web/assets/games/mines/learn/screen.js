// One of Minesweeper's lessons.

import "./learn.css";
import { linkTo } from "../../../address.js";
import { h, part } from "../../../draw/dom.js";
import { signal } from "../../../draw/signal.js";
import { resource } from "../../../resource.js";
import { createRoom } from "../../../room-actions.js";
import { textOf, tOr } from "../../../text.js";
import { button } from "../../../ui/controls.js";
import { card, page } from "../../../ui/layout.js";
import { LESSONS } from "../constants.js";
import { exercise } from "./exercise.js";
import { learnCard, savedDone } from "./path.js";

const t = textOf("learn");

/** @typedef {(typeof LESSONS)[number]} Lesson */

/** The grade of board on which a lesson's pattern comes up. @type {Partial<Record<Lesson, string>>} */
const GRADE_FOR = {
  count: "easy",
  clear: "easy",
  "1-1": "medium",
  "1-2": "medium",
  "1-2-1": "medium",
  reduction: "medium",
  chain: "hard",
  total: "hard",
};

/** How many right answers finish a lesson. */
const NEEDED = 3;

const doneBadge = () => h("span", { class: "badge ready" }, t("learn.done"));

/** @type {Part<{ name: Lesson }>} */
const lesson = part((props) => {
  const { name } = props();
  const next = LESSONS[LESSONS.indexOf(name) + 1];
  const [asked, right] = [signal(0), signal(0)];
  /** @type {Resource<wire.MinesExercise>} */
  const fetched = resource(() => `api/lessons/mines/${name}#${asked.get()}`);

  function score() {
    right.set(right.get() + 1);
    if (right.get() === NEEDED) savedDone.set([...new Set([...savedDone.get(), name])]);
  }

  const play = () => createRoom({ game: "mines", puzzle: { level: "beginner", grade: GRADE_FOR[name] } }, true);

  /** The buttons under a finished exercise. The first gets the focus. */
  function nextSteps() {
    const finished = right.get() >= NEEDED;
    return [
      finished && next && h("a", { class: "button primary", ...linkTo(`learn/${next}`) }, t("learn.next")),
      button(t("learn.another"), () => asked.set(asked.get() + 1), { kind: finished ? "" : "primary" }),
      finished && button(t("learn.play"), play),
    ];
  }

  return () =>
    page(
      "narrow",
      card(
        { kind: "learn" },
        h(
          "div",
          { class: "learn-title" },
          h("h1", {}, t(`learn.${name}`)),
          right.get() < NEEDED
            ? h("span", { class: "badge" }, t("learn.score", { right: right.get(), needed: NEEDED }))
            : doneBadge(),
        ),
        h("p", {}, t(`learn.${name}.idea`)),
        fetched.error
          ? h(
              "p",
              { class: "problem", role: "alert" },
              `${tOr(`error.${fetched.error.code}`, t("error.internal"))} `,
              button(t("learn.retry"), fetched.retry, { kind: "link" }),
            )
          : fetched.value &&
              exercise({ key: fetched.path, name, exercise: fetched.value, score, nextSteps: nextSteps() }),
        h("p", { class: "links" }, h("a", linkTo("learn"), t("learn.all"))),
      ),
    );
});

/** @type {Part<Route>} */
export const screen = part((props) => () => {
  const name = LESSONS.find((known) => known === props().id.toLowerCase());
  return name ? lesson({ name }) : page("narrow", learnCard({}));
});
