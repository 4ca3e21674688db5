import { expect, PHONE, test } from "./support/fixtures.js";
import { mazeOfSize } from "./support/puzzles.js";
import { button, expectToFit, switchLanguage } from "./support/screens.js";
import { closeDialog, legs } from "./support/tour.js";
import { languages, wordsOf } from "./support/words.js";

// English comes last, since the tour goes on in it.
const codes = [...languages.filter((code) => code !== "en"), "en"];

/** Runs in the page, and lists what sticks out of the device, or has words that stick out of it. */
function overflowing(width) {
  const boxes = [
    ...document.querySelectorAll(
      ".card, dialog, .chip, .tabs a, .button, .choice label, .hud, .top, .toast, .figures > *",
    ),
  ];
  const spilling = boxes.filter((el) => {
    if (!el.checkVisibility()) return false;
    const { left, right } = el.getBoundingClientRect();
    return left < -0.5 || right > width + 0.5 || el.scrollWidth > el.clientWidth + 1;
  });
  const page = document.documentElement.scrollWidth > width ? ["the page"] : [];
  return [...page, ...spilling.map((el) => `${el.localName}.${el.className}: ${el.textContent.slice(0, 40)}`)];
}

async function measure(name, page, show) {
  await show(wordsOf(await page.evaluate(() => document.documentElement.lang))); // a screen that is still coming would close the settings
  for (const code of codes) {
    await closeDialog(page);
    await switchLanguage(page, code);
    await show(wordsOf(code));
    expect.soft(await page.evaluate(overflowing, page.viewportSize().width), `${name}, ${code}`).toEqual([]);
  }
}

for (const [name, leg] of Object.entries(legs)) {
  test(`the screens ${name} fit 360 px in every language`, { tag: "@slow" }, ({ person }) => {
    test.slow();
    return leg(person, measure, PHONE);
  });
}

/** Runs in the page, and lists the names whose type is under 10 px, and the words that are on two lines. */
function illegible(names, mayBreak) {
  return names.flatMap((name) => {
    const size = Number.parseFloat(getComputedStyle(name).fontSize);
    const broken = [...name.textContent.matchAll(/[^\s-]+/g)].filter(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(name.firstChild, index);
      range.setEnd(name.firstChild, index + word.length);
      const tops = [...range.getClientRects()].map(({ top }) => top);
      return !mayBreak && Math.max(...tops) - Math.min(...tops) > size / 2;
    });
    return [
      ...(size < 10 ? [`${name.textContent} at ${size} px`] : []),
      ...broken.map(([word]) => `${word} is broken`),
    ];
  });
}

for (const size of [5, 7]) {
  test(`at 360 px a ${size}×${size} maze's names are legible and unbroken in every language`, async ({ person }) => {
    const page = await person("Ada", PHONE);
    const names = page.locator("[data-cell] .place > span").filter({ hasText: /\S/ });
    await page.goto(`c/${mazeOfSize(size).challenge}`);
    await page.getByLabel("Show names").check();
    await button(page, "Play now").tap();
    await expect(names).toHaveCount(size * size);
    for (const code of codes) {
      await switchLanguage(page, code);
      // Japanese has no spaces, and a line may end at any character.
      expect.soft(await names.evaluateAll(illegible, code === "ja"), code).toEqual([]);
      await expectToFit(page);
    }
  });
}
