import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "./support/fixtures.js";
import { codeOf, openRoom } from "./support/party.js";
import { button, choose, closeSheet, confirm, lane, link, openChip } from "./support/screens.js";

const example = (...args) => promisify(execFile)(process.execPath, ["example/race.mjs", ...args]);

test("the example program wins alone, and is on the programs' table only", async ({ person, ownServer }) => {
  const printed = await example(ownServer.url);
  expect(printed).toEqual({ stdout: expect.stringMatching(/^finished in \d+ ms/), stderr: "" });
  // A board that its first click clears is not ranked.
  const rows = async () =>
    (await (await fetch(new URL("api/leaderboards/mines/beginner-easy?bots=true", ownServer.url))).json()).rows;
  while ((await rows()).length === 0) await example(ownServer.url);

  const page = await person("Ada", { baseURL: ownServer.url });
  await page.goto("records");
  await openChip(page);
  await page.getByRole("combobox", { name: "Puzzle" }).selectOption("beginner-easy");
  await closeSheet(page);
  await expect(page.getByText("No times to show yet.")).toBeVisible();
  await choose(page, "Programs, not people");
  await expect(link(page, "Example")).toBeVisible();
});

test("the example program races in a person's room", async ({ person, ownServer }) => {
  const ada = await person("Ada", { baseURL: ownServer.url });
  const running = example(ownServer.url, codeOf(await openRoom(ada)));
  await expect(ada.getByText("Example").first()).toBeVisible();
  await button(ada, "Start the race").click();
  await confirm(ada, "Resign");
  expect((await running).stdout).toMatch(/^(finished|out|timeout) in \d+ ms, rank \d/);
  await expect(lane(ada, "Example")).toBeVisible();
});
