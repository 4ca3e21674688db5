import { namesShown } from "./support/atlas.js";
import { expect, test } from "./support/fixtures.js";
import { keyboard, mouse } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  chooseGame,
  closeSheet,
  openSettings,
  playChallenge,
  toast,
  upload,
  verdict,
} from "./support/screens.js";
import { arabic, english, languages, sectionsOf, wordsOf } from "./support/words.js";

const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();

/** Every language has the plural form "other"; which more it has is its own affair. */
const shape = (catalogue) =>
  Object.fromEntries(Object.entries(catalogue).map(([key, entry]) => [key, placeholders(entry.other ?? entry)]));

for (const code of languages) {
  test(`"${code}" has the sections, keys and placeholders of English`, () => {
    const catalogue = wordsOf(code);
    expect(Object.values(sectionsOf(code)).map(shape)).toEqual(Object.values(sectionsOf("en")).map(shape));
    expect(Object.keys(sectionsOf(code))).toEqual(Object.keys(sectionsOf("en")));
    const faulty = Object.entries(catalogue).filter(([key, entry]) =>
      (typeof entry === "string" ? [entry] : Object.values(entry)).some(
        (form) => !form || placeholders(form).some((name) => !shape(english)[key].includes(name)),
      ),
    );
    expect(faulty, "empty texts, and plural forms with an unknown placeholder").toEqual([]);
  });
}

test("the browser's locale picks French, country names included", async ({ person }) => {
  const [page, maze] = [await person("Ada", { locale: "fr-CA" }), knownMaze()];
  await page.goto(`c/${maze.challenge}`);
  await button(page, "Jouer").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await expect(cell(page, 0)).toHaveText("Tanzanie");
  await mouse.step(page, maze.mine);
  await expect(verdict(page)).toContainText("Tanzanie et Afrique du Sud ne se touchent pas.");
  expect(await namesShown(page)).toContain("Égypte");
});

test("a locale without a catalogue gets English, and the switch offers every catalogue", async ({ person }) => {
  const page = await person("Ada", { locale: "is-IS" });
  await page.goto("");
  await expect(page.getByRole("radio", { name: "Minesweeper" })).toBeChecked();
  await openSettings(page);
  const offered = await page
    .getByLabel("Language")
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value));
  expect(offered.sort()).toEqual([...languages].sort());
});

test("the switch changes the language in mid-game, and is remembered", async ({ person }) => {
  const page = await person("Ada");
  await playChallenge(page, knownMaze());
  await mouse.step(page, 1);
  await openSettings(page);
  await page.getByLabel("Language").selectOption("Français");
  await expect(cell(page, 0)).toHaveText("Tanzanie");
  await closeSheet(page);
  await mouse.step(page, 5);
  await expect(cell(page, 5)).toHaveText("Zambie");
  await page.reload();
  await expect(cell(page, 5)).toHaveText("Zambie");
  await openSettings(page);
  await page.getByLabel("Langue").selectOption("English");
  await expect(cell(page, 5)).toHaveText("Zambia");
});

test("Arabic reads right to left, and neither board is mirrored", async ({ person }) => {
  const page = await person("Ada", { locale: "ar-EG" });
  const left = async (locator) => (await locator.boundingBox()).x;
  for (const puzzle of [knownBoard(), knownMaze()]) {
    await page.goto(`c/${puzzle.challenge}`);
    await button(page, arabic["challenge.play"]).click();
    await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
    expect(await left(page.locator(".brand"))).toBeGreaterThan(await left(page.locator("header button")));
    expect(await left(cell(page, 0))).toBeLessThan(await left(cell(page, 1)));
  }
  await keyboard.step(page, 1);
  await expect(cell(page, 1)).toHaveText("موزمبيق");
});

test("a refused file and refused settings are explained in French, with no English", async ({ person }) => {
  const [page, french] = [await person("Ada", { locale: "fr" }), wordsOf("fr")];
  await page.goto("");
  for (const [bytes, reason] of [
    [[9, 9, 0, 2, 1, 1], french["reason.file_length"]],
    [[9, 9, 0, 1, 9, 0], french["reason.mine_off_board"]],
    [[2, 9, 0, 1, 0, 0], french["reason.board_size"].replace("{most}", 100)],
  ]) {
    await upload(page, bytes);
    await expect(toast(page)).toHaveText(`${french["error.bad_file"]} ${reason}`);
  }

  // The form offers no maze that the server would refuse, so the request is changed on its way.
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      send.call(this, text.replace('"size":5', '"size":9'));
    };
  });
  await chooseGame(page, french["maze.name"]);
  await button(page, french["home.solo"]).click();
  const reason = french["reason.maze_size"].replaceAll("{most}", 7);
  await expect(toast(page)).toHaveText(`${french["error.bad_settings"]} ${reason}`);
});
