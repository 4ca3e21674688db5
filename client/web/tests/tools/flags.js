// Compares the flags that are served with flag-icons' own, pixel by pixel, and draws the worst in a picture.
// Usage: node tests/tools/flags.js PICTURE.png [ARCHIVE]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/chromium.js";

const [picture, archive = "../../engine/maze/flags/flags.zip"] = process.argv.slice(2);
/** In the screen's pixels: a tile on a laptop, on a 1080p big screen, and on a 3x phone on its side. */
const WIDTHS = [128, 256, 360];

const unzip = (...args) => execFileSync("unzip", args, { encoding: "utf8" });
const flags = unzip("-Z1", archive)
  .match(/^..(?=\.svg)/gm)
  .map((code) => {
    const served = unzip("-p", archive, `${code}.svg`);
    const [viewBox] = served.match(/viewBox="[^"]*"/);
    const shape = viewBox.includes("512") ? "1x1" : "4x3";
    const source = readFileSync(`node_modules/flag-icons/flags/${shape}/${code.toLowerCase()}.svg`, "utf8");
    return { code, pair: [source.replace(/viewBox="[^"]*"/, viewBox), served] };
  });

/** Runs in the page. A pixel's difference is that of its most changed colour, out of 255. */
async function compare({ flags, width }) {
  async function draw(svg) {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height: width * 0.75 });
    const pen = canvas.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, width);
    pen.drawImage(image, 0, 0, width, canvas.height);
    return { canvas, pixels: pen.getImageData(0, 0, width, canvas.height).data };
  }
  const all = [];
  for (const { code, pair } of flags) {
    const [a, b] = await Promise.all(pair.map(draw));
    let [sum, far] = [0, 0];
    for (let i = 0; i < a.pixels.length; i += 4) {
      const off = (colour) => Math.abs(a.pixels[i + colour] - b.pixels[i + colour]);
      const most = Math.max(off(0), off(1), off(2));
      sum += most;
      if (most > 64) far++;
    }
    const count = a.pixels.length / 4;
    all.push({ code, mean: sum / count, far: (100 * far) / count, canvases: [a.canvas, b.canvas] });
  }
  all.sort((a, b) => b.mean - a.mean);
  document.body.replaceChildren(...all.slice(0, 18).flatMap(({ canvases }) => canvases));
  const worst = all.slice(0, 8).map(({ code, mean, far }) => `${code} ${mean.toFixed(1)} (${far.toFixed(1)}%)`);
  return `${(all.reduce((sum, { mean }) => sum + mean, 0) / all.length).toFixed(2)}; worst ${worst.join(", ")}`;
}

const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 6 * 360 + 16, height: 600 } });
  console.log("Mean difference of a pixel out of 255, and in brackets the share of pixels that are over 64 apart");
  for (const width of WIDTHS) console.log(`${width} wide: ${await page.evaluate(compare, { flags, width })}`);
  await page.screenshot({ path: picture, fullPage: true });
} finally {
  await browser.close();
}
