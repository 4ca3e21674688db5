// What phones, televisions and high-contrast desktops need of the page.

import { expect, PHONE, test } from "./support/fixtures.js";
import { codeOf, TELEVISION } from "./support/party.js";
import { knownBoard } from "./support/puzzles.js";
import { button, cell, enter, hostRoom, playChallenge, startRace } from "./support/screens.js";

/** Runs in the page. As in a real browser, a hidden tab loses its locks and is given none. */
function fakeWakeLock() {
  const held = new Set();
  async function request() {
    if (document.hidden) throw new DOMException("hidden", "NotAllowedError");
    const lock = Object.assign(new EventTarget(), {
      released: false,
      async release() {
        lock.released = true;
        if (held.delete(lock)) lock.dispatchEvent(new Event("release"));
      },
    });
    held.add(lock);
    return lock;
  }
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  window.locksHeld = () => held.size;
  window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    if (hidden) for (const lock of held) lock.release();
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

test("a racer, a spectator and the big screen stay awake, also once the tab returns", async ({ person }) => {
  const [ada, sam, screen] = [await person("Ada"), await person("Sam", PHONE), await person("", TELEVISION)];
  const expectLocks = (page, count, who) => expect.poll(() => page.evaluate(() => window.locksHeld()), who).toBe(count);
  for (const page of [ada, sam, screen]) await page.addInitScript(fakeWakeLock);
  const address = await hostRoom(ada, knownBoard());
  await enter(sam, address, "Watch");
  await screen.goto(`tv/${codeOf(address)}`);
  await startRace(ada, []);
  for (const [who, page] of Object.entries({ racer: ada, spectator: sam, "big screen": screen })) {
    await expectLocks(page, 1, who);
    await page.evaluate(() => window.setHidden(true));
    await expectLocks(page, 0, `${who}, hidden`);
    await page.evaluate(() => window.setHidden(false));
    await expectLocks(page, 1, `${who}, back`);
  }
  await button(sam, "Leave").tap();
  await expectLocks(sam, 0, "after leaving");
});

/** Runs in the page. As in Safari, sound comes only from a context that was started during a tap or a key. */
function soundNeedsATap() {
  let started = false;
  window.notesHeard = 0;
  window.AudioContext = class extends AudioContext {
    get state() {
      return started ? "running" : "suspended";
    }
    async resume() {
      started ||= window.event?.isTrusted && ["click", "touchend", "keydown"].includes(window.event.type);
    }
  };
  OscillatorNode.prototype.start = () => started && window.notesHeard++;
  OscillatorNode.prototype.stop = () => {};
}

test("the tap that joins a room starts the sound, so a guest hears “go”", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin", { ...PHONE, sound: true })];
  await lin.addInitScript(soundNeedsATap);
  await lin.goto(await hostRoom(ada, knownBoard()));
  await button(lin, "Join the race").tap();
  await button(lin, "I’m ready").waitFor();
  expect(await lin.evaluate(() => window.notesHeard)).toBe(0);
  await startRace(ada, [lin]);
  await expect.poll(() => lin.evaluate(() => window.notesHeard)).toBeGreaterThan(0);
});

for (const [device, options, setUp, switches] of [
  ["a phone that vibrates has a", PHONE, () => {}, 1],
  ["a phone that cannot vibrate has no", PHONE, () => delete Navigator.prototype.vibrate, 0],
  ["a desktop has no", {}, () => {}, 0],
]) {
  test(`${device} vibration switch`, async ({ person }) => {
    const page = await person("Ada", options);
    await page.addInitScript(setUp);
    await page.goto("");
    await button(page, "Settings").click();
    await expect(page.getByRole("switch", { name: "Sounds" })).toBeVisible();
    await expect(page.getByRole("switch", { name: "Vibration" })).toHaveCount(switches);
  });
}

test("in forced colours closed and open cells differ, in either theme", async ({ person }) => {
  const [page, board] = [await person("Ada", { forcedColors: "active" }), knownBoard()];
  const colour = (n) => cell(page, n).evaluate((el) => getComputedStyle(el).backgroundColor);
  await playChallenge(page, board);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const [closed, open] = [await colour(board.mines[0]), await colour(board.start)];
    expect(`${closed} ${open}`, "both are opaque").toMatch(/^rgb\(.*\) rgb\(.*\)$/);
    expect(closed).not.toBe(open);
  }
});
