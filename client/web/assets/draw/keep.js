// A browser takes the focus from an element that is moved, and scrolls it back to its start.

import { afterViews } from "./signal.js";

/** @type {Set<Element>} */
const scrolled = new Set();
/** What is to be put back, from the first move until the views have been drawn. @type {Map<Element, [left: number, top: number]> | undefined} */
let positions;

addEventListener("scroll", ({ target }) => target instanceof Element && scrolled.add(target), true);

/** Call this before moving or removing a node. Both are put back once the views have been drawn. @param {Node} node */
export function keepFocusAndScroll(node) {
  positions ??= begin();
  // Reading a position lays the page out, so only those are read that the node takes with it.
  for (const el of scrolled) {
    if (node.contains(el) && !positions.has(el)) positions.set(el, [el.scrollLeft, el.scrollTop]);
  }
}

function begin() {
  const focused = document.activeElement;
  afterViews(() => {
    if (focused instanceof HTMLElement && focused !== document.body && document.activeElement === document.body) {
      focused.focus({ preventScroll: true });
    }
    for (const el of scrolled) if (!el.isConnected) scrolled.delete(el);
    for (const [el, position] of positions ?? []) {
      if (el.isConnected && el.scrollLeft === 0 && el.scrollTop === 0) el.scrollTo(...position);
    }
    positions = undefined;
  });
  return new Map();
}
