import { addExtras, enterEvent, makeEvent, standing, winMaze } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { button, confirm, download, goHome, heading, link, tab, verdict } from "./support/screens.js";

const go = (page) => button(page.locator(".call"), "Go to my race").click({ timeout: 30_000 });

test("a Swiss of nine comes to its podium past a late entry, a no-show and a killed server", { tag: "@slow" }, async ({
  person,
  ownServer,
}) => {
  test.setTimeout(150_000);
  const [boss, ada, lin, gone, extras] = await Promise.all(
    ["Boss", "Ada", "Lin", "Gone", ""].map((name) => person(name, name === "Lin" ? PHONE : {})),
  );
  const address = await makeEvent(boss, { format: "swiss", rounds: 3, breakMs: 600_000, waitMs: 8000 }, ownServer.url);
  await enterEvent(ada, address);
  await addExtras(extras, address, ["One", "Two", "Three", "Four", "Five", "Six"]);
  await expect(boss.locator(".standings tbody tr")).toHaveCount(7);
  await enterEvent(gone, address);
  await gone.close();
  await goHome(ada);
  await button(boss, "Start the event").click();
  await go(ada);
  await expect(ada.getByText("All races of this round start together")).toBeVisible();
  await enterEvent(lin, address);
  await winMaze(ada);
  await expect(verdict(ada)).toContainText("You win");
  await expect(standing(boss, "Gone")).toContainText("not checked in");

  await button(boss, "Next round now").click();
  await Promise.all([go(ada), go(lin)]);
  await ada.locator(".arena.racing").waitFor();
  const pairings = () =>
    boss
      .locator(".pairing ul")
      .evaluateAll((all) => all.map((ul) => [...ul.querySelectorAll("bdi")].map((name) => name.textContent).sort()));
  const before = await pairings();
  await ownServer.restart("SIGKILL");
  for (const page of [ada, lin]) await expect(page.locator(".interruption").first()).not.toBeEmpty();
  await winMaze(ada);
  await winMaze(lin);
  await button(boss, "Next round now").waitFor();
  expect(await pairings()).toEqual(before);
  expect(before.flat().sort()).toEqual(["Ada", "Five", "Four", "Lin", "One", "Six", "Three", "Two"]);

  await button(boss, "Next round now").click();
  await Promise.all([go(ada), go(lin)]);
  await winMaze(ada);
  await winMaze(lin);
  await link(ada, "Back to the event").click();
  await expect(ada.locator(".podium li").first()).toContainText("Ada");
  await expect(standing(ada, "Ada").locator("td").first()).toHaveText("3");
  await expect(ada.locator(".standings tbody tr")).toHaveCount(9);
  expect((await download(button(ada, "Save as CSV"))).bytes.toString()).toMatch(/\r\n1,Ada,,in,3,/);
  await link(ada, "Replay").first().click();
  await expect(ada.locator(".transport")).toBeVisible();
});

test("a class of 28 does an assignment, and only the teacher sees who did what", { tag: "@slow" }, async ({
  person,
}) => {
  const [teacher, pupil, extras] = [await person("Ms Okafor"), await person("xXdragonXx", PHONE), await person("")];
  await teacher.goto("");
  await tab(teacher, "Friends").click();
  await button(teacher, "New event").click();
  await teacher.getByLabel("Name of the event").fill("Year 7 <b>borders</b>");
  for (const label of ["Open", "Flag maze", "4×4", "Classroom"])
    await teacher.getByLabel(label, { exact: true }).check();
  await teacher.getByLabel("Puzzles").selectOption("2");
  await button(teacher, "Create the event").click();
  await expect(heading(teacher, "Year 7 <b>borders</b>")).toBeVisible();
  const address = await teacher.getByLabel("Link to this page").inputValue();

  await addExtras(
    extras,
    address,
    Array.from({ length: 27 }, (_, i) => `Pupil ${i + 1}`),
  );
  await enterEvent(pupil, address, "Maya Cohen");
  await button(pupil, "Play puzzle 1 of 2").click();
  await winMaze(pupil);
  await expect(pupil.getByText("Solutions and replays open once")).toBeVisible();
  await button(pupil, "Play puzzle 2 of 2").click();
  await winMaze(pupil);
  await link(pupil, "Back to the event").click();
  await expect(pupil.getByText("You have played every puzzle.")).toBeVisible();
  await expect(pupil.locator(".standings tbody tr")).toHaveCount(1);
  await expect(pupil.locator("main")).not.toContainText("Pupil");

  await expect(teacher.locator(".standings tbody tr")).toHaveCount(28);
  await expect(teacher.locator(".standings tbody tr").first()).toContainText(/Maya Cohen.*2\/2/);
  await expect(teacher.locator(".report .rows li").first()).toContainText(/Missed: (9|18)/);
  await expect(teacher.locator(".report .map .land .weak")).toHaveCount(2);
  const [screen] = await Promise.all([teacher.context().waitForEvent("page"), link(teacher, "Big screen").click()]);
  await expect(screen.getByText("Only the teacher sees")).toBeVisible();
  await screen.close();
  await button(teacher, "Practise these").click();
  await expect(teacher.locator(".arena.solo")).toBeVisible();
  const next = teacher.waitForRequest(/api\/events\/[^/]+\/practice$/);
  await button(teacher, "New game").click();
  await next;
});

test("a knockout's organiser corrects the final from another device, and the page says so", async ({ person }) => {
  const [boss, phone, sam, extras] = [
    await person("Boss"),
    await person("", PHONE),
    await person("Sam"),
    await person(""),
  ];
  const address = await makeEvent(boss, { format: "knockout", heatSize: 2, breakMs: 0 });
  await enterEvent(boss, address);
  await addExtras(extras, address, ["One"]);
  await boss.getByText("More", { exact: true }).click();
  await phone.goto(await boss.getByLabel("Organiser’s link").inputValue());
  await expect(phone).toHaveURL(address);
  await button(phone, "Start the event").click();
  await sam.goto(address);
  await expect(sam.getByText("takes no more entrants")).toBeVisible();
  await button(sam, "Watch").click();
  await go(boss);
  await expect(sam.locator(".lane")).toHaveCount(2);
  await expect(sam.locator(".common-title")).toBeVisible();
  await winMaze(boss);
  await expect(phone.locator(".podium li").first()).toContainText("Boss");
  await button(phone, "Change").click();
  await phone.getByRole("dialog").getByLabel("Boss").selectOption("Forfeit");
  await button(phone, "Save").click();
  await link(sam, "Back to the event").click();
  await expect(sam.locator(".podium li").first()).toContainText("One");
  await expect(sam.locator(".acts")).toContainText("Corrected a result");
});

test("leaving a try leads back to its event", async ({ person }) => {
  const ada = await person("Ada");
  await ada.goto("events");
  await button(ada, "New event").click();
  await ada.getByLabel("Name of the event").fill("Weekly");
  await ada.getByLabel("Open", { exact: true }).check();
  await ada.getByLabel("Puzzles").selectOption("2");
  await button(ada, "Create the event").click();
  const lin = await person("Lin");
  await enterEvent(lin, await ada.getByLabel("Link to this page").inputValue(), "Lin");
  await button(lin, "Play puzzle 1 of 2").click();
  await expect(button(lin, "Resign")).toBeEnabled();
  await confirm(lin, "Leave");
  await expect(heading(lin, "Weekly")).toBeVisible();
});
