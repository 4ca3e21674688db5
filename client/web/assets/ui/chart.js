import { h, svg } from "../dom.js";

/**
 * @typedef {object} Series
 * @property {[x: number, y: number][]} points each from 0 to 1
 * @property {number} [seat] gives the colour
 * @property {boolean} [dots]
 * @property {string} [name]
 */

const SIZE = 1000;

/**
 * A line chart that fills its width. Labels are HTML, so that they keep their size.
 *
 * @param {string} title
 * @param {Series[]} series
 * @param {{ top: string, bottom: string, left: string, right: string }} labels the ends of the axes
 */
export function chart(title, series, labels) {
  const lines = series.flatMap(({ points, seat, dots, name = "" }) => {
    const spots = points.map(([x, y]) => `${(x * SIZE).toFixed(1)} ${((1 - y) * SIZE).toFixed(1)}`);
    const paths = [svg("path", { d: `M${spots.join("L")}` }, svg("title", {}, name))];
    if (dots) paths.push(svg("path", { class: "dots", d: spots.map((spot) => `M${spot}h0`).join("") }));
    for (const path of paths) {
      path.classList.toggle("seated", seat !== undefined);
      path.style.setProperty("--seat", String(seat));
    }
    return paths;
  });
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", role: "img", "aria-label": title },
    ...lines,
  );
  return h(
    "figure",
    { class: "chart", dir: "ltr" },
    h("div", { class: "y" }, h("span", {}, labels.top), h("span", {}, labels.bottom)),
    h("div", { class: "plot" }, plot),
    h("div", { class: "x" }, h("span", {}, labels.left), h("span", {}, labels.right)),
  );
}
