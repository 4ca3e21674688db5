// A stored race of many, played over bare sockets.

import { execFileSync } from "node:child_process";

/** Runs in the page: each racer flags every mine and opens every other cell, in an order of their own. Returns the result's id. */
async function race({ racers, challenge, layout }) {
  /** `next` gives the next message of a type, and `ask` a request's reply. */
  async function connect(name) {
    const [socket, waiting] = [new WebSocket(`ws://${location.host}/ws`), new Map()];
    const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
    socket.onmessage = ({ data }) => {
      for (const message of [JSON.parse(data)].flat())
        for (const key of [message.re, message.type]) waiting.get(key)?.(message);
    };
    let id = 0;
    function ask(request) {
      socket.send(JSON.stringify({ ...request, id: ++id }));
      return next(id);
    }
    await new Promise((resolve) => socket.addEventListener("open", resolve));
    await ask({ type: "hello", name });
    return { ask, next };
  }

  async function play({ ask }, seat) {
    const [open, cells] = [new Set(), [...layout].map((_, i) => (i + 37 * seat) % layout.length)];
    let n = 0;
    for (const cell of cells) {
      if (open.has(cell)) continue;
      const move = layout[cell] === "*" ? { action: "mark", mark: "flag" } : { action: "reveal" };
      const reply = await ask({ type: "move", round: 1, n: ++n, cell, ...move });
      if (reply.type === "error") return; // the board is cleared, with mines left to flag
      for (const opened of reply.change?.cells ?? []) open.add(opened);
    }
  }

  const all = await Promise.all(Array.from({ length: racers }, (_, i) => connect(`Racer ${i + 1}`)));
  const [host, ...guests] = all;
  const { code } = await host.ask({ type: "create", settings: { challenge, countdownMs: 0 } });
  for (const guest of guests) await guest.ask({ type: "join", code });
  const [started, ended] = [Promise.all(all.map(({ next }) => next("started"))), host.next("ended")];
  await host.ask({ type: "start" });
  await started;
  await Promise.all(all.map(play));
  return (await ended).result;
}

/** The server must have no rate limits, unless the race is small. */
export async function storeCrowdedRace(page, racers, level) {
  const { challenge, layout } = JSON.parse(
    execFileSync(process.env.TESTED_BINARY, ["generate", "mines", "--level", level]),
  );
  await page.goto("healthz");
  const result = await page.evaluate(race, { racers, challenge, layout });
  await page.goto("about:blank");
  return result;
}
