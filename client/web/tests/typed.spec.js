import { enterEvent, makeEvent, post, standing } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { knownBoard } from "./support/puzzles.js";
import { button, download, hostRoom, inRoomMenu, openOwnData } from "./support/screens.js";

const tooLong = (most) => `Too long: at most ${most} characters.`;

/** Enters text as a keyboard or a paste does, which a maxlength would cut. */
async function type(field, text) {
  await field.clear();
  await field.page().keyboard.insertText(text);
  await expect(field).toHaveValue(text);
}

async function expectRefused(field, send, most) {
  await type(field, "x".repeat(most + 1));
  await send.click();
  await expect(field).toHaveJSProperty("validationMessage", tooLong(most));
}

test("a long password is the same for host and guest, and what is too long is said to be", async ({ person }) => {
  const [ada, lin] = [await person("Ada"), await person("Lin", PHONE)];
  const password = "correct horse battery staple ".repeat(3).trim();
  await hostRoom(ada, knownBoard());
  await inRoomMenu(ada, async (menu) => {
    const field = menu.getByRole("textbox", { name: "Password" });
    await menu.getByLabel("Those who know a password").check();
    await expectRefused(field, button(menu, "Set"), 100);
    await type(field, password);
    await ada.keyboard.press("Enter");
    await expect(field).not.toBeEditable();
  });
  await expectRefused(ada.getByRole("textbox", { name: "Chat" }), button(ada, "Send"), 200);

  await lin.goto(ada.url());
  await type(lin.getByLabel("Your name"), "María del Carmen Fernández");
  await expect(lin.getByText(tooLong(24))).toBeVisible();
  await button(lin, "Join the race").click();
  await expect(lin.getByLabel("Your name")).toBeFocused();
  await type(lin.getByLabel("Your name"), "👩🏽‍🚀".repeat(24));
  await button(lin, "Join the race").click();
  await type(lin.getByLabel("Password"), password);
  await button(lin, "Join the race").click();
  await expect(ada.locator(".members bdi")).toHaveText(["Ada", "👩🏽‍🚀".repeat(24)]);
});

test("a pupil's full name is kept, and can be corrected once the event has begun", async ({ person }) => {
  const [boss, one, two] = [await person("Boss"), await person("One", PHONE), await person("Two")];
  const maria = "María del Carmen Fernández";
  const address = await makeEvent(boss, { format: "open", classroom: true });
  await button(boss, "Start the event").click();
  await enterEvent(one, address, `${maria} Garca`);
  await enterEvent(two, address, `${maria} López`);

  await button(one, "Correct my name").click();
  await expectRefused(one.getByLabel("New name"), button(one, "Rename"), 60);
  await type(one.getByLabel("New name"), `${maria} García`);
  await button(one, "Rename").click();
  await expect(standing(boss, `${maria} García`)).toBeVisible();
  const shown = standing(one, `${maria} García`).locator("bdi").first();
  expect(await shown.evaluate((name) => name.scrollWidth - name.clientWidth), "pixels cut off on a phone").toBe(0);

  await boss.locator(".organiser summary").click();
  await boss.locator(".organiser").getByRole("combobox").selectOption({ index: 2 });
  await button(boss, "Rename").click();
  await expect(boss.getByLabel("New name")).toHaveValue(`${maria} López`);
  await type(boss.getByLabel("New name"), "Carmen López");
  await boss.keyboard.press("Enter");
  await expect(two.getByText("You are in as")).toContainText("as \u2068Carmen López");
  await expect(button(two, "Correct my name")).toBeHidden();
});

test("CSV is saved for the browser's region, whichever language the page has", async ({ person }) => {
  const page = await person("Ada", { locale: "de-DE" });
  await page.addInitScript(() => localStorage.setItem("flagrace.language", '"en"'));
  const address = await makeEvent(page, { format: "open" });
  await post(page, `events/${address.split("/").pop()}/start`);
  await enterEvent(page, address);
  expect(String((await download(button(page, "Save as CSV"))).bytes)).toContain("rank;name;");
  await page.goto("");
  await openOwnData(page);
  expect(String((await download(button(page, "Export CSV"))).bytes)).toContain("result;ended_at;");
});
