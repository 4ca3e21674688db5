// Takes the README's picture and that of a link's preview. Usage: node tests/tools/pictures.js
// Reduce both to 256 colours afterwards, as `pngquant --force --ext .png` does.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import build from "../support/build.js";
import { launchOptions } from "../support/chromium.js";
import { mouse, openAll, walk } from "../support/hands.js";
import { knownBoard, knownMaze } from "../support/puzzles.js";
import { addBot, hostRoom, race, startRace } from "../support/screens.js";
import { startServer } from "../support/server.js";
import { wiretapScript } from "../support/wiretap.js";

const PHONE = { viewport: { width: 360, height: 760 }, hasTouch: true, isMobile: true };
const fileAt = (path) => new URL(path, import.meta.url).pathname;

const removeBuild = build();
const [server, browser] = [await startServer(), await chromium.launch(launchOptions)];

async function person(name, device) {
  const context = await browser.newContext({
    ...device,
    baseURL: server.url,
    locale: "en-US",
    reducedMotion: "reduce",
  });
  await context.addInitScript((name) => localStorage.setItem("flagrace.name", JSON.stringify(name)), name);
  await context.addInitScript(wiretapScript({ countdownMs: 0 }));
  return context.newPage();
}

const image = (bytes, type = "png") => `<img src="data:image/${type};base64,${bytes.toString("base64")}">`;
const drawing = (name) => image(readFileSync(fileAt(`../../assets/img/${name}.svg`)), "svg+xml");

async function compose(path, width, height, html) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(html);
  await page.screenshot({ path: fileAt(path) });
}

const [desk, board] = [
  await person("Otter 42", { viewport: { width: 1100, height: 760 } }),
  knownBoard("--level intermediate"),
];
await hostRoom(desk, board);
for (const strength of ["Medium", "Hard"]) await addBot(desk, strength);
await startRace(desk, []);
await openAll(mouse, desk, board.clicks.slice(0, 25));

const [names, maze] = [["Otter 42", "Puffin 17", "Heron 63"], knownMaze()];
const phones = await Promise.all(names.map((name) => person(name, PHONE)));
await race(maze, ...phones);
await phones[0].waitForTimeout(6000);
for (const i of [1, 0, 2]) await walk(mouse, phones[i], maze.path.slice(1));
await phones[0].locator(".podium").waitFor();
await phones[0].evaluate(() => scrollTo(0, 0));

const shots = await Promise.all([desk, phones[0]].map((page) => page.screenshot()));
await compose(
  "../../../../docs/screenshot.png",
  1476,
  760,
  `<body style="margin:0;display:flex;gap:16px;background:#14213d">${shots.map((shot) => image(shot)).join("")}`,
);
await compose(
  "../../assets/img/preview.png",
  1200,
  630,
  `<style>
    body { margin: 0; height: 630px; display: flex; gap: 60px; align-items: center; justify-content: center; background: #f5efe2 }
    img { width: 330px } img:nth-child(2) { width: 240px }
  </style>${["mines", "logo", "maze"].map(drawing).join("")}`,
);
await browser.close();
await server.stop();
removeBuild();
