import axe from "axe-core";
import { adminLink } from "./support/admin.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { makeGroup } from "./support/groups.js";
import { openRoom } from "./support/party.js";
import { startProxy } from "./support/proxy.js";
import { button, expectToFit, openOwnData } from "./support/screens.js";
import { startServer } from "./support/server.js";

test("a private site under a sub-path lets in by password, invitation, group and card", async ({ person }) => {
  const settings = { FLAGRACE_PASSWORD: "sesame" };
  const server = await startServer(undefined, false, settings);
  const proxy = await startProxy(server.url, "/games/");
  const at = { ...PHONE, baseURL: proxy.url };
  const [operator, ada, lin, pupil] = await Promise.all(["Op", "Ada", "Lin", "Pupil"].map((name) => person(name, at)));

  await operator.goto(`admin${new URL(adminLink(server)).hash}`);
  const password = operator.getByLabel("Password");
  await password.fill("guess");
  await password.press("Enter");
  await expect(operator.getByRole("alert")).toHaveText("That is not this site’s password.");
  await expectToFit(operator);
  await operator.evaluate(axe.source);
  expect(await operator.evaluate(async () => (await window.axe.run({ preload: false })).violations)).toEqual([]);
  await expect(password).toBeFocused();
  await operator.keyboard.type("sesame\n");
  await expect(operator.locator(".cases li", { hasText: "To do" }).first()).toContainText("--domain");
  await Promise.all([operator.waitForEvent("download"), button(operator, "Download a backup").click()]);

  await ada.goto(await operator.getByLabel("This link lets friends in").inputValue());
  await expect(ada).toHaveURL(proxy.url);
  await openRoom(ada);
  await lin.goto(ada.url());
  await expect(lin.getByLabel("Password")).toBeVisible();

  const make = (path, body) =>
    ada.evaluate(
      async ([path, body]) => {
        const headers = { "X-Flagrace-Token": JSON.parse(localStorage["flagrace.token"]) };
        return (await fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
      },
      [path, body],
    );
  await lin.goto(`g/${(await make("groups", { name: "Fridays" })).invite}`);
  await expect(lin.getByRole("heading", { name: "Fridays" })).toBeVisible();
  const { id } = await make("groups", { name: "7b", class: true });
  const { members } = await make(`groups/${id}/pupils`, { names: ["Kim Lee"] });
  await pupil.goto(`identity#${members.find(({ card }) => card).card}`);
  await button(pupil, "That’s me").click();
  await expect(pupil.locator(".group")).toContainText("Kim Lee");
  expect(proxy.strays).toEqual([]);

  settings.FLAGRACE_PASSWORD = "another";
  await server.restart();
  await expect(ada.getByLabel("Password")).toBeVisible();
  await proxy.stop();
  await server.stop();
});

test("behind a proxy's Basic auth the page keeps its player, makes a group and tells of backups", async ({
  person,
  server,
}) => {
  const proxy = await startProxy(server.url, "/", 0, "ada:sesame");
  const ada = await person("Ada", { baseURL: proxy.url, httpCredentials: { username: "ada", password: "sesame" } });
  const refused = [];
  ada.on("response", (answer) => answer.url().includes("/api/") && !answer.ok() && refused.push(answer.url()));
  await makeGroup(ada, "Fridays");
  const token = await ada.evaluate(() => localStorage["flagrace.token"]);
  await ada.evaluate(() => localStorage.removeItem("flagrace.token"));
  await ada.goto("");
  await openOwnData(ada);
  expect(await ada.evaluate(() => localStorage["flagrace.token"])).toBe(token);
  await button(ada, "Erase my results").click();
  await expect(ada.getByText("keep a copy for up to 7 days")).toBeVisible();
  expect(refused).toEqual([]);
  await proxy.stop();
});
