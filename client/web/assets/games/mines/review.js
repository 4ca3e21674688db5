import { h } from "../../draw/dom.js";
import { lazy } from "../../lazy.js";
import { numberText, percentText, textOf } from "../../text.js";
import { figures } from "../../ui/figures.js";

const t = textOf("mines");

/** All of a review but its first figures. A first game does not wait for it. */
export const fullReview = lazy(() => import("./moments.js"));

/** A chance as a percentage that never rounds a guess to a certainty. @param {number} chance */
export const chanceText = (chance) =>
  percentText(chance > 0 && chance < 1 ? Math.min(Math.max(Math.round(chance * 100), 1), 99) / 100 : chance);

/** @param {wire.MinesReview} review */
export function reviewFigures({ threeBV, cleared, perSecond, clicks, efficiency }) {
  const list = figures([
    [t("review.threeBV"), cleared === threeBV ? String(threeBV) : `${cleared}/${threeBV}`],
    [t("review.perSecond"), numberText(perSecond, 2)],
    [t("review.clicks"), String(clicks)],
    [t("review.efficiency"), percentText(efficiency)],
  ]);
  return h("div", { class: "review", title: t("review.threeBV.why") }, list);
}
