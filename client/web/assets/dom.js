/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text, never markup. An attribute named
 * "onclick" or the like is a listener, and one named "--x" a custom property.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const el = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") el.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) el.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined) el.setAttribute(name, value === true ? "" : String(value));
  }
  el.append(...present(children.flat()));
  return el;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {Element} el
 * @param {string} text
 */
export function setText(el, text) {
  if (el.textContent !== text) el.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children if what they show has changed. The focus
 * returns to the control with the same data-key.
 *
 * @param {HTMLElement} el
 * @param {unknown} shows
 * @param {() => Child[]} build
 */
export function redraw(el, shows, build) {
  const key = JSON.stringify(shows);
  if (drawnFrom.get(el) === key) return;
  drawnFrom.set(el, key);
  const focused = el.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  el.replaceChildren(...present(build()));
  const again = focused && el.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * A place for one part at a time.
 *
 * @param {HTMLElement} el
 */
export function slot(el) {
  /** @type {Part | undefined} */
  let part;
  /** @type {string | undefined} */
  let shown;
  return {
    el,
    /**
     * Builds the part if the key is new, and updates it.
     *
     * @param {string} key
     * @param {() => Part | undefined} build
     */
    show(key, build) {
      if (key !== shown) {
        shown = key;
        part = build();
        el.replaceChildren(...present([part?.el]));
      }
      part?.update?.();
      part?.tick?.();
    },
    tick: () => part?.tick?.(),
  };
}

/**
 * The cell whose element an event came from, or -1.
 *
 * @param {Event} event
 */
export function cellOf(event) {
  const el = event.target instanceof Element && event.target.closest("[data-cell]");
  return el ? Number(el.getAttribute("data-cell")) : -1;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  el.append(...children);
  return el;
}
