import { expect, PHONE, test } from "./support/fixtures.js";
import { legs } from "./support/tour.js";

/** Runs in the page, and names the controls that are shown, and those of them that are in the first screen. */
function controls() {
  scrollTo(0, 0);
  for (const fold of document.querySelectorAll("details")) fold.open = false; // the tour opens some
  const all = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(
    (el) => el.checkVisibility() && el.getBoundingClientRect().width > 1 && !el.closest("nav, .brand, [role=grid]"),
  );
  // What each row of a list repeats counts once.
  const seen = new Map();
  const distinct = all.filter((el) => {
    const row = el.closest("li, tr");
    if (!row) return true;
    const list = row.closest(".bracket") ?? row.parentElement;
    if (!seen.has(list)) seen.set(list, row);
    return seen.get(list) === row;
  });
  const name = (el) => (el.labels?.[0] ?? el).textContent.trim() || el.ariaLabel;
  const top = distinct.filter((el) => el.getBoundingClientRect().top < innerHeight);
  return { page: distinct.map(name), first: top.map(name) };
}

/** The operator's page is a desk of tools, and no part of play. */
const { "of the operator": _, ...played } = legs;

async function count(name, page, show) {
  await show();
  if (page.viewportSize().width > 400 || (await page.locator("dialog").count())) return;
  const counted = await page.evaluate(controls);
  expect.soft(counted.page.length, `${name}: ${counted.page.join(", ")}`).toBeLessThanOrEqual(20);
  expect.soft(counted.first.length, `${name}, first screen: ${counted.first.join(", ")}`).toBeLessThanOrEqual(12);
}

for (const [name, leg] of Object.entries(played)) {
  test(`a phone's screens ${name} have at most 20 controls, and 12 at first sight`, ({ person }) => {
    const newcomer = (who, options) => person(who, { ...options, details: false });
    return leg(newcomer, count, { ...PHONE, viewport: { width: 390, height: 844 } });
  });
}
