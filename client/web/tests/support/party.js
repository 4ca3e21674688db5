// Rooms with more in them than one race.

import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { button, chooseGame, closeSheet, faces, invitationLink } from "./screens.js";
import { answered } from "./wiretap.js";

export const TELEVISION = { viewport: { width: 1280, height: 720 } };

export const codeOf = (address) => address.split("/").at(-1);
export const said = (page) => page.getByRole("log").locator("p > bdi");
export const manage = (page, name) => button(page, `Manage \u2068${name}\u2069`);

/** Creates a room from the home page, and returns its invitation link. */
export async function openRoom(page, game = "Minesweeper") {
  await page.goto("");
  await chooseGame(page, game);
  await button(page, "Race friends").click();
  return invitationLink(page);
}

export async function say(page, text) {
  await page.locator(".chat").first().waitFor();
  const field = page.getByRole("textbox", { name: "Chat" });
  const folded = (await field.count()) === 0; // a phone has it in a sheet
  if (folded) await page.locator(".chat-line").click();
  await field.fill(text);
  await field.press("Enter");
  await expect(field).toHaveValue("");
  if (folded) await closeSheet(page);
}

/** Clears a fresh no-guess Beginner board from what it shows, and returns the cells that were clicked. */
export async function clearBoard(hand, page) {
  const clicks = [];
  for (;;) {
    await answered(page);
    await expect.poll(() => faces(page), { intervals: [10, 25, 50] }).not.toContain("o");
    const shown = await faces(page);
    if (shown.match(/\d/g).length === 71) return clicks;
    const input = JSON.stringify({ width: 9, height: 9, mines: 10, faces: shown });
    const { safe } = JSON.parse(execFileSync(process.env.TESTED_BINARY, ["solve"], { input }));
    expect(safe, `safe cells in ${shown}`).not.toEqual([]);
    for (const n of safe) await hand.open(page, n);
    clicks.push(...safe);
  }
}

/** Runs in the page: a bare socket for each name, which is far cheaper than a browser each. */
export function openSockets(names) {
  return Promise.all(
    names.map(async (name) => {
      const socket = new WebSocket(`ws://${location.host}/ws`);
      const waiting = [];
      socket.onmessage = ({ data }) => {
        for (const message of [JSON.parse(data)].flat()) waiting[message.re - 1]?.(message);
      };
      const ask = (request) =>
        new Promise((resolve) => socket.send(JSON.stringify({ ...request, id: waiting.push(resolve) })));
      await new Promise((resolve) => socket.addEventListener("open", resolve));
      await ask({ type: "hello", name });
      return ask;
    }),
  );
}

/** Players for filling a room. Each one's `ask` sends a request, and gives the room's code if the reply has one. */
export async function crowd(page, count) {
  const names = Array.from({ length: count }, (_, i) => `Racer ${i + 1}`);
  await page.goto("healthz");
  const sockets = await page.evaluateHandle(openSockets, names);
  async function ask(all, [i, request]) {
    const { type, code, message } = await all[i](request);
    if (type === "error") throw new Error(message);
    return code;
  }
  return names.map((name, i) => ({ name, ask: (request) => sockets.evaluate(ask, [i, request]) }));
}
