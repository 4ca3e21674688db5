/**
 * Adds a module's style sheet to the page. The bundler turns the import of a
 * .css file into a call of this. The page's policy forbids a style element, so
 * the rules join the sheet that is linked, inside one rule that always applies.
 *
 * @param {string} css
 */
export function addStyle(css) {
  const { sheet } = /** @type {HTMLLinkElement} */ (document.getElementById("styles"));
  sheet?.insertRule(`@media all{${css}}`, sheet.cssRules.length);
}
