import { startCluster } from "./support/cluster.js";
import { addExtras, enterEvent, makeEvent, post, standing, winMaze } from "./support/events.js";
import { expect, PHONE, test } from "./support/fixtures.js";
import { button, link } from "./support/screens.js";
import { startServer } from "./support/server.js";

const services = {
  "one process": () => startServer().then(({ url, stop }) => ({ urls: [url, url], stop })),
  "a cluster": startCluster,
};

for (const [where, start] of Object.entries(services)) {
  test(`homework passes its deadline with absentees on ${where}, and no page polls`, { tag: "@slow" }, async ({
    person,
  }) => {
    test.setTimeout(180_000); // NATS may have to be built
    const { urls, stop } = await start();
    try {
      const [teacher, keen, slow, absent] = await Promise.all(
        ["Teacher", "", "", ""].map((name, i) => person(name, i === 1 ? PHONE : {})),
      );
      const address = await makeEvent(teacher, { format: "open", rounds: 2, classroom: true }, urls[0]);
      const [path, elsewhere] = [new URL(address).pathname.slice(1), address.replace(urls[0], urls[1])];
      const reads = [];
      teacher.on(
        "request",
        (request) => request.url().split("?")[0].endsWith(`api/${path}`) && reads.push(request.url()),
      );
      await button(teacher, "Start the event").click();
      await enterEvent(absent, elsewhere, "Absent");
      await absent.close();
      await enterEvent(keen, elsewhere, "Keen");
      await enterEvent(slow, address, "Slow");
      await button(keen, "Play puzzle 1 of 2").click();
      await winMaze(keen);
      await expect(standing(teacher, "Keen")).toContainText("✓·");
      await link(keen, "Back to the event").click();
      await button(slow, "Play puzzle 1 of 2").click();
      await slow.locator(".arena.racing").waitFor();

      await post(teacher, `${path}/acts`, { kind: "deadline", deadline: Date.now() + 3000 });
      await expect(teacher.locator(".podium li").first()).toContainText("Keen");
      await expect(standing(teacher, "Slow")).toContainText("✗·");
      await expect(standing(teacher, "Absent")).toContainText("··");
      await expect(button(keen, "Play puzzle 2 of 2")).toHaveCount(0);
      await link(keen, "Replay").click();
      await expect(keen.locator(".transport")).toBeVisible();
      expect(reads).toEqual([]);
      for (const url of urls)
        expect(await (await teacher.request.get(`${url}healthz`)).json()).toMatchObject({ status: "ok", setAside: 0 });
    } finally {
      await stop();
    }
  });
}

test("the tries of a large class are shown a pupil at a time, and the page catches up after a restart", async ({
  person,
  ownServer,
}) => {
  const [teacher, extras] = [await person("Teacher"), await person("")];
  const address = await makeEvent(teacher, { format: "open" }, ownServer.url);
  await button(teacher, "Start the event").click();
  await addExtras(
    extras,
    address,
    Array.from({ length: 14 }, (_, i) => `Pupil ${i + 1}`),
  );
  await teacher.locator(".races").getByLabel("Entrant").selectOption({ label: "Pupil 7" });
  await expect(teacher.locator(".pairing")).toHaveText([/Pupil 7/]);
  await ownServer.restart("SIGKILL");
  await enterEvent(await person(""), address, "Latecomer");
  await expect(standing(teacher, "Latecomer")).toBeVisible();
  await expect(teacher.locator(".pairing")).toHaveText([/Pupil 7/]);
});

test("the limit on events says that it is a day's, and when the next can be made", async ({ person }) => {
  const server = await startServer(undefined, false, { FLAGRACE_EVENTS_PER_DAY: "2" });
  try {
    const ada = await person("Ada");
    for (let made = 0; made < 2; made++) await makeEvent(ada, { format: "swiss" }, server.url);
    await ada.goto(`${server.url}events`);
    await button(ada, "New event").click();
    await ada.getByLabel("Name of the event").fill("One too many");
    await button(ada, "Create the event").click();
    await expect(
      ada.getByText(
        "Your address has reached its daily limit on events, which is 2. The next can be made in 720 min.",
        {
          exact: true,
        },
      ),
    ).toBeVisible();
  } finally {
    await server.stop();
  }
});
