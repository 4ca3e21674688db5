import { expect, test } from "./support/fixtures.js";
import { mouse, walk } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  challengeLink,
  connection,
  enter,
  heading,
  hostRoom,
  openSettings,
  startRace,
  switchLanguage,
  tab,
} from "./support/screens.js";
import { wordsOf } from "./support/words.js";

test.describe(() => {
  test.use({ prefix: "/games/flagrace/" });

  test("under a sub-path the assets, the socket, invitations and reloads work", async ({ person, gateway }) => {
    const [ada, lin, maze] = [await person("Ada", { baseURL: gateway.url }), await person("Lin"), knownMaze()];
    const failed = [];
    for (const page of [ada, lin]) page.on("response", (reply) => reply.status() >= 400 && failed.push(reply.url()));
    const link = await hostRoom(ada, maze);
    expect(link).toBe(`${gateway.url}r/${await ada.locator(".room-code").textContent()}`);
    await enter(lin, link);
    await startRace(ada, [lin]);
    await mouse.step(lin, maze.path[1]);
    await lin.reload();
    await expect(cell(lin, maze.path[1])).toHaveText("Mozambique");
    await lin.locator("img").evaluateAll((images) => Promise.all(images.map((image) => image.decode())));
    await walk(mouse, lin, maze.path.slice(2));
    await mouse.step(ada, maze.mine);
    expect((await challengeLink(lin)).bare).toBe(`${gateway.url}c/${maze.challenge}`);

    await switchLanguage(lin, "fr");
    await button(lin, "Quitter").click();
    await expect(lin).toHaveURL(gateway.url);
    await lin.reload();
    await tab(lin, wordsOf("fr")["tab.me"]).click();
    await expect(heading(lin, "Historique")).toBeVisible();
    await expect(lin.locator(".rows li[data-status=finished]")).toHaveCount(1);
    expect([...gateway.strays, ...failed]).toEqual([]);
  });
});

test("when a proxy drops the upgrade the page says so, and recovers once it is mended", async ({ person, gateway }) => {
  const page = await person("Ada");
  gateway.passUpgrades(false);
  await page.goto(gateway.url);
  await expect(connection(page)).toHaveText("Blocked");
  await expect(connection(page)).toBeVisible();
  await expect(page.getByRole("alert").filter({ hasText: "A proxy must pass on the Upgrade" })).toBeVisible();
  gateway.passUpgrades(true);
  await expect(connection(page)).toHaveAttribute("data-state", "online");
  await expect(connection(page)).toBeHidden();
  await button(page, "Play").click();
  await expect(cell(page, 0)).toBeVisible();
});

/** Loopback counts as secure, so this takes away what plain HTTP lacks. */
function plainHTTP() {
  delete Navigator.prototype.clipboard;
  delete Crypto.prototype.subtle;
  delete Crypto.prototype.randomUUID;
}

for (const [where, setUp] of [
  ["with the clipboard API", () => {}],
  ["on plain HTTP", plainHTTP],
]) {
  test(`${where}, "Copied" means that the link can be pasted`, async ({ person }) => {
    const page = await person("Ada");
    await page.addInitScript(setUp);
    const link = await hostRoom(page, knownBoard());
    expect(await page.evaluate(() => "clipboard" in navigator)).toBe(setUp !== plainHTTP);
    await button(page, "Copy").click();
    await expect(page.getByText("Copied")).toBeVisible();
    await openSettings(page);
    await page.getByLabel("Your name").clear();
    await page.keyboard.press("ControlOrMeta+v");
    await expect(page.getByLabel("Your name")).toHaveValue(link);
  });
}

test('where nothing can copy, the link is selected and "Copied" is not said', async ({ person }) => {
  const page = await person("Ada");
  await page.addInitScript(plainHTTP);
  await page.addInitScript(() => {
    document.execCommand = () => false;
  });
  const link = await hostRoom(page, knownBoard());
  await button(page, "Copy").click();
  await expect(page.locator(".outcome").first()).toHaveText("Selected: copy it by hand");
  const selected = (input) => input.value.slice(input.selectionStart, input.selectionEnd);
  expect(await page.getByLabel("Invitation link").evaluate(selected)).toBe(link);
});
