import { takeAStep, winMaze } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { authenticator, invitationOf, joinGroup, makeGroup, switching, tableOf } from "./support/groups.js";
import { mouse, walk } from "./support/hands.js";
import { openRoom } from "./support/party.js";
import { knownMaze } from "./support/puzzles.js";
import { button, confirm, enter, lane, link, openOwnData, race, sheet, tab, verdict } from "./support/screens.js";
import { startServer } from "./support/server.js";

/** The rules of the table as docs/groups.md gives them, kept apart from the server's. */
function ledger() {
  const lines = {};
  return {
    /** Takes those who finished, in order, and those who did not. All of the latter are level. */
    count(finishers, others = []) {
      [...finishers, ...others].forEach((name, place) => {
        lines[name] ??= { races: 0, wins: 0, points: 0 };
        const line = lines[name];
        line.races++;
        if (place >= finishers.length) return;
        line.points += 1 + finishers.length + others.length - 1 - place;
        line.wins += Number(place === 0 && finishers.length + others.length > 1);
      });
    },
    rows: () =>
      Object.entries(lines)
        .sort(([a, x], [b, y]) => y.points - x.points || y.wins - x.wins || a.localeCompare(b))
        .map(([name, { races, wins, points }]) => `${name} ${races} ${wins} ${points}`),
  };
}

test("five friends go through a month's end, with a lost phone and a killed server @slow", async ({ person }) => {
  test.setTimeout(240_000);
  const settings = { TEST_CLOCK: "2031-01-30T19:00:00+01:00" };
  const server = await startServer(undefined, false, settings);
  const baseURL = server.url.replace("127.0.0.1", "localhost"); // a passkey needs a name
  const zones = { Ada: "Europe/Berlin", Lin: "Asia/Tokyo", Sam: "America/Los_Angeles", Kim: "UTC", Joe: "UTC" };
  const pages = {};
  for (const [name, timezoneId] of Object.entries(zones)) pages[name] = await person(name, { baseURL, timezoneId });
  const [january, february, allTime] = [ledger(), ledger(), ledger()];
  async function skipTo(instant) {
    settings.TEST_CLOCK = instant;
    await server.restart("SIGKILL");
  }
  async function finish(month, finishers, others = []) {
    for (const name of finishers) {
      await winMaze(pages[name]);
      await verdict(pages[name]).waitFor();
    }
    for (const name of others) await confirm(pages[name], "Resign");
    await pages[finishers[0]].locator(".arena.ended").waitFor();
    for (const table of [month, allTime]) table.count(finishers, others);
  }
  try {
    // An evening in a plain room, which Ada keeps. Joe has gone by then, and comes by the link.
    const { Ada, Lin, Sam, Kim, Joe } = pages;
    const address = await openRoom(Ada, "Flag maze");
    for (const guest of [Lin, Sam, Kim]) await enter(guest, address);
    await button(Ada, "Start the race").click();
    await finish(january, ["Lin", "Ada", "Kim"], ["Sam"]);
    await button(Ada, "Keep this group").click();
    await Ada.getByLabel("Name of the group").fill("Night Owls");
    await button(Ada, "Create").click();
    for (const guest of [Lin, Sam, Kim]) {
      await guest.getByRole("button", { name: /^Join the group/ }).click();
      await link(guest, "Night Owls").waitFor();
    }
    await link(Ada, "Night Owls").click();
    const invitation = await invitationOf(Ada);
    await joinGroup(Joe, invitation);
    await expect.poll(() => tableOf(Joe, ".group-table")).toEqual(january.rows());
    const passkeysOfLin = await authenticator(Lin);
    await Lin.goto(invitation);
    await button(Lin, "Make a passkey").click();
    await Lin.getByText("You have a passkey.").waitFor();

    // The month's last day in Berlin, when it is February in Tokyo. Three play the group's puzzle without meeting.
    await skipTo("2031-01-31T22:00:00+01:00");
    for (const name of ["Sam", "Lin", "Joe"]) {
      const page = pages[name];
      await page.goto(invitation);
      await button(page, "Take my try: Flag maze").click();
      if (name !== "Sam") await lane(page, "Sam").waitFor(); // as a ghost
      await (name === "Sam"
        ? winMaze(page)
        : page
            .locator(".arena.racing")
            .waitFor()
            .then(() => confirm(page, "Resign")));
      await button(page, "Back to the group").click();
      await expect(page.locator(".group-daily li.own")).toBeVisible();
    }
    for (const table of [january, allTime]) table.count(["Sam"], ["Lin", "Joe"]);
    await expect.poll(() => tableOf(Joe, ".group-table")).toEqual(january.rows());

    // February. Lin's phone is lost, and her passkey is on the new one.
    await skipTo("2031-02-01T00:30:00+01:00");
    const synced = await passkeysOfLin();
    await Lin.context().close();
    const phone = await person("", { ...PHONE, baseURL });
    pages.Lin = phone;
    await authenticator(phone, synced);
    await phone.goto(invitation);
    await link(phone, "Be that player here").click();
    await switching(phone, () => button(phone, "Use a passkey").click());
    await expect(phone.locator(".group")).toContainText("You are \u2068Lin\u2069.");

    await Kim.goto("learn");
    await Kim.locator(".lessons").waitFor();
    await Joe.goto(invitation);
    await button(Joe, "Call the others").click();
    for (const page of [Kim, phone]) await button(page.locator(".call"), "Join").click();
    await Ada.goto("");
    await expect(Ada.locator(".groups")).toHaveText("Night Owls3 are here");
    await button(Joe, "Start the race").click();
    await Joe.locator(".arena.racing").waitFor();
    await server.restart("SIGKILL", () => (settings.TEST_CLOCK = "2031-02-01T00:40:00+01:00"));
    for (const page of [Joe, Kim, phone]) await page.locator(".arena.interrupted").waitFor();
    await finish(february, ["Joe", "Lin", "Kim"]);

    await Ada.goto(invitation);
    await expect.poll(() => tableOf(Ada, ".group-table")).toEqual(february.rows());
    await expect(Ada.locator(".champions li")).toHaveText(`\u2068${january.rows()[0].split(" ")[0]}\u2069January 2031`);
    await Ada.getByLabel("All time").check();
    await expect.poll(() => tableOf(Ada, ".group-table")).toEqual(allTime.rows());
    await phone.goto(invitation);
    await phone.locator(".group-members").getByRole("button", { name: /^Kim/ }).click();
    await expect(phone.locator(".versus")).toHaveText("You 2 – 0 \u2068Kim\u2069");
  } finally {
    await server.stop();
  }
});

test("a member is challenged to a duel on whatever page they are, and both come back to the group", async ({
  person,
}) => {
  const [ada, lin] = [await person("Ada"), await person("Lin", PHONE)];
  await makeGroup(ada, "Night Owls");
  await button(ada, "About the group").click();
  await sheet(ada).getByLabel("Flag maze").check();
  await ada.keyboard.press("Escape");
  await joinGroup(lin, await invitationOf(ada));
  await tab(lin, "Learn").click();
  await button(ada, "Lin").click();
  await button(ada, "Challenge to a duel").click();
  await button(lin, "Not now").click();
  await expect(ada.locator(".call")).toContainText("cannot duel just now");
  await button(ada, "Leave").click();
  await button(ada, "Lin").click();
  await button(ada, "Challenge to a duel").click();
  await button(lin, "Accept").click();
  await takeAStep(lin);
  await winMaze(ada);
  await confirm(lin, "Leave");
  await button(ada, "Back to the group").click();
  for (const page of [ada, lin])
    await expect.poll(() => tableOf(page, ".group-table")).toEqual(["Ada 1 1 2", "Lin 1 0 0"]);
});

test("a weekly event shows its start on each reader's clock, and can be edited until then", async ({ person }) => {
  const [ada, lin] = [await person("Ada", { timezoneId: "UTC" }), await person("Lin", { timezoneId: "Asia/Tokyo" })];
  await makeGroup(ada, "Club");
  await joinGroup(lin, await invitationOf(ada));
  await button(ada, "New event").click();
  await sheet(ada).getByLabel("Name of the event").fill("Club night");
  await ada.getByLabel("Starts at a set time").check();
  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await ada.getByLabel("Start, on your clock").fill(`${day}T10:15`);
  await ada.getByLabel("Every week").check();
  await sheet(ada).locator(".primary").click();
  await expect(ada.locator(".when")).toHaveText(/10:15\sAM · Every week/);
  await lin.reload();
  await link(lin, "Club night").click();
  await button(lin, "Enter").click();
  await button(ada, "Edit").click();
  await ada.getByLabel("Start, on your clock").fill(`${day}T11:45`);
  await button(ada, "Save").click();
  await expect(lin.locator(".when")).toHaveText(/8:45\sPM · Every week/);
  await expect(lin.getByText("You are in as")).toBeVisible();
});

test("a code adds a device, which keeps the player that it had, until it is signed out", async ({ person }) => {
  const [ada, tablet] = [await person("Ada"), await person("Lin")];
  await makeGroup(tablet, "Lin’s own");
  await makeGroup(ada, "Night Owls");
  await openOwnData(ada);
  await button(ada, "Play on another device").click();
  await tablet.goto("");
  const otherTab = await tablet.context().newPage();
  await otherTab.goto("");
  await expect(otherTab.locator(".groups")).toHaveText("Lin’s own");
  await tablet.getByLabel("Room code or link").fill((await ada.locator(".room-code").textContent()).toLowerCase());
  await tablet.keyboard.press("Enter");
  await switching(tablet, () => button(tablet, "That’s me").click());
  await expect(otherTab.locator(".groups")).toHaveText("Night Owls");

  const secondTab = await ada.context().newPage();
  await secondTab.goto("");
  await button(ada, "Sign out my other devices").click();
  await switching(ada, () => button(ada, "Sign them out").click());
  await tablet.getByText("This device has been signed out.").waitFor();
  await expect(button(tablet, "Ada")).toHaveCount(0);
  await switching(tablet, () => button(tablet, "Lin").click());
  await expect(tablet.locator(".groups")).toHaveText("Lin’s own");
  await expect(secondTab.locator(".groups")).toHaveText("Night Owls");

  await link(ada, "Not you?").click();
  await switching(ada, () => button(ada, "A new player").click());
  await tab(ada, "Me").click();
  await link(ada, "Not you?").click();
  await switching(ada, () => button(ada, "Ada").click());
  await expect(ada.locator(".groups")).toHaveText("Night Owls");
});

test("after a race, rivals who have met before see their score", async ({ person }) => {
  const [ada, lin, maze] = [await person("Ada"), await person("Lin"), knownMaze()];
  for (const _ of [1, 2]) {
    await race(maze, ada, lin);
    await walk(mouse, ada, maze.path.slice(1));
    await confirm(lin, "Resign");
    await button(ada, "Keep this group").waitFor();
  }
  await expect(lin.locator(".versus")).toHaveText("You 0 – 2 \u2068Ada\u2069");
});
