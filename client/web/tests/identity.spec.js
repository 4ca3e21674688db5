// Staying the same player: when the browser forgets, and on another device.

import { expect, PHONE, test } from "./support/fixtures.js";
import { codeOf, openRoom } from "./support/party.js";
import { ownAddress } from "./support/player.js";
import { button, closeSheet, heading, member, openSettings } from "./support/screens.js";

const nameField = (page) => page.getByLabel("Your name");

async function expectName(page, name) {
  await openSettings(page);
  await expect(nameField(page)).toHaveValue(name);
  await closeSheet(page);
}

/** Types a name, and waits until the cookie has it. */
async function rename(page, name) {
  await openSettings(page);
  await nameField(page).fill(name);
  await nameField(page).press("Enter");
  await closeSheet(page);
  const values = async () => (await page.context().cookies()).map(({ value }) => value.split(".")[1]);
  await expect.poll(values).toEqual([new URLSearchParams({ name }).toString().slice("name=".length)]);
}

/** As Safari does after seven days, and then visits the home page. */
async function wipeStorage(page) {
  await page.goto("healthz");
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
  await page.goto("");
}

for (const prefix of ["/", "/games/flagrace/"]) {
  test.describe(() => {
    test.use({ prefix });

    test(`under ${prefix} an HttpOnly cookie brings back the player and name that storage has lost`, async ({
      person,
      gateway,
    }) => {
      const page = await person("", { baseURL: gateway.url });
      await page.goto("");
      const own = await ownAddress(page);
      await rename(page, "Zoë Ada");
      const [cookie] = await page.context().cookies();
      expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Strict" });
      expect(cookie.path.slice(0, prefix.length)).toBe(prefix);
      expect(cookie.expires).toBeGreaterThan(Date.now() / 1000 + 300 * 86_400);

      await wipeStorage(page);
      expect(await ownAddress(page)).toBe(own);
      await expectName(page, "Zoë Ada");
    });
  });
}

test("a big screen in the host's browser neither takes the cookie's player nor replaces it", async ({ person }) => {
  const page = await person("");
  await page.goto("");
  const own = await ownAddress(page);
  await rename(page, "Ada");
  const code = codeOf(await openRoom(page));
  const screen = await page.context().newPage();
  await screen.goto(`tv/${code}`);
  await expect(screen.locator(".welcome bdi")).toHaveText(["Ada"]);
  await expect(heading(page, "1 spectator")).toBeVisible();
  await expect(member(page, "Ada")).toContainText("Host");

  await wipeStorage(page);
  expect(await ownAddress(page)).toBe(own);
  await expectName(page, "Ada");
});

test("a device link works in the join box and after a reload, and carries the current name", async ({ person }) => {
  const [desk, phone] = [await person("Ada"), await person("", PHONE)];
  await desk.goto("");
  await rename(desk, "Ada & Zoë");
  const own = await ownAddress(desk);
  await button(desk, "Your data").click();
  await button(desk, "Play on another device").click();

  await phone.goto("");
  await button(phone, "Enter a code").tap();
  await phone.getByLabel("Room code or link").fill(await desk.getByLabel("Open this link there").inputValue());
  await button(phone, "Join").tap();
  const offer = phone.getByText("This browser will play as \u2068Ada & Zoë\u2069");
  await expect(offer).toBeVisible();
  await phone.reload();
  await expect(offer).toBeVisible();
  await button(phone, "That’s me").tap();
  await expect(button(phone, "Your data")).toBeVisible();
  await expect(phone).toHaveURL(own);
  await expectName(phone, "Ada & Zoë");

  await test.step("the phone's cookie follows", async () => {
    const values = async (page) => (await page.context().cookies()).map(({ value }) => value);
    await expect.poll(() => values(phone)).toEqual(await values(desk));
  });
});

test("a device link that was opened leaves the address, and still works after a reload", async ({ person }) => {
  const [desk, phone] = [await person("Ada"), await person("Lin", PHONE)];
  await desk.goto("");
  const own = await ownAddress(desk);
  await button(desk, "Your data").click();
  await button(desk, "Play on another device").click();
  await phone.goto(await desk.getByLabel("Open this link there").inputValue());
  await expect(phone).toHaveURL(/\/identity$/);
  await phone.reload();
  await button(phone, "That’s me").tap();
  await expect(phone).toHaveURL(own);
  await expect(button(phone, "Your data")).toBeVisible();
});
