import { h } from "../draw/dom.js";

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
  down: "M6 9l6 6 6-6",
  tick: "M4 13l5 5L20 7",
  pen: "M4 20l1-5L16 4l4 4L9 19z",
  people: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zm-7 9c1-7 13-7 14 0M16 4c4 1 4 6 0 7m3 4c2 1 3 3 3 5",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm10 3a3 3 0 1 0 0-6 3 3 0 0 0 0 6z",
  grid: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  steps: "M4 20h5v-5h6V9h5V4",
  play: "M7 4v16l13-8z",
  back: "M6 5v14M18 5l-8 7 8 7",
  forward: "M18 5v14M6 5l8 7-8 7",
  pause: "M8 5v14M16 5v14",
  day: "M4 6h16v14H4zm0 5h16M8 3v4m8-4v4",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zm-8 8c1-6 15-6 16 0",
  help: "M9 9a3 3 0 1 1 5 2.2c-1.2.9-2 1.4-2 3M12 18v.1",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  share: "M12 15V3M8 7l4-4 4 4M5 11v10h14V11",
  send: "M12 20V4M5 11l7-7 7 7",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 9a2 2 0 1 0 0-4 2 2 0 0 0 0 4zM9 19a2 2 0 1 0 0-4 2 2 0 0 0 0 4z",
  bolt: "M13 3 5 14h6l-1 7 8-11h-6z",
  bot: "M5 9h14v10H5zm7 0V4M9 14h.1M15 14h.1",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  target: "M12 18a6 6 0 1 0 0-12 6 6 0 0 0 0 12zm0-16v6m0 8v6M2 12h6m8 0h6",
  globe: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z",
  stop: "M6 6l12 12M18 6 6 18",
};

/** @param {keyof typeof outlines} name */
export const icon = (name) =>
  h("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, h("path", { d: outlines[name] }));
