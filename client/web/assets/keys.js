// Reading keys the same way on every layout and in every browser.

/**
 * The key of a shortcut, in lower case, or "" if a modifier is held. A layout with
 * no Latin letters goes by the key's place, which is where its keycap has the Latin one.
 *
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key = "", code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return "";
  const foreign = /^Key[A-Z]$/.test(code) && (/[^ -\u024f]/.test(key) || key === "Process");
  return (foreign ? code.slice(3) : key).toLowerCase();
}

/**
 * Whether this is an Enter that submits, and not one that confirms an input method's
 * candidate. Safari ends the composition first, so there only the code 229 tells.
 *
 * @param {KeyboardEvent} event
 */
export const isSubmit = ({ key, isComposing, keyCode }) => key === "Enter" && !isComposing && keyCode !== 229;

/** Whether keys that reach this element are text. @param {EventTarget | null} target @returns {target is HTMLInputElement} */
export const takesText = (target) =>
  target instanceof HTMLInputElement && !["radio", "checkbox", "range"].includes(target.type);

/**
 * A listener for presses, by which a click on these controls leaves the focus where it is, and so the keys go on working.
 *
 * @param {string} controls a selector
 */
export const keepingFocusFrom = (controls) => (/** @type {Event} */ event) => {
  if (event.target instanceof Element && event.target.closest(controls)) event.preventDefault();
};
