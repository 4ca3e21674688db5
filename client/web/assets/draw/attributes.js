import { currentScope, within } from "./signal.js";

/** Each element's latest attributes, in which its listeners find their handlers. @type {WeakMap<Element, Attributes>} */
const latest = new WeakMap();

/**
 * Changes only what differs from the last description, so what the user or other code has set stays.
 *
 * @param {HTMLElement | SVGElement} el
 * @param {Attributes} old
 * @param {Attributes} now
 */
export function setAttributes(el, old, now) {
  const isNew = !latest.has(el);
  latest.set(el, now);
  for (const name of changedNames(old, now)) {
    const value = now[name];
    if (name === "key" || name === "ref") continue;
    if (name.startsWith("on")) listenOnce(el, name);
    else if (name.startsWith("--")) el.style.setProperty(name, String(value ?? ""));
    else if (name === "checked" || name === "selected") Object.assign(el, { [name]: Boolean(value) });
    else if (name === "value" && el instanceof HTMLInputElement) setValue(el, String(value ?? ""), isNew);
    else if (value === false || value === undefined) el.removeAttribute(name);
    else el.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {Record<string, unknown>} old
 * @param {Record<string, unknown>} now
 */
export function changedNames(old, now) {
  const names = [];
  for (const name in old) if (old[name] !== undefined && !(name in now)) names.push(name);
  for (const name in now) if (now[name] !== old[name]) names.push(name);
  return names;
}

/** @type {WeakMap<Element, Set<string>>} */
const listening = new WeakMap();

/**
 * @param {Element} el
 * @param {string} name
 */
function listenOnce(el, name) {
  const names = listening.get(el) ?? new Set();
  if (names.has(name)) return;
  listening.set(el, names.add(name));
  const scope = currentScope();
  el.addEventListener(name.slice(2), (event) => {
    const handler = latest.get(el)?.[name];
    if (typeof handler === "function") within(scope, () => handler(event));
  });
}

/**
 * Leaves alone a field that is being typed in.
 *
 * @param {HTMLInputElement} input
 * @param {string} value
 * @param {boolean} isNew
 */
function setValue(input, value, isNew) {
  if (isNew || input !== document.activeElement || input.readOnly || input.type === "range") input.value = value;
}
