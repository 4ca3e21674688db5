// Events and duels, set up and played.

import { expect } from "@playwright/test";
import { findPathByFlags } from "./atlas.js";
import { mouse, walk } from "./hands.js";
import { button, chooseGame } from "./screens.js";
import { answered } from "./wiretap.js";

export const SMALL_MAZE = { game: "maze", puzzle: { size: 4 }, onMine: "out", countdownMs: 0 };

export const standing = (page, name) => page.locator(".standings tbody tr", { hasText: name });

/** Sends a request to an event's routes as the page's player. */
export async function post(page, path, body) {
  await page.waitForFunction(() => localStorage["flagrace.token"]);
  const token = JSON.parse(await page.evaluate(() => localStorage["flagrace.token"]));
  const answer = await page.request.post(new URL(`/api/${path}`, page.url()).href, {
    data: body,
    headers: { Authorization: `Bearer ${token}` },
  });
  expect(answer.ok(), await answer.text()).toBe(true);
  return answer.json();
}

/** Makes an event with waits that no screen offers, opens its page, and returns its address. */
export async function makeEvent(page, plan, site = "") {
  await page.goto(site);
  const { id } = await post(page, "events", { name: "Friday cup", settings: SMALL_MAZE, ...plan });
  await page.goto(`${site}events/${id}`);
  return page.url();
}

export async function enterEvent(page, address, name) {
  await page.goto(address);
  if (name) await page.getByLabel("Your name").fill(name);
  await button(page, "Enter").click();
  await page.getByText("You are in as").waitFor();
}

export async function winMaze(page) {
  await page.locator(".arena.racing .way").first().waitFor({ timeout: 30_000 });
  await walk(mouse, page, (await findPathByFlags(page)).slice(1));
}

export async function seekDuel(page) {
  await page.goto("");
  await chooseGame(page, "Flag maze");
  if (await button(page, "More").count()) await button(page, "More").click();
  await button(page, "Rated duel").click();
}

/** Runs in the page: entrants on bare sockets, who come when they are called or have a try, step once and give up. */
async function startExtras([address, names]) {
  const api = address.replace("/events/", "/api/events/");
  for (const name of names) {
    let [token, socket, wanted, given] = ["", undefined, "", ""];
    const send = (request) => socket.send(JSON.stringify(request));
    async function hear(message) {
      if (message.type === "welcome") {
        const first = !token;
        token = message.token;
        const request = {
          method: "POST",
          headers: { Authorization: `Bearer ${token}` },
          body: JSON.stringify({ name }),
        };
        if (first) wanted = (await (await fetch(`${api}/entrants`, request)).json()).own?.room ?? wanted;
        if (wanted) send({ type: "join", code: wanted });
      } else if (message.type === "called" && message.calls[0] && message.calls[0].room !== wanted) {
        wanted = message.calls[0].room;
        send({ type: "join", code: wanted });
      } else if ((message.type === "started" || message.phase === "playing") && given !== socket.id + wanted) {
        given = socket.id + wanted;
        if (message.racers.length === 1)
          send({ type: "move", round: message.round, n: 1, action: "step", cell: name.length % 2 ? 1 : 4 });
        send({ type: "resign" });
      }
    }
    (function connect() {
      socket = Object.assign(new WebSocket(`ws://${location.host}/ws`), { id: Math.random() });
      socket.onopen = () => send({ type: "hello", name, token });
      socket.onmessage = ({ data }) => [JSON.parse(data)].flat().forEach(hear);
      socket.onclose = () => setTimeout(connect, 200);
    })();
  }
}

export async function addExtras(page, address, names) {
  await page.goto(new URL("/healthz", address).href);
  await page.evaluate(startExtras, [address, names]);
}

/** A duel is rated only once both have moved. */
export async function takeAStep(page) {
  await page.locator(".arena.racing .way").first().click({ timeout: 30_000 });
  await answered(page);
}
