import { h } from "../../draw/dom.js";
import { textOf } from "../../text.js";
import { icon } from "../../ui/icon.js";
import { facesOf } from "./predict.js";
import { fullReview, reviewFigures } from "./review.js";

export { minesBoard as board } from "./board.js";
export { minesThumbnail as thumbnail } from "./thumbnail.js";

const t = textOf("mines");

/** @param {Picture<wire.MinesView, wire.MinesSolution>} picture */
export function gauge(picture) {
  const left =
    picture.view.mines - facesOf(picture).filter((face) => face === "F" || face === "*" || face === "x").length;
  return h(
    "span",
    { class: "gauge", title: t("mines.left") },
    icon("flag"),
    h("span", { "data-gauge": "mines", dir: "ltr" }, String(left)),
  );
}

/** @param {wire.MinesView} view */
export const ratio = ({ width, height }) => width / height;

export const explainMine = () => t("mines.hit");

/**
 * @param {wire.MinesReview} review
 * @param {ReviewPlace} place
 */
export const figures = (review, place) => [reviewFigures(review), fullReview.get()?.moreReview(review, place)];

/** @type {typeof import("./moments.js").momentAt} */
export const momentAt = (review, at, cell) => fullReview.get()?.momentAt(review, at, cell);

/** @param {wire.MinesReview} review */
export const lapses = ({ guesses, pauses }) =>
  [...guesses, ...pauses].map(({ at, ms, chance }) => ({ at, ms, guessed: Boolean(chance) }));
