import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { findPathByFlags } from "./atlas.js";
import { mouse } from "./hands.js";
import { button, playSolo, ranking } from "./screens.js";

/** A one-time link, as the operator's command prints it. */
export const adminLink = ({ url, data }) =>
  String(execFileSync(process.env.TESTED_BINARY, ["admin", "--url", url, "--data", data])).match(/http\S+/)[0];

export async function report(page) {
  await button(page, "Report").click();
  await button(page, "Send the report").click();
  await page.getByText("The report has been sent.").waitFor();
  await button(page, "Close").click();
}

/** Walks a maze at an even pace, however busy the machine, and so has the run held. */
export async function playLikeAScript(page) {
  await page.goto("");
  await playSolo(page, "Flag maze");
  await page.locator(".way").first().waitFor();
  const [, ...steps] = await findPathByFlags(page);
  const began = Date.now();
  for (const [i, step] of steps.entries()) {
    await page.waitForTimeout(Math.max(0, began + 1000 * i - Date.now()));
    await mouse.open(page, step);
  }
  await expect(ranking(page)).toContainText("waits for review");
}
