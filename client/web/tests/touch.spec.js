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

const scrolled = (page) => page.locator(".scroller").evaluate((el) => el.scrollLeft);
const cellSize = async (page) => (await cell(page, 0).boundingBox()).width;
const cellAt = (page, point) => page.evaluate((at) => document.elementFromPoint(...at).dataset.cell, point);
const rest = (page, ms) => page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), ms);
const SPREAD = [
  [
    [150, 300],
    [120, 300],
  ],
  [
    [230, 300],
    [260, 300],
  ],
];

test("a pinch zooms the board about the fingers, and not the page", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await playChallenge(page, expert());
  const [size, between] = [await cellSize(page), await cellAt(page, [190, 300])];
  await (await fingers(page)).slide(...SPREAD);
  expect(await cellSize(page)).toBe(Math.round((size * 140) / 80));
  expect(await cellAt(page, [190, 300])).toBe(between);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  expect(await movesSent(page)).toEqual([]);
  expect(await cellsWith(page, ".pressed")).toEqual([]);
});

test("zoom is remembered for each size of board", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await playChallenge(page, knownBoard());
  const beginner = await cellSize(page);
  await playChallenge(page, expert());
  await (await fingers(page)).slide(...SPREAD);
  const zoomed = await cellSize(page);
  expect(zoomed).toBeGreaterThan(beginner);
  await playChallenge(page, knownBoard());
  expect(await cellSize(page)).toBe(beginner);
  await playChallenge(page, expert());
  expect(await cellSize(page)).toBe(zoomed);
});

test("the touch that stops a gliding board opens nothing, and the next one does", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await playChallenge(page, knownBoard("--width 100 --height 16 --mines 300", 9));
  const finger = await fingers(page);
  let caught = 0;
  for (let tries = 0; tries < 10 && caught < 3; tries++) {
    await page.locator(".scroller").evaluate((el) => el.scrollTo(0, 0));
    await finger.dragPauseFlick([330, 300], -1);
    // A busy machine may not make a glide of it, and then there is nothing to stop.
    if (!(await finger.catchGlide([180, 300]))) continue;
    caught++;
    expect(await movesSent(page)).toEqual([]);
  }
  expect(caught).toBeGreaterThan(0);
  const closed = await page.evaluate(() => {
    const inView = (el) => Math.abs(el.getBoundingClientRect().x - 180) < 100 && el.getBoundingClientRect().y > 200;
    return Number([...document.querySelectorAll('[data-face="#"]')].find(inView).dataset.cell);
  });
  await touch.open(page, closed);
  expect(await movesSent(page)).toEqual([`reveal ${closed}`]);
});

test("resting before a pan plants no flag", async ({ person }) => {
  const [page, board] = [await person("Ada", PHONE), expert()];
  await playChallenge(page, board);
  const n = board.lone.find((n) => n % 30 === 15 && n > 150);
  const [finger, [x, y]] = [await fingers(page), await middleOf(page, n)];
  const before = await scrolled(page);
  await finger.down([x, y]);
  await expect(cell(page, n), "it shows what lifting would do").toHaveAttribute("data-face", "F");
  for (const step of [20, 40, 60]) await finger.move([x + (x > 180 ? -step : step), y]);
  await finger.up();
  await expect(cell(page, n)).toHaveAttribute("data-face", "#");
  expect(await scrolled(page)).not.toBe(before);
  expect(await movesSent(page)).toEqual([]);
});

test("in Flag mode a long press opens, and the mode outlasts a reload and a new game", async ({ person }) => {
  const [page, board] = [await person("Ada", PHONE), knownBoard()];
  await playChallenge(page, board);
  await button(page, "Flag mode").tap();
  await expect(page.locator(".note")).toContainText("hold to open");
  const finger = await fingers(page);
  await finger.down(await middleOf(page, board.lone[0]));
  await rest(page, 500);
  await finger.up();
  expect(await movesSent(page)).toEqual([`reveal ${board.lone[0]}`]);
  await page.reload();
  await expect(button(page, "Flag mode")).toHaveAttribute("aria-pressed", "true");
  await button(page, "New game").tap();
  await expect.poll(() => faces(page)).toBe("#".repeat(81));
  await expect(button(page, "Flag mode")).toHaveAttribute("aria-pressed", "true");
});

test("a longer long press, once chosen, leaves a slow tap a tap", async ({ person }) => {
  const [page, board] = [await person("Ada", PHONE), knownBoard()];
  await playChallenge(page, board);
  await button(page, "Settings").tap();
  await page.getByLabel("Long press").fill("1000");
  await button(page, "Close").tap();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  const finger = await fingers(page);
  for (const [i, ms] of [900, 1100].entries()) {
    await finger.down(await middleOf(page, board.lone[i]));
    await page.clock.runFor(ms);
    await finger.up();
  }
  expect(await movesSent(page)).toEqual([`reveal ${board.lone[0]}`, `flag ${board.lone[1]}`]);
});

test("on a phone's side the board has the whole height, with the controls beside it", async ({ person }) => {
  const page = await person("Ada", { ...PHONE, viewport: { width: 740, height: 360 } });
  await playChallenge(page, expert());
  const board = await page.locator(".scroller").boundingBox();
  expect(board.height).toBeGreaterThan(340);
  for (const name of ["New game", "Flag mode", "Zoom in", "Settings", "Leave"]) {
    await expect(button(page, name)).toBeInViewport({ ratio: 1 });
    expect((await button(page, name).boundingBox()).x, name).toBeGreaterThan(board.x + board.width);
  }
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(360);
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

test("a board too large for a phone begins with its opening in view", async ({ person }) => {
  const [page, board] = [await person("Ada", PHONE), knownBoard("--width 60 --height 60 --mines 700 --start 2450", 9)];
  await playChallenge(page, board);
  await expect(page.locator('[data-face="0"]').first()).toBeInViewport();
});

test("the largest board has its cells in sight wherever it is scrolled to, and paints no far ones", async ({
  person,
}) => {
  const page = await person("Ada", PHONE);
  await playChallenge(page, knownBoard("--width 100 --height 100 --mines 2000"));
  for (const n of [0, 9999, 5050]) {
    const isHit = (el) => {
      el.scrollIntoView({ block: "center", inline: "center" });
      const { x, y } = el.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + 5) === el;
    };
    await expect.poll(() => cell(page, n).evaluate(isHit), { timeout: 5000 }).toBe(true);
    await expect(page.locator(".minefield")).toHaveCSS("clip-path", /^inset/);
  }
});
