// Outlines on a 24-unit grid, drawn in the colour of the text.
const outlines = {
  flag: "M6 21V4m0 1h12l-3 4 3 4H6",
  bulb: "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  clock: "M12 21a8 8 0 1 0 0-16 8 8 0 0 0 0 16zm0-12v4l2 2M10 2h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  again: "M20 12a8 8 0 1 1-2.5-5.8L20 9m0-5v5h-5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  exit: "M10 4H4v16h6m5-13 5 5-5 5m5-5H9",
  theme: "M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10z",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm10 3a3 3 0 1 0 0-6 3 3 0 0 0 0 6z",
  grid: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  steps: "M4 20h5v-5h6V9h5V4",
  stop: "M6 6l12 12M18 6 6 18",
};

/** @param {keyof typeof outlines} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outlines[name]);
  svg.append(path);
  return svg;
}
