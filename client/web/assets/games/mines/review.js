import { h } from "../../draw/dom.js";
import { lazy } from "../../lazy.js";
import { percentText, textOf } from "../../text.js";
import { figures } from "../../ui/figures.js";
import { speedText } from "./figures.js";

const t = textOf("mines");

/** The rest of a review, beyond its first figures. It is a chunk of its own, to keep a first visit small. */
export const fullReview = lazy(() => import("./moments.js"));

/** @param {wire.MinesReview} review */
export function reviewFigures({ threeBV, cleared, perSecond, clicks, efficiency }) {
  const list = figures([
    [t("review.threeBV"), cleared === threeBV ? String(threeBV) : `${cleared}/${threeBV}`],
    [t("review.perSecond"), speedText(perSecond)],
    [t("review.clicks"), String(clicks)],
    [t("review.efficiency"), percentText(efficiency)],
  ]);
  return h("div", { class: "review", title: t("review.threeBV.why") }, list);
}
