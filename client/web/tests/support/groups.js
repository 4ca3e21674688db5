// Groups and classes, set up as a person would.

import { expect } from "@playwright/test";
import { button, closeSheet, sheet } from "./screens.js";

/** Makes one from the Friends tab, and returns the address of its page. */
export async function makeGroup(page, name, kind = "New group") {
  await page.goto("friends");
  await button(page, kind).click();
  await page.getByLabel("Name of the group").fill(name);
  await button(page, "Create").click();
  await page.locator(".group").waitFor();
  return page.url();
}

export async function invitationOf(page) {
  await button(page, "Invite").click();
  const link = await sheet(page).getByLabel("Link to the group").inputValue();
  await closeSheet(page);
  return link;
}

export async function joinGroup(page, invitation) {
  await page.goto(invitation);
  await button(page, "Join the group").click();
  await page.locator(".group").waitFor();
}

/** Each row of a table, as its cells with spaces between. */
export const tableOf = (page, card) =>
  page
    .locator(`${card} tbody tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll("bdi, td")].map((cell) => cell.textContent).join(" ")),
    );

export async function addPupils(page, text) {
  await button(page, "Add pupils").click();
  await page.getByLabel("Names").fill(text);
  await page.locator(".roster").waitFor();
  const read = await page.locator(".roster bdi").allTextContents();
  await button(sheet(page), "Add pupils").click();
  await expect(page.locator("dialog")).toHaveCount(0);
  return read;
}

/** Does what loads the page as another player. */
export async function switching(page, act) {
  await Promise.all([page.waitForEvent("load"), act()]);
  await page.locator('.connection[data-state="online"]').waitFor({ state: "attached" });
}

/** Gives a browser a passkey store of its own, with any passkeys that a phone's maker would have synced to it. */
export async function authenticator(page, synced = []) {
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("WebAuthn.enable");
  const options = {
    protocol: "ctap2",
    transport: "internal",
    hasResidentKey: true,
    hasUserVerification: true,
    isUserVerified: true,
  };
  const { authenticatorId } = await chromium.send("WebAuthn.addVirtualAuthenticator", { options });
  for (const credential of synced) await chromium.send("WebAuthn.addCredential", { authenticatorId, credential });
  return async () => (await chromium.send("WebAuthn.getCredentials", { authenticatorId })).credentials;
}
