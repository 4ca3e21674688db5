import { expect, test } from "./support/fixtures.js";
import { button, closeSheet, openSettings, sheet } from "./support/screens.js";

/** Judges by the colours that are drawn. */
const look = (page) =>
  page.locator("body").evaluate((body) => {
    const brightness = (colour) =>
      colour
        .match(/\d+/g)
        .slice(0, 3)
        .reduce((sum, part) => sum + Number(part), 0) / 765;
    const { backgroundColor, color } = getComputedStyle(body);
    const contrast = brightness(backgroundColor) - brightness(color);
    if (Math.abs(contrast) < 0.5) return "unreadable";
    return contrast > 0 ? "light" : "dark";
  });

for (const [system, other] of [
  ["light", "dark"],
  ["dark", "light"],
]) {
  test(`a ${system} system gets a ${system} page, until the settings say ${other}`, async ({ person }) => {
    const page = await person("Ada", { colorScheme: system });
    async function change(theme) {
      await openSettings(page);
      await sheet(page).getByRole("group", { name: "Theme" }).getByLabel(theme).check();
      await closeSheet(page);
    }
    await page.goto("");
    await button(page, "Play").waitFor();
    expect(await look(page)).toBe(system);
    await change(other);
    expect(await look(page)).toBe(other);
    await page.reload();
    await button(page, "Play").waitFor();
    expect(await look(page)).toBe(other);

    // Set back, it follows the system again.
    await change("Automatic");
    expect(await look(page)).toBe(system);
    await page.emulateMedia({ colorScheme: other });
    await expect.poll(() => look(page)).toBe(other);
  });
}
