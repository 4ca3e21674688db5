import { expect, test } from "./support/fixtures.js";
import { mouse, walk } from "./support/hands.js";
import { knownBoard, knownMaze } from "./support/puzzles.js";
import {
  button,
  cell,
  challengeLink,
  connection,
  enter,
  gameCard,
  heading,
  hostRoom,
  startRace,
} from "./support/screens.js";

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

    await lin.getByLabel("Language").selectOption("Français");
    await button(lin, "Quitter").click();
    await expect(lin).toHaveURL(gateway.url);
    await lin.reload();
    await expect(heading(lin, "Derniers résultats")).toBeVisible();
    expect([...gateway.strays, ...failed]).toEqual([]);
  });
});

test("when a proxy drops the upgrade the page says so, and recovers once it is mended", async ({ person, gateway }) => {
  const page = await person("Ada");
  gateway.passUpgrades(false);
  await page.goto(gateway.url);
  await expect(connection(page)).toHaveText("Blocked");
  await expect(page.getByRole("alert").filter({ hasText: "A proxy must pass on the Upgrade" })).toBeVisible();
  gateway.passUpgrades(true);
  await expect(connection(page)).toHaveText("Connected");
  await button(gameCard(page, "Minesweeper"), "Play solo").click();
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
