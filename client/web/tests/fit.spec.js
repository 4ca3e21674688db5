import { expect, PHONE, test } from "./support/fixtures.js";
import { closeDialog, legs } from "./support/tour.js";
import { languages, wordsOf } from "./support/words.js";

// English comes last, since the tour goes on in it.
const codes = [...languages.filter((code) => code !== "en"), "en"];

/** Runs in the page, and lists what sticks out of the device, or has words that stick out of it. */
function overflowing(width) {
  const boxes = [...document.querySelectorAll(".card, .button, .choice label, .hud, .top, .toast, .figures > *")];
  const spilling = boxes.filter((el) => {
    if (!el.checkVisibility()) return false;
    const { left, right } = el.getBoundingClientRect();
    return left < -0.5 || right > width + 0.5 || el.scrollWidth > el.clientWidth + 1;
  });
  const page = document.documentElement.scrollWidth > width ? ["the page"] : [];
  return [...page, ...spilling.map((el) => `${el.localName}.${el.className}: ${el.textContent.slice(0, 40)}`)];
}

/** The big screen hides its switch, so this does not click. */
function switchTo(code) {
  const select = document.querySelector("header select");
  select.value = code;
  select.dispatchEvent(new Event("change"));
  return new Promise(function drawn(resolve) {
    requestAnimationFrame(() => (document.documentElement.lang !== code ? drawn(resolve) : resolve()));
  });
}

async function measure(name, page, show) {
  for (const code of codes) {
    await closeDialog(page);
    await page.evaluate(switchTo, code);
    await show(wordsOf(code));
    expect.soft(await page.evaluate(overflowing, page.viewportSize().width), `${name}, ${code}`).toEqual([]);
  }
}

for (const [name, leg] of Object.entries(legs)) {
  test(`the screens ${name} fit 360 px in every language`, ({ person }) => {
    test.slow();
    return leg(person, measure, PHONE);
  });
}
