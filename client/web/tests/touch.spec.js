import { fingers } from "./support/fingers.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { middleOf, openAll, touch } from "./support/hands.js";
import { all, chordSpot, knownBoard } from "./support/puzzles.js";
import { button, cell, cellsWith, faces, playChallenge } from "./support/screens.js";
import { answered, movesSent } from "./support/wiretap.js";

/** Runs in the page: the browser's own contextmenu gives way to one `afterMs` into the press, or to none. */
function scheduleMenu(afterMs) {
  window.menus = [];
  addEventListener(
    "contextmenu",
    (event) => {
      if (!event.isTrusted) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  if (afterMs === null) return;
  addEventListener("pointerdown", ({ target }) => {
    const event = new PointerEvent("contextmenu", { bubbles: true, cancelable: true, pointerType: "touch" });
    setTimeout(() => window.menus.push(target.dispatchEvent(event) ? "shown" : "prevented"), afterMs);
  });
}

for (const [when, afterMs] of [
  ["no contextmenu, as on an iPhone", null],
  ["an early contextmenu", 100],
  ["a late contextmenu", 500],
]) {
  test(`a long press marks exactly once with ${when}`, async ({ person }) => {
    const [page, board] = [await person("Ada", PHONE), knownBoard()];
    const [n] = board.lone;
    await playChallenge(page, board);
    await page.evaluate(scheduleMenu, afterMs);
    const finger = await fingers(page);
    await finger.down(await middleOf(page, n));
    // On the page's own timers, and long enough for a second mark to come.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 800)));
    await finger.up();
    await answered(page);
    expect(await movesSent(page)).toEqual([`flag ${n}`]);
    expect(await faces(page)).toBe(board.faces([], { [n]: "F" }));
    expect(await cellsWith(page, ".pressed")).toEqual([]);
    expect(await page.evaluate(() => window.menus)).toEqual(afterMs === null ? [] : ["prevented"]);
  });
}

test("in Flag mode a tap marks, and a chord still needs the exact count", async ({ person }) => {
  const [page, board] = [await person("Ada", PHONE), knownBoard()];
  const { number, mine, safe } = chordSpot(board);
  await playChallenge(page, board);
  await button(page, "Flag mode").tap();
  await expect(button(page, "Flag mode")).toHaveAttribute("aria-pressed", "true");
  await openAll(touch, page, [number, safe[0], mine]);
  await touch.open(page, number);
  await answered(page);
  expect(await faces(page)).toBe(board.faces([], all([mine, safe[0]], "F")));
  await openAll(touch, page, [safe[0], number]);
  await answered(page);
  expect(await faces(page)).toBe(board.faces(safe, { [mine]: "F" }));
});

const expert = () => knownBoard("--level expert", 9);

test("a pan and a pinch send no move", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await playChallenge(page, expert());
  const finger = await fingers(page);
  const scrolled = () => page.locator(".scroller").evaluate((el) => el.scrollLeft);
  const before = await scrolled();
  await finger.slide([
    [300, 250],
    [150, 250],
  ]);
  expect(await scrolled()).toBeGreaterThan(before);
  await finger.slide(
    [
      [160, 300],
      [60, 300],
    ],
    [
      [200, 300],
      [300, 300],
    ],
  );
  expect(await page.evaluate(() => visualViewport.scale)).toBeGreaterThan(1);
  expect(await movesSent(page)).toEqual([]);
  expect(await cellsWith(page, ".pressed")).toEqual([]);
});

test("a finger reaches every corner of Expert at 360 px, and the page never scrolls sideways", async ({ person }) => {
  const page = await person("Ada", PHONE);
  const [left, right, top, bottom] = [30, 330, 180, 480];
  // Each corner, with the stroke that drags it into view.
  const corners = [
    [
      0,
      [
        [left, top],
        [right, top],
      ],
      [
        [left, top],
        [left, bottom],
      ],
    ],
    [
      450,
      [
        [left, bottom],
        [left, top],
      ],
    ],
    [
      479,
      [
        [right, bottom],
        [left, bottom],
      ],
    ],
    [
      29,
      [
        [right, top],
        [right, bottom],
      ],
    ],
  ];
  const underFinger = (el) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return document.elementFromPoint(...point) === el && { point, width };
  };
  await playChallenge(page, expert());
  await button(page, "Flag mode").tap();
  const finger = await fingers(page);
  for (const [n, ...strokes] of corners) {
    for (let i = 0; i < 6 && !(await cell(page, n).evaluate(underFinger)); i++) {
      await finger.slide(strokes[i % strokes.length]);
    }
    const reached = await cell(page, n).evaluate(underFinger);
    expect(reached.width, `the size of cell ${n}, in view`).toBeGreaterThanOrEqual(24);
    await page.touchscreen.tap(...reached.point);
    await expect(cell(page, n)).toHaveAttribute("data-face", "F");
    expect(await page.evaluate(() => [document.documentElement.scrollWidth, scrollX])).toEqual([360, 0]);
  }
  expect(await movesSent(page)).toEqual(corners.map(([n]) => `flag ${n}`));
});
