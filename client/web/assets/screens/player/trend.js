// How a player's wins have gone: a chart, and the spread of one figure.

import { h, part } from "../../draw/dom.js";
import { observable } from "../../draw/signal.js";
import { categoryName, games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { dateText, numberText, textOf, timeText } from "../../text.js";
import { chart } from "../../ui/chart.js";
import { choice, toggle } from "../../ui/controls.js";
import { chip } from "../../ui/dialog.js";
import { figures } from "../../ui/figures.js";
import { card } from "../../ui/layout.js";
import { menu } from "../../ui/menu.js";
import { errorLine } from "../../ui/pages.js";

const t = textOf("records");

/** The one measure that every game has. @type {Measure} */
const TIME = { order: "time", field: "timeMs", label: "trend.timeMs", text: timeText };

/**
 * Each value's mean with its neighbours: a tenth of them all on either side, and at least one.
 *
 * @param {number[]} values
 */
function smoothed(values) {
  const reach = Math.max(Math.round(values.length / 10), 1);
  return values.map((_, i) => {
    const near = values.slice(Math.max(i - reach, 0), i + reach + 1);
    return near.reduce((sum, value) => sum + value) / near.length;
  });
}

/**
 * @param {wire.Trend} trend
 * @param {Measure} measure
 */
function picture({ wins, points, spreads }, { field, label, text }) {
  const spread = spreads[field];
  if (!spread) return h("p", { class: "aside" }, t("trend.none"));
  const shown = points.filter(({ values }) => field in values);
  const values = shown.map(({ values }) => values[field] ?? 0);
  const inOrder = (/** @type {number[]} */ list) => list.map((y, x) => /** @type {[number, number]} */ ([x, y]));
  const [best, , median, , worst] = field === TIME.field ? spread : [...spread].reverse();
  return [
    chart(t(label), [{ points: inOrder(values), dots: true }, { points: inOrder(smoothed(values)) }], {
      x: (i) => dateText(shown[i].at),
      y: text,
    }),
    h("p", { class: "aside" }, t(wins > points.length ? "trend.key.means" : "trend.key")),
    figures([
      [t("trend.best"), text(best)],
      [t("trend.median"), text(median)],
      [t("trend.worst"), text(worst)],
      [t("trend.wins"), numberText(wins, 0)],
      [t("trend.middle"), `${text(spread[1])} – ${text(spread[3])}`],
    ]),
  ];
}

const pathOf = (/** @type {{ game: string, category: string }} */ { game, category }) => `${game}/${category}`;

/** It opens on the category that was played last. @type {Part<{ path: string, profile: wire.Profile }>} */
export const trendCard = part((props) => {
  const { path, profile } = props();
  const timed = profile.stats.filter(({ timed }) => timed > 0);
  const latest = profile.recent.map(pathOf).find((played) => timed.map(pathOf).includes(played));
  const view = observable({
    category: latest ?? pathOf(timed[0]),
    field: TIME.field,
    last: 100,
    filtered: false,
  });
  const runFigures = () => games[view.category.split("/")[0]]?.runFigures;
  /** @type {Resource<wire.Trend>} */
  const trend = resource(() => {
    const [filter, query] = [runFigures()?.filter, new URLSearchParams()];
    if (filter) query.set(filter.parameter, String(view.filtered));
    if (view.last) query.set("last", String(view.last));
    return `${path}/trend/${view.category}?${query}`;
  });

  const measures = () => [TIME, ...(runFigures()?.measures ?? [])];
  const measure = () => measures().find(({ field }) => field === view.field) ?? TIME;
  const lastText = (/** @type {number} */ last) => (last ? t("trend.last", { last }) : t("trend.all"));
  /** @type {() => [string, string][]} */
  const categories = () => timed.map((stats) => [pathOf(stats), categoryName(stats)]);

  function filters() {
    const filter = runFigures()?.filter;
    return [
      menu(t("records.category"), categories(), view.category, (category) => (view.category = category)),
      measures().length > 1 &&
        choice(
          t("trend.figure"),
          measures().map(({ field, label }) => [field, t(label)]),
          measure().field,
          (field) => (view.field = field),
        ),
      choice(
        t("trend.wins"),
        [10, 100, 0].map((last) => [last, lastText(last)]),
        view.last,
        (last) => (view.last = last),
      ),
      filter && toggle(t(filter.label), view.filtered, (on) => (view.filtered = on)),
    ];
  }

  return () => {
    const filter = view.filtered && runFigures()?.filter;
    const chosen = [
      new Map(categories()).get(view.category),
      t(measure().label),
      lastText(view.last),
      filter && t(filter.label),
    ];
    return card(
      { title: t("trend.title"), kind: "trend" },
      chip(t("records.filter"), chosen.filter(Boolean).join(" · "), filters),
      trend.error ? errorLine(trend.error) : trend.value && picture(trend.value, measure()),
    );
  };
});
