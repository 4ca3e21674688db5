import { execFileSync } from "node:child_process";
import { winMaze } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { addPupils, makeGroup, switching, tableOf } from "./support/groups.js";
import { button, closeSheet, confirm, download, link, sheet } from "./support/screens.js";
import { startServer } from "./support/server.js";

const NAMES = Array.from({ length: 28 }, (_, i) => [
  "Ada Lin Sam Kim Joe Zoë نور".split(" ")[i % 7],
  ["Byron", "O’Hara", "Müller", "Lee"][i % 4],
]);
NAMES[27] = NAMES[0];
const REGISTER = `Class 7b\r\n\r\nNo.\tSurname\tFirst name\r\n${NAMES.map(([first, last], i) => `${i + 1}\t${last}\t${first}\r\n`).join("")}\t\t\r\n`;

/** What a pupil does in a week: stays away, solves the puzzle, or gives it up. */
const doing = (pupil, week) => ["away", "solves", "gives up", "solves", "solves"][(pupil + 2 * week) % 5];

/** Runs in the page: a pupil on a bare socket, who plays an assignment of Minesweeper by the solver. */
async function playByCard([code, event, solves]) {
  const post = async (path, body, token) =>
    (
      await fetch(`/api/${path}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
      })
    ).json();
  const { token } = await post("codes", { code });
  const { room } = (await post(`events/${event}/entrants`, { name: "Anything" }, token)).own;
  const socket = new WebSocket(`ws://${location.host}/ws`);
  const send = (request) => socket.send(JSON.stringify(request));
  socket.onopen = () =>
    [
      { type: "hello", token },
      { type: "join", code: room },
    ].forEach(send);
  let [view, n, round, awaited] = [undefined, 0, 0, 0];
  async function move() {
    if (!solves) return send({ type: "resign" });
    const safe = await window.safeCells(view);
    for (const cell of safe) send({ type: "move", round, n: ++n, action: "reveal", cell });
    awaited = n;
  }
  await new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      for (const message of [JSON.parse(data)].flat()) {
        if (message.type === "started") {
          [{ view }] = Object.values(message.boards);
          round = message.round;
          move();
        } else if (message.type === "moved" && message.status === "playing") {
          const faces = [...view.faces];
          for (const [i, cell] of (message.change?.cells ?? []).entries()) faces[cell] = message.change.faces[i];
          view.faces = faces.join("");
          if (message.n === awaited) move();
        } else if (message.type === "ended") resolve();
      }
    };
  });
  socket.close();
}

test("a class of 28 goes through three weeks @slow", async ({ person }) => {
  test.setTimeout(240_000);
  const settings = { TEST_CLOCK: "2031-03-17T09:00:00Z" };
  const server = await startServer(undefined, false, settings);
  const at = { baseURL: server.url, timezoneId: "UTC" };
  const [teacher, tablet, homes] = [
    await person("Teacher", at),
    await person("", { ...at, ...PHONE }),
    await person("", at),
  ];
  await homes.exposeFunction(
    "safeCells",
    ({ width, height, mines, faces }) =>
      JSON.parse(
        execFileSync(process.env.TESTED_BINARY, ["solve"], { input: JSON.stringify({ width, height, mines, faces }) }),
      ).safe,
  );
  await homes.goto("healthz");
  try {
    const address = await makeGroup(teacher, "7b", "New class");
    const names = NAMES.map((name) => name.join(" "));
    expect(await addPupils(teacher, REGISTER)).toEqual(names);
    names[27] += " (2)";
    await button(teacher, "Cards").click();
    await expect(teacher.locator(".pupil-cards b")).toHaveText(names);
    const cards = await teacher.locator(".pupil-cards code").allTextContents();
    await closeSheet(teacher);

    for (const [week, monday] of ["03-17", "03-24", "03-31"].entries()) {
      settings.TEST_CLOCK = `2031-${monday}T10:00:00Z`;
      await server.restart();
      await teacher.goto(address);
      await button(teacher, "New assignment").click();
      await sheet(teacher)
        .getByLabel("Name of the event")
        .fill(`Week ${week + 1}`);
      await sheet(teacher).getByLabel("Puzzles").selectOption("1");
      await sheet(teacher).locator(".primary").click();
      await teacher.getByText("Not begun: 28").waitFor();
      const event = teacher.url().split("/").at(-1);
      const present = cards.flatMap((card, i) =>
        doing(i, week) === "away" ? [] : [[card, event, doing(i, week) === "solves"]],
      );
      await Promise.all(present.map((pupil) => homes.evaluate(playByCard, pupil)));
      await teacher.getByText(`Not begun: ${28 - present.length}`).waitFor();
      const missing = (await teacher.locator(".not-begun ul").textContent()).match(/(?<=\u2068).+?(?=\u2069)/g);
      expect(missing.sort()).toEqual(names.filter((_, i) => doing(i, week) === "away").sort());
    }

    await teacher.goto(address);
    const cellsOf = (i, marks) => [0, 1, 2].map((week) => marks[doing(i, week)]);
    const solved = (i) => cellsOf(i, { solves: true }).filter(Boolean).length;
    const rows = (marks, between) => names.map((name, i) => [name, ...cellsOf(i, marks), solved(i)].join(between));
    await expect
      .poll(() => tableOf(teacher, ".class-report"))
      .toEqual(rows({ away: "–", solves: "1/1", "gives up": "0/1" }, " "));
    const csv = String((await download(button(teacher, "Save as CSV"))).bytes);
    expect(csv.trim().split(/\r?\n/).slice(1)).toEqual(rows({ away: "", solves: "1", "gives up": "0" }, ","));

    // Two pupils share the tablet for a maze, in which the first has two tries.
    await button(teacher, "New assignment").click();
    await sheet(teacher).getByLabel("Name of the event").fill("Borders");
    await sheet(teacher).getByLabel("Puzzles").selectOption("1");
    await sheet(teacher).getByLabel("Tries at each puzzle").selectOption("2");
    await sheet(teacher).getByLabel("Flag maze").check();
    await sheet(teacher).locator(".primary").click();
    await teacher.getByText("Not begun: 28").waitFor();
    await tablet.goto(`identity#${cards[0].replaceAll(" ", "")}`);
    await switching(tablet, () => button(tablet, "That’s me").click());
    await link(tablet, "Borders").click();
    await button(tablet, "Begin").click();
    await button(tablet, "Play puzzle 1 of 1").click();
    await tablet.locator(".arena.racing").waitFor();
    await confirm(tablet, "Resign");
    await button(tablet, "Try it again").click();
    await winMaze(tablet);
    await teacher.getByText("Not begun: 27").waitFor();
    await tablet.goto(address);
    await expect(tablet.locator(".group-events li", { hasText: "Borders" })).toContainText("Solved 1/1");
    await link(tablet, "Not you?").click();
    await tablet.getByLabel("Code or card").fill(cards[1]);
    await switching(tablet, () => button(tablet, "That’s me").click());
    await expect(tablet.locator(".group")).toContainText(`You are \u2068${names[1]}\u2069.`);
    expect(await tablet.evaluate(() => JSON.stringify(localStorage))).not.toContain(names[0]);

    await teacher.goto(address);
    await teacher.getByText("29 members").click();
    await button(teacher, names[1]).click();
    await confirm(teacher, "New card");
    await tablet.getByText("This device has been signed out.").waitFor();
  } finally {
    await server.stop();
  }
});
