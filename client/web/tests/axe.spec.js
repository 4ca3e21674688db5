import axe from "axe-core";
import { DESKTOP, expect, test } from "./support/fixtures.js";
import { button, connection } from "./support/screens.js";
import { closeDialog, legs } from "./support/tour.js";

async function violations() {
  const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}

async function audit(name, page, show) {
  // The page's policy forbids a script element.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await closeDialog(page);
    await page.emulateMedia({ colorScheme });
    await page.waitForFunction((theme) => document.documentElement.dataset.theme === theme, colorScheme);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await show();
    expect.soft(await page.evaluate(violations), `${name}, ${colorScheme}`).toEqual([]);
  }
}

for (const [name, leg] of Object.entries(legs)) {
  test(`axe finds nothing on the screens ${name}, in either theme`, { tag: "@slow" }, ({ person }) => {
    test.slow();
    return leg(person, audit, DESKTOP);
  });
}

test("axe finds nothing in a quick race or under the connection's banner", async ({ person, ownServer }) => {
  const page = await person("Ada");
  await page.goto(ownServer.url);
  await button(page, "Quick race").click();
  await audit("quick race", page, () => page.locator(".arena, .plan").first().waitFor());
  await page.context().setOffline(true);
  await audit("offline", page, () => expect(connection(page)).toHaveAttribute("data-state", "offline"));
});
