// The lessons as a path, with how far the player has come.

import "./learn.css";
import { linkTo } from "../../../address.js";
import { savedValue } from "../../../browser-storage.js";
import { h, part } from "../../../draw/dom.js";
import { numberText, textOf } from "../../../text.js";
import { icon } from "../../../ui/icon.js";
import { card, titleBar } from "../../../ui/layout.js";
import { LESSONS } from "../constants.js";

const t = textOf("learn");

export const savedDone = savedValue("lessons", /** @type {string[]} */ ([]));

export const learnCard = part(() => () => {
  const done = LESSONS.filter((name) => savedDone.get().includes(name));
  const next = LESSONS.find((name) => !done.includes(name));
  const steps = LESSONS.map((name, i) =>
    h(
      "li",
      { class: done.includes(name) && "done" },
      h(
        "a",
        { ...linkTo(`learn/${name}`), "aria-current": name === next && "step" },
        h("b", { "aria-hidden": "true" }, done.includes(name) ? icon("tick") : numberText(i + 1, 0)),
        t(`learn.${name}`),
      ),
      done.includes(name) && h("span", { class: "unseen" }, t("learn.done")),
      name === next && h("span", { class: "badge" }, t("learn.upNext")),
    ),
  );
  return card(
    {},
    titleBar(
      h("h2", {}, t("learn.title")),
      h("span", { class: "badge" }, t("learn.progress", { done: done.length, all: LESSONS.length })),
    ),
    h("p", { class: "aside" }, t("learn.lead")),
    h("ol", { class: "lessons" }, steps),
  );
});
