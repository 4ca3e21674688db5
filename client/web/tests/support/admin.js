import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { findPathByFlags } from "./atlas.js";
import { mouse } from "./hands.js";
import { button, playSolo, ranking } from "./screens.js";

/** A one-time link, as the operator's command prints it. */
export const adminLink = ({ url, data }) =>
  String(execFileSync(process.env.TESTED_BINARY, ["admin", "--url", url, "--data", data])).match(/http\S+/)[0];

export async function report(page, subject = 0) {
  await button(page, "Report").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption({ index: subject });
  await button(page, "Send the report").click();
  await page.getByText("The report has been sent.").waitFor();
  await button(page.getByRole("dialog").last(), "Close").click();
}

/** Walks the maze that is on the page at so many milliseconds a step, and returns why the run is not ranked, or "" if it is. */
export async function walkEvenly(page, pace) {
  await page.locator(".way").first().waitFor();
  const [, ...steps] = await findPathByFlags(page);
  const began = Date.now();
  for (const [i, step] of steps.entries()) {
    await page.waitForTimeout(Math.max(0, began + pace * i - Date.now()));
    await mouse.open(page, step);
  }
  const reason = ranking(page).filter({ hasText: /waits for review|day’s table/ });
  await expect(reason.or(page.locator(".standing"))).toBeVisible();
  return (await reason.allTextContents()).join();
}

/** Has a run held for its even pace. A busy machine can make the pace uneven, so it walks up to three mazes. */
export async function playLikeAScript(page) {
  for (let left = 3; left > 0; left--) {
    await page.goto("");
    await playSolo(page, "Flag maze");
    if (await walkEvenly(page, 1000)) break;
  }
  await expect(ranking(page)).toContainText("waits for review");
}
