// A browser takes the focus from an element that is moved, and scrolls it back to its start.

import { afterViews } from "./signal.js";

/** @type {Set<Element>} */
const scrolled = new Set();
let keeping = false;

addEventListener("scroll", ({ target }) => target instanceof Element && scrolled.add(target), true);

/** Call this before moving or removing a node. Both are put back once the views have been drawn. */
export function keepFocusAndScroll() {
  if (keeping) return;
  keeping = true;
  const focused = document.activeElement;
  const positions = [...scrolled].map((el) => ({ el, left: el.scrollLeft, top: el.scrollTop }));
  afterViews(() => {
    keeping = false;
    if (focused instanceof HTMLElement && focused !== document.body && document.activeElement === document.body) {
      focused.focus({ preventScroll: true });
    }
    for (const { el, left, top } of positions) {
      if (!el.isConnected) scrolled.delete(el);
      else if (el.scrollLeft === 0 && el.scrollTop === 0) el.scrollTo(left, top);
    }
  });
}
