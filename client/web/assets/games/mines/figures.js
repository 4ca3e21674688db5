// How a run's figures are written. The server works out all of them, including speed and efficiency.
import { numberText, percentText, t } from "../../text.js";

/** A chance as a percentage that never rounds a guess to a certainty. @param {number} chance */
export const chanceText = (chance) =>
  percentText(chance > 0 && chance < 1 ? Math.min(Math.max(Math.round(chance * 100), 1), 99) / 100 : chance);

/** @param {number} perSecond 3BV a second */
export const speedText = (perSecond) => numberText(perSecond, 2);

/** @type {RunFigures<wire.Figures>} */
export const runFigures = {
  measures: [
    { order: "speed", field: "perSecond", label: "trend.perSecond", text: speedText },
    { order: "efficiency", field: "efficiency", label: "trend.efficiency", text: percentText },
  ],
  filter: { parameter: "noFlags", label: "trend.noFlags" },
  // A board that one click solved has no meaningful speed or efficiency.
  summary: ({ clicks, perSecond, efficiency, noFlags }) =>
    clicks > 1
      ? [
          t("run.perSecond", { speed: speedText(perSecond) }),
          t("run.efficiency", { share: percentText(efficiency) }),
          noFlags && t("run.noFlags"),
        ]
      : [],
};
