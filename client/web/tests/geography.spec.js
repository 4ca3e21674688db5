import { findPathByFlags, namesOf } from "./support/atlas.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { loseMaze, mouse, solveMaze, walk } from "./support/hands.js";
import { codeOf, TELEVISION } from "./support/party.js";
import { knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  challengeLink,
  chooseGame,
  closeSheet,
  erase,
  heading,
  link,
  openChip,
  openOwnPage,
  playChallenge,
  playSolo,
  race,
  ranking,
  sheet,
  switchLanguage,
  tab,
  verdict,
} from "./support/screens.js";
import { english } from "./support/words.js";

const onMap = (page, kind) =>
  page.locator(`.map .land .${kind}`).evaluateAll((paths) => paths.map(({ dataset }) => dataset.country).sort());
const expectOnMap = (page, kind, codes) => expect.poll(() => onMap(page, kind)).toEqual([...codes].sort());
const codesAt = (maze, cells) => cells.map((n) => maze.grid[n]);

test("the map is fetched only after a maze, and shows its route and where the wrong step lies", async ({ person }) => {
  const [page, maze, fetched] = [await person("Ada"), knownMaze(), []];
  page.on("request", (request) => fetched.push(request.url()));
  await playChallenge(page, maze);
  await mouse.step(page, 1);
  await expect(cell(page, 1)).toHaveText("Mozambique");
  expect(fetched.join()).not.toContain("map.json");
  await mouse.step(page, 2);
  await expectOnMap(page, "wrong", ["NA"]);
  await expectOnMap(page, "lit", codesAt(maze, [0, 1]));
  await expectOnMap(page, "near", codesAt(maze, maze.path.slice(2)));
  await expect(page.locator(".map-pin .named")).toHaveText("Namibia");
  await expect(page.locator(".lesson li")).toHaveText([
    "Eswatini",
    "Malawi",
    "South Africa",
    "Tanzania",
    "Zambia",
    "Zimbabwe",
  ]);
});

test("the aid draws no country that has not been walked, and counts as help", async ({ person }) => {
  const page = await person("Ada", PHONE);
  await playSolo(page, "Flag maze", "Americas", "4×4", "Show map");
  const path = await findPathByFlags(page);
  await walk(mouse, page, path.slice(1, 3));
  await expect(page.locator(".map .land [class]")).toHaveCount(3);
  const names = await page.locator(".tile.walked .place").allTextContents();
  expect((await namesOf(page, await onMap(page, "lit"))).sort()).toEqual(names.sort());
  await walk(mouse, page, path.slice(3));
  await expect(ranking(page)).toHaveText(english["ranked.names"]);
});

test("racers travel over the map on the big screen and in the replay", async ({ person }) => {
  const [ada, lin, screen, maze] = [
    await person("Ada"),
    await person("Lin"),
    await person("", TELEVISION),
    knownMaze(),
  ];
  await screen.goto(`tv/${codeOf(await race({ ...maze, live: true }, ada, lin))}`);
  await walk(mouse, ada, maze.path.slice(1, 4));
  await expectOnMap(screen, "lit", codesAt(maze, maze.path.slice(0, 4)));
  await expectOnMap(screen, "near", []);
  await expect(screen.locator(".map-pin")).toHaveCount(2);
  await walk(mouse, ada, maze.path.slice(4));
  await mouse.step(lin, maze.mine);

  await ada.goto(`results/${(await challengeLink(ada)).result}`);
  const places = () =>
    ada.locator(".map-pin").evaluateAll((pins) => new Set(pins.map((pin) => pin.style.cssText)).size);
  await expect.poll(places).toBe(1);
  await ada.keyboard.press("ArrowRight");
  await expect.poll(places).toBe(2);
});

test("too few chosen countries are refused with what to add, and then the route keeps to them", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await chooseGame(page, "Flag maze");
  await openChip(page);
  await button(page, "Choose the countries…").click();
  const dialog = sheet(page);
  for (const name of ["Spain", "France"]) await dialog.getByLabel(name, { exact: true }).check();
  await expect(dialog.getByRole("status")).toContainText(/alone\. Add \p{Lu}/u);
  await expect(button(dialog, "Use these")).toBeDisabled();
  await button(dialog, "Add them").click();
  await expect(dialog.getByRole("status")).toContainText("Countries chosen");
  const chosen = await onMap(page, "lit");
  await button(dialog, "Use these").click();
  await expect(page.getByRole("dialog")).toHaveCount(1);
  await closeSheet(page);
  await expect(page.locator("main .chip")).toContainText(`Chosen countries (${chosen.length}) 4×4`);

  await button(page, "Play").click();
  await solveMaze(page, 0);
  await page.locator(".map .lit").first().waitFor();
  expect(chosen).toEqual(expect.arrayContaining(await onMap(page, "lit")));
});

test("a missed border is on the Me tab, practice goes through it, and Erase forgets it", async ({ person }) => {
  const page = await person("Ada");
  await playSolo(page, "Flag maze", "Africa", "4×4");
  await loseMaze(page);
  const missed = (await page.locator(".maze .note", { hasText: "→" }).textContent()).split(" → ").slice(0, 2);
  await openOwnPage(page);
  const card = page.locator(".borders");
  for (const name of missed) await expect(card.locator(".rows li")).toContainText([name]);
  await expect(card.locator(".land .weak")).toHaveCount(2);

  await card.getByRole("combobox").selectOption("Africa");
  await button(card, "Practise: Africa").click();
  await solveMaze(page, 0);
  const route = await page.locator(".maze .note").textContent();
  expect([missed, [...missed].reverse()].some((way) => route.includes(way.join(" → ")))).toBe(true);
  await expect(ranking(page)).toContainText(english["ranked.borders"]);
  const { bare } = await challengeLink(page);
  await button(page, "Next practice maze").click();
  await expect(verdict(page)).toBeHidden();
  await solveMaze(page, 0);
  expect((await challengeLink(page)).bare).not.toBe(bare);

  await erase(page);
  await expect(page.getByText("No results yet.")).toBeVisible();
  await expect(card).toBeHidden();
});

test("the atlas is walked by map, menu and keys, in the player's language", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("");
  await tab(page, "Learn").click();
  await link(page, "Atlas").click();
  await page.locator('.land [data-country="DZ"]').click();
  await expect(heading(page, "Algeria")).toBeVisible();
  await page.getByRole("combobox", { name: "Country" }).selectOption("EG");
  await expect(page.locator(".neighbours li")).toHaveText([/^Israel/, "Libya", /^Palestin.*\*$/, "Sudan"]);
  await link(page, "Libya").press("Enter");
  await expect(page.getByRole("status").filter({ hasText: "Land neighbours" })).toBeFocused();
  await expect(page).toHaveURL(/atlas\/LY$/);
  await page.reload();
  await switchLanguage(page, "de");
  await expect(heading(page, "Libyen")).toBeVisible();
});

test("the Swiss flag is square", async ({ person }) => {
  const page = await person("Ada");
  await page.goto("atlas/ch");
  const shape = await page.locator(".country img").evaluate(async (image) => {
    await image.decode();
    return image.naturalWidth / image.naturalHeight;
  });
  expect(shape).toBe(1);
});
