import { adminLink, playLikeAScript, report, walkEvenly } from "./support/admin.js";
import { post, SMALL_MAZE } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { openRoom, said, say } from "./support/party.js";
import { ownAddress } from "./support/player.js";
import { button, closeSheet, confirm, enter, expectToFit, link, openOwnData } from "./support/screens.js";
import { startServer } from "./support/server.js";

test("the operator signs in once, sees a reported line, and bans and lets back its writer", async ({
  person,
  ownServer,
}) => {
  test.slow();
  const at = { baseURL: ownServer.url };
  const [ada, lin, operator] = [
    await person("Ada", at),
    await person("Lin", at),
    await person("Op", { ...PHONE, ...at }),
  ];
  await openRoom(ada);
  await enter(lin, ada.url());
  await say(lin, "<b>you all stink</b>");
  await expect(said(ada)).toHaveCount(1);
  await report(ada);
  await report(ada, 1);

  const address = adminLink(ownServer);
  await operator.goto(address);
  await expect(operator.locator("blockquote")).toHaveText("<b>you all stink</b>");
  expect(operator.url()).not.toContain("#");
  await operator.getByLabel("More words to block").fill("half typed");
  await button(operator, "Block this name").click();
  await expect(operator.getByLabel("More words to block")).toHaveValue("half typed\nLin");
  await button(operator, "Close the report").click();
  await expect(operator.getByText("Done:")).toBeHidden();
  await confirm(operator, "Ban");
  await expect(lin.locator(".trouble")).toHaveText("The operator has banned you from this site.");
  await confirm(operator, "Remove their lines");
  await expect(said(ada)).toHaveCount(0);
  await expect(operator.getByText("Done:")).toHaveText("Done: Ban · Remove their lines");
  await lin.goto("");
  await openOwnData(lin);
  await Promise.all([lin.waitForEvent("download"), button(lin, "Export JSON").click()]);
  await closeSheet(lin);
  await expect(lin.locator(".connection:visible")).toHaveText("Blocked");
  await expect(operator.locator(".cases li", { hasText: "Lift the ban" }).first()).toContainText("Lin");
  await button(operator, "Lift the ban").click();
  await expect(operator.getByRole("heading", { name: "Bans" })).toBeFocused();
  await expect(operator.locator(".cases li", { hasText: "Done:" }).getByRole("button", { name: "Ban" })).toBeVisible();
  await expect(lin.locator(".trouble")).toBeEmpty({ timeout: 15_000 });

  await operator.getByLabel("Code of another room").fill("ZZZZZZ");
  await operator.keyboard.press("Enter");
  await expect(operator.getByRole("dialog").getByRole("button")).toHaveText(["Cancel", "Close the room"]);
  await operator.getByRole("dialog").getByRole("button", { name: "Close the room" }).click();
  await expect(operator.getByText("There is no room with this code.")).toBeVisible();
  await operator.locator(".cases").getByRole("button", { name: "Close the room" }).click();
  await operator.getByRole("dialog").getByRole("button", { name: "Close the room" }).click();
  await expect(ada.getByText("The operator has closed this room.")).toBeVisible();
  await ada.goto(address);
  await expect(ada.getByText("This link has been used, or has expired.")).toBeVisible();
  await button(operator, "Sign out").click();
  await expect(operator.getByText("You are not signed in.")).toBeVisible();
});

test("the site's name, notice, words and restart reach a page that is open", async ({ person, ownServer }) => {
  const [ada, operator] = [
    await person("Ada", { ...PHONE, baseURL: ownServer.url }),
    await person("Op", { baseURL: ownServer.url }),
  ];
  await ada.goto("");
  await operator.goto(adminLink(ownServer));
  await operator.getByLabel("The site’s name").fill("The Tuesday Evening Club of Ys");
  await operator.getByLabel("Notice on contact and privacy").fill("Write to club@example.org.\n<i>No cookies.</i>");
  await operator.getByLabel("More words to block").fill("ada");
  await button(operator, "Save").click();
  await operator.getByLabel("Minutes until a restart").fill("5");
  await button(operator, "Announce").click();
  await expect(ada.locator(".restart")).toContainText("The server restarts at");
  await expect(ada.locator(".brand")).toHaveText("The Tuesday Evening Club of Ys");
  await expect(ada.getByText("This name is not shown on public pages.")).toBeVisible();
  await link(ada, "Contact and privacy").click();
  await expect(ada.getByText("<i>No cookies.</i>")).toBeVisible();
  await expect(link(ada, "club@example.org")).toHaveAttribute("href", "mailto:club@example.org");
  await expectToFit(ada);
  await button(operator, "Withdraw the announcement").click();
  await expect(ada.locator(".restart")).toBeHidden();
});

test("a script's record waits for the operator, and its owner is told", async ({ person }) => {
  test.slow();
  const server = await startServer(undefined, true);
  try {
    const [script, operator] = [
      await person("Quick", { baseURL: server.url }),
      await person("Op", { baseURL: server.url }),
    ];
    await playLikeAScript(script);
    await script.goto("");
    const page = await ownAddress(script);
    await expect(script.getByText("Awaiting review")).toBeVisible();
    await operator.goto(adminLink(server));
    await button(operator, "Approve").click();
    await expect(button(operator, "Approve")).toBeHidden();
    await operator.getByLabel("Link to a player’s page").fill(page.replace("players", "results"));
    await operator.keyboard.press("Enter");
    await expect(operator.getByText("That is not the link to a player’s page.")).toBeVisible();
    await operator.getByLabel("Link to a player’s page").fill(page);
    await confirm(operator, "Ban");
    await expect(operator.locator(".cases li", { hasText: "Lift the ban" })).toContainText("Quick");
  } finally {
    await server.stop();
  }
});

test("the operator is shown what has failed, and removes it", async ({ person, ownServer }) => {
  const operator = await person("Op", { ...PHONE, baseURL: ownServer.url });
  await operator.goto(adminLink(ownServer));
  await expect(operator.getByRole("heading", { name: "Servers" })).toBeVisible();
  await expect(operator.getByRole("heading", { name: "Faults" })).toHaveCount(0);
  // No server can be made to fail from outside, so the fault is added to what it says of a real event.
  const { id } = await post(operator, "events", { name: "Cup", format: "swiss", settings: SMALL_MAZE });
  await operator.route("**/api/admin", async (route) => {
    const json = await (await route.fetch()).json();
    const cause = "runtime error: index out of range [7] with length 2";
    json.nodes[0].faults = [{ kind: "event", id, cause, at: Date.now(), count: 2, setAside: true }];
    await route.fulfill({ json });
  });
  await operator.reload();
  await expect(operator.locator("li", { hasText: id })).toContainText(/Set aside.*index out of range.*Times failed: 2/);
  await expectToFit(operator);
  await confirm(operator, "Remove the event");
  await expect(operator.getByRole("heading", { name: "Faults" })).toHaveCount(0);
  expect((await operator.request.get(`api/events/${id}`)).status()).toBe(404);
});

/** Has one person make listed events, and another report them. */
async function reportEvents(organiser, reporter, names) {
  for (const name of names) {
    const { id } = await post(organiser, "events", { name, format: "swiss", listed: true, settings: SMALL_MAZE });
    await reporter.goto(`events/${id}`);
    await report(reporter);
  }
}

test("a double tap acts on one row, and a banned player finds whom to write to", async ({ person, ownServer }) => {
  test.slow();
  const at = { ...PHONE, baseURL: ownServer.url };
  const [eve, operator] = [await person("Eve", at), await person("Op", at)];
  await eve.goto("");
  await reportEvents(eve, operator, ["Cup 1", "Cup 2", "Cup 3"]);
  await operator.goto(adminLink(ownServer));
  const dismissals = operator.getByRole("button", { name: "Dismiss" });
  const box = await dismissals.first().boundingBox();
  const tap = () => operator.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  await operator.clock.install();
  await operator.clock.pauseAt(Date.now() + 2000);
  await tap();
  await expect(dismissals).toHaveCount(2);
  await operator.clock.runFor(300);
  await tap();
  await operator.clock.resume();
  await operator.getByLabel("Notice on contact and privacy").fill("Write to club@example.org.");
  await button(operator, "Save").click();
  await expect(operator.getByText("Saved.")).toBeVisible();
  await expect(dismissals).toHaveCount(2);

  await button(operator, "Ban").click();
  await expect(operator.getByRole("dialog")).toContainText("withdrawn from every event that is not over");
  //SHOT operator ban
  await button(operator.getByRole("dialog"), "Ban").click();
  await expect(eve.locator(".trouble")).toContainText("banned");
  await eve.reload();
  await link(eve.locator(".trouble"), "Contact and privacy").click();
  await expect(link(eve, "club@example.org")).toBeVisible();
  //SHOT eve banned
});

test("saving the site's card keeps what another device has saved", async ({ person, ownServer }) => {
  const at = { baseURL: ownServer.url };
  const [desktop, phone] = [await person("Op", at), await person("Op", { ...PHONE, ...at })];
  const notice = (page) => page.getByLabel("Notice on contact and privacy");
  const stored = async () => (await phone.request.get("api/site")).json();
  async function save(page, label, text) {
    await page.getByLabel(label).fill(text);
    await button(page, "Save").click();
  }
  for (const page of [desktop, phone]) {
    await page.goto(adminLink(ownServer));
    await expect(notice(page)).toBeVisible();
  }
  await save(desktop, "Notice on contact", "First");
  await expect(desktop.getByText("Saved.")).toBeVisible();
  await save(phone, "The site’s name", "Club");
  await expect(notice(phone)).toHaveValue("First");
  expect(await stored()).toEqual({ name: "Club", notice: "First" });

  await notice(phone).fill("First, edited");
  await save(desktop, "Notice on contact", "Second");
  await expect(desktop.getByLabel("The site’s name")).toHaveValue("Club");
  await button(phone, "Save").click();
  await expect(phone.locator(".meanwhile blockquote")).toHaveText("Second");
  //SHOT phone card
  expect((await stored()).notice).toBe("Second");
  await button(phone, "Save").click();
  await expect(phone.getByText("Saved.")).toBeVisible();
  expect((await stored()).notice).toBe("First, edited");
});

test("one racer's run is removed from a race, and removing it whole says so first", async ({ person, ownServer }) => {
  test.slow();
  const at = { baseURL: ownServer.url };
  const [ada, lin] = [await person("Ada", at), await person("Lin", at)];
  await openRoom(ada);
  await enter(lin, ada.url());
  await button(ada, "Start the race").click();
  for (const racer of [ada, lin]) await confirm(racer, "Resign");
  await link(ada, "Replay").click();
  await report(ada);
  const replay = ada.url();
  await ada.goto(adminLink(ownServer));
  await button(ada, "Remove the whole race").click();
  await expect(ada.getByRole("dialog")).toContainText("for everyone who was in it (racers: 2)");
  //SHOT ada whole
  await button(ada, "Cancel").click();
  await confirm(ada, "Remove this run");
  await expect(ada.getByText("Done: Remove this run")).toBeVisible();
  await ada.goto(replay);
  await expect(ada.locator(".lane")).toHaveText([/Ada/, /Former player.*Removed/]);
  //SHOT ada removed
});

test("a held daily try tells its owner, and shows the operator why and how", async ({ person }) => {
  test.slow();
  const server = await startServer(undefined, true);
  try {
    const script = await person("Quick", { ...PHONE, baseURL: server.url });
    await script.goto("daily/maze");
    await button(script, "Play now").click();
    expect(await walkEvenly(script, 0)).toContain("waits for review");
    await script.goto("daily/maze");
    await expect(script.getByText("Your try waits for review")).toBeVisible();
    //SHOT script daily
    await script.goto(adminLink(server));
    await expect(script.locator(".cases li", { hasText: "Approve" })).toContainText(/Even pace|Faster than/);
    await script.getByRole("link", { name: /^Quick/ }).click();
    await expect(script.getByRole("slider")).toBeVisible();
    //SHOT script held
    await link(script, "Runs held for review").click();
    await expect(button(script, "Approve")).toBeVisible();
  } finally {
    await server.stop();
  }
});

test("a listed event's refusal names the word, until the operator allows it", async ({ person, ownServer }) => {
  const at = { baseURL: ownServer.url };
  const [ada, operator] = [await person("Ada", at), await person("Op", at)];
  await ada.goto("events");
  await button(ada, "New event").click();
  await ada.getByLabel("Name of the event").fill("Sex Pistols cup");
  await ada.getByLabel("List it for anyone to find").check();
  await button(ada, "Create the event").click();
  await expect(ada.getByText(/“.Sex.” cannot be shown in public/)).toBeVisible();
  await operator.goto(adminLink(ownServer));
  await operator.getByLabel("Words to allow").fill("sex pistols");
  await button(operator, "Save").click();
  await expect(operator.getByText("Saved.")).toBeVisible();
  await button(ada, "Create the event").click();
  await expect(ada.getByRole("heading", { name: "Sex Pistols cup" })).toBeVisible();
});
