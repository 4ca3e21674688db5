// Reloading a page that the server has moved on from, at a moment when nothing is lost by it.

import { assetURL } from "./address.js";
import { savedValue } from "./browser-storage.js";
import { tickingNow } from "./clock.js";
import { effect, observable } from "./draw/signal.js";

const OWN_VERSION = assetURL(".").split("/").at(-2);

/** Versions that this tab has reloaded for. While nodes of two take turns, it would otherwise never stop. */
const reloadedFor = savedValue("reloadedFor", /** @type {string[]} */ ([]), "sessionStorage");

export const upgrade = observable({
  /** The server has another version, or a file is missing. */
  due: false,
  /** A screen cannot be shown until the page has been reloaded. */
  underWay: false,
});

let [serverVersion, filesMissing] = ["", false];

/** @param {string | undefined} version the server's */
export function noteVersion(version = "") {
  serverVersion = version;
  upgrade.due = filesMissing || ![OWN_VERSION, ...reloadedFor.get()].includes(version);
}

export function reloadBetweenRounds() {
  upgrade.due = filesMissing = true;
}

/** boot.js does the work, and waits for the server if need be. */
export function reloadNow() {
  upgrade.underWay = true;
  dispatchEvent(new Event("missingfile"));
}

/** For files that the player is waiting for, whatever else is going on. @param {Promise<unknown>} loading */
export const orReload = (loading) =>
  loading.catch((error) => {
    reloadNow();
    throw error;
  });

/** Whether a reload would take away a dialog, or something that has been typed. */
function isBusy() {
  const typed = [...document.querySelectorAll("input[data-draft]")];
  return Boolean(document.querySelector("dialog")) || typed.some((el) => el instanceof HTMLInputElement && el.value);
}

/** @param {() => boolean} isBetweenRounds */
export function reloadWhenDue(isBetweenRounds) {
  const isCalm = () => isBetweenRounds() && !isBusy();
  effect(() => {
    if (!upgrade.due || !tickingNow() || !isCalm()) return;
    upgrade.due = false;
    dispatchEvent(new Event("missingfile"));
  });
  // Getting ready takes a moment, in which the next round may begin.
  addEventListener("aboutToReload", (event) => {
    if (!upgrade.underWay && !isCalm()) event.preventDefault();
    else reloadedFor.set([...new Set([serverVersion, ...reloadedFor.get()])].slice(0, 4));
  });
}
