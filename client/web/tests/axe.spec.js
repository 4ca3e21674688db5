import axe from "axe-core";
import { DESKTOP, expect, test } from "./support/fixtures.js";
import { closeDialog, legs } from "./support/tour.js";

async function violations(options) {
  const { violations } = await window.axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}

async function audit(name, page, show) {
  // The page's policy forbids a script element.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // A theme changes colours and nothing else, so the second is held to the rules about colour.
  for (const [colorScheme, options] of [
    ["light", { preload: false }],
    ["dark", { preload: false, runOnly: ["cat.color"], rules: { "color-contrast-enhanced": { enabled: false } } }],
  ]) {
    await closeDialog(page);
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction((theme) => document.documentElement.dataset.theme === theme, colorScheme);
    await page.evaluate(() => new Promise(requestAnimationFrame)); // a new theme rebuilds the screen
    await show();
    expect.soft(await page.evaluate(violations, options), `${name}, ${colorScheme}`).toEqual([]);
  }
}

for (const [name, leg] of Object.entries(legs)) {
  test(`axe finds nothing on the screens ${name}, in either theme`, ({ person }) => {
    test.slow();
    return leg(person, audit, DESKTOP);
  });
}
