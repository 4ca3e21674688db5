import { DESKTOP, expect, PHONE, test } from "./support/fixtures.js";
import { crowd, TELEVISION } from "./support/party.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  closeSheet,
  enter,
  expectFaces,
  expectToFit,
  faces,
  heading,
  hostRoom,
  lane,
  openChip,
} from "./support/screens.js";

test("watchers see only what every racer has, and more as racers stop", async ({ person }) => {
  const board = knownBoard("--level intermediate", 4);
  const [host, rival] = await crowd(await person(""), 2);
  const code = await host.ask({ type: "create", settings: { challenge: board.challenge, countdownMs: 0 } });
  await rival.ask({ type: "join", code });
  const [ada, eve, screen] = [await person("Ada", PHONE), await person("Eve", DESKTOP), await person("", TELEVISION)];
  await enter(ada, `r/${code}`);
  await enter(eve, `w/${code}`, "Watch");
  await screen.goto(`tv/${code}`);
  await host.ask({ type: "start" });
  await expect(heading(eve, "Common board")).toBeVisible();
  const opening = await faces(eve);
  const [first, second] = board.lone;

  await host.ask({ type: "move", round: 1, n: 1, action: "reveal", cell: first });
  await rival.ask({ type: "move", round: 1, n: 1, action: "reveal", cell: first });
  await rival.ask({ type: "move", round: 1, n: 2, action: "reveal", cell: second });
  await expect
    .poll(() => lane(eve, rival.name).locator("progress").getAttribute("value"))
    .not.toBe(await lane(eve, "Ada").locator("progress").getAttribute("value"));
  expect(await faces(eve)).toBe(opening);
  await expect(eve.locator("[data-last]")).toHaveCount(0);

  await cell(ada, board.mines[0]).tap();
  await expect(cell(eve, first)).toHaveAttribute("data-last", "A");
  await expect(screen.locator(".common [data-last]")).toHaveCount(1);
  await expect(screen.locator(".common canvas")).toBeInViewport({ ratio: 1 });
  const grown = await faces(eve);
  expect([...grown].flatMap((face, at) => (face === opening[at] ? [] : at))).toEqual([first]);

  await button(ada, "Watch the common board").click();
  await expectFaces(ada, grown);
  await expect(ada.getByRole("grid")).toBeFocused();
  await expectToFit(ada);
});

test("in a maze watchers see the path of the hindmost, and each lead in steps", async ({ person }) => {
  const maze = knownMaze();
  const [host, rival] = await crowd(await person(""), 2);
  const code = await host.ask({ type: "create", settings: { challenge: maze.challenge, countdownMs: 0 } });
  await rival.ask({ type: "join", code });
  const [eve, screen] = [await person("Eve", PHONE), await person("", TELEVISION)];
  await enter(eve, `w/${code}`, "Watch");
  await screen.goto(`tv/${code}`);
  await host.ask({ type: "start" });
  for (const n of [1, 2, 3]) await host.ask({ type: "move", round: 1, n, action: "step", cell: maze.path[n] });
  await rival.ask({ type: "move", round: 1, n: 1, action: "step", cell: maze.path[1] });
  for (const page of [eve, screen]) {
    await expect(lane(page, host.name)).toContainText("+2 steps");
    await expect(page.locator(".tile.walked")).toHaveCount(2);
    await expect(page.locator("[data-last]")).toHaveAttribute("data-last", "B");
  }
});

test("racers are told when their boards can be watched", async ({ person }) => {
  const [host] = await crowd(await person(""), 1);
  const code = await host.ask({ type: "create", settings: { game: "mines", watch: "live", countdownMs: 0 } });
  const ada = await person("Ada", PHONE);
  await enter(ada, `r/${code}`);
  await openChip(ada);
  await expect(ada.getByText("Spectators see every board live.")).toBeVisible();
  await closeSheet(ada);
  await host.ask({ type: "start" });
  await expect(ada.getByText("this round sets no best time")).toBeInViewport();
});

test("a room that has played together races fairly again", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin")];
  await enter(lin, await hostRoom(ada, knownBoard()));
  await ada.getByLabel("Together").check();
  await openChip(lin);
  await expect(lin.getByText("Spectators see every board live.")).toBeVisible();
  await openChip(ada);
  await ada.getByLabel("Each alone").check();
  await ada.getByLabel("On points").check();
  await expect(lin.locator(".summary li")).toContainText(["rounds on points", "watching helps nobody"]);
  await expect(ada.getByLabel("Fair")).toBeChecked();
});
