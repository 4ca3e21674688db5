import { MAX_HEAT_SIZE } from "../../../constants.js";
import { h } from "../../../draw/dom.js";
import { textOf } from "../../../text.js";
import { numbers } from "../../../ui/controls.js";
import { numberMenu } from "../fields.js";
import { figure } from "../labels.js";
import { pairingBox, pairingList, racesCard } from "../pairings.js";
import { heatStyle, outlook, roundState, timeFields } from "./rounds.js";

const t = textOf("events");

/** More heats than this, one under another, do not fit a big screen. */
const TALLEST_BRACKET = 4;

/** @type {events.Format["roundName"]} */
const roundName = ({ rounds }, round) => (round === rounds ? t("event.final") : t("event.round", { round }));

/** @param {wire.Event} event @returns {events.HeatStyle} */
const styleFor = (event) => ({
  ...heatStyle((round) => roundName(event, round)),
  isAhead: ({ through, rank }, { round }) => Boolean(through) || (rank === 1 && round === event.rounds),
});

/** @param {wire.Event} event @param {events.Live} live */
function bracket(event, live) {
  const box = pairingBox(event, live, styleFor(event));
  const columns = Array.from({ length: event.rounds ?? 0 }, (_, i) => {
    const heats = new Map(event.pairings.filter(({ round }) => round === i + 1).map((heat) => [heat.slot, heat]));
    const slots = Array.from({ length: 2 ** ((event.rounds ?? 0) - i - 1) }, (_, slot) => {
      const heat = heats.get(slot);
      return heat ? box(heat) : h("li", { class: "pairing empty", "aria-hidden": "true" });
    });
    // A bracket that is wider than the screen opens on the round that is being played.
    const ref = (/** @type {HTMLElement} */ el) =>
      requestAnimationFrame(() =>
        el.parentElement?.scrollBy(el.getBoundingClientRect().left - el.parentElement.getBoundingClientRect().left, 0),
      );
    return h(
      "div",
      { key: i + 1 === event.round ? `now ${i}` : i, ref: i + 1 === event.round ? ref : undefined },
      h("h3", { class: "minor" }, roundName(event, i + 1)),
      h("ol", {}, slots),
    );
  });
  return h("div", { class: "bracket", tabindex: 0, role: "group", "aria-label": t("event.bracket") }, columns);
}

/** @type {events.Format} */
export const knockout = {
  roundName,
  stateText: (event) => roundState(event, roundName(event, event.round)),
  columns: () => [[t("event.seed"), (line) => figure(line.seed)]],
  rankedOnlyAtTheEnd: true,
  outlook,
  isOut: ({ own, may = [] }) => !own && !may.includes("withdraw"),

  races(event, live, large) {
    if (!large || 2 ** ((event.rounds ?? 1) - 1) <= TALLEST_BRACKET)
      return racesCard(t("event.bracket"), bracket(event, live));
    const latest = event.pairings.filter(({ round }) => round === event.round);
    return racesCard(roundName(event, event.round), pairingList(event, live, styleFor(event), latest));
  },

  form: {
    fields: (draft) => numberMenu(t("event.heatSize"), draft, "heatSize", numbers(2, MAX_HEAT_SIZE)),
    moreFields: timeFields,
    plan: ({ heatSize, breakMs, waitMs }) => ({ heatSize, breakMs, waitMs }),
  },
};
