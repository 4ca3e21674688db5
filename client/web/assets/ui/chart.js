import "../style/chart.css";
import { h } from "../draw/dom.js";
import { direction } from "../text.js";

/**
 * @typedef {object} Series
 * @property {[x: number, y: number][]} points
 * @property {number} [seat] gives the colour
 * @property {boolean} [dots] in place of a line
 * @property {string} [name]
 */

const SIZE = 1000;

/**
 * The least and the greatest of some values, and where a value lies between them, from 0 to 1.
 *
 * @param {number[]} values
 */
function scale(values) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return {
    least,
    most,
    share: (/** @type {number} */ value) => (most > least ? (value - least) / (most - least) : 0.5),
  };
}

/**
 * A line chart whose axes span its data. Labels are HTML, so that they keep their size.
 *
 * @param {string} title
 * @param {Series[]} series with at least one point among them
 * @param {{ x(value: number): string, y(value: number): string }} labels
 */
export function chart(title, series, labels) {
  const all = series.flatMap(({ points }) => points);
  const [x, y] = [scale(all.map(([x]) => x)), scale(all.map(([, y]) => y))];
  const lines = series.map(({ points, seat, dots, name = "" }) => {
    const spots = points.map(([a, b]) => `${(x.share(a) * SIZE).toFixed(1)} ${((1 - y.share(b)) * SIZE).toFixed(1)}`);
    return [
      !dots &&
        h(
          "path",
          { class: seat !== undefined && "seated", "--seat": seat, d: `M${spots.join("L")}` },
          h("title", {}, name),
        ),
      dots && h("path", { class: "dots", d: spots.map((spot) => `M${spot}h0`).join("") }),
    ];
  });
  /**
   * Time runs to the right in every language, but each label reads in its own direction.
   *
   * @param {"x" | "y"} axis
   * @param {number[]} ends
   */
  const labelled = (axis, ends) =>
    h(
      "div",
      { class: axis },
      [...new Set(ends)].map((value) => h("span", { dir: direction() }, labels[axis](value))),
    );
  const plot = { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", role: "img", "aria-label": title };
  return h(
    "figure",
    { class: "chart", dir: "ltr" },
    labelled("y", [y.most, y.least]),
    h("div", { class: "plot" }, h("svg", plot, lines)),
    labelled("x", [x.least, x.most]),
  );
}
