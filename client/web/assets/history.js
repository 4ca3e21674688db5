// The browser's history. Each open sheet has an entry in it, so that Back closes the sheet and stays on the page.

import { signal } from "./draw/signal.js";

/** Where the page is. The address bar can be a moment behind, while a sheet's entry is being taken away. */
export const address = signal(location.href);

/** The open sheets, the uppermost last, each with the address that it was opened at. */
export const sheets = signal(/** @type {{ close(): void, over: string }[]} */ ([]));

/** Going back takes the browser a moment, and changes to the history must wait for it. @type {(() => void)[]} */
const waiting = [];
let goingBack = false;
/** The address that the current entry was last given. */
let written = location.href;

/** How many sheets the current entry stands for. @returns {number} */
const depth = () => history.state?.sheets ?? 0;

/** @param {(() => void)[]} changes */
function inTurn(...changes) {
  waiting.push(...changes);
  while (!goingBack && waiting.length > 0) waiting.shift()?.();
}

/** @param {number} kept how many sheets stay open */
function closeSheetsAbove(kept) {
  const closing = sheets.get().slice(kept).reverse();
  sheets.set(sheets.get().slice(0, kept));
  for (const sheet of closing) sheet.close();
  inTurn(() => {
    goingBack = depth() > kept;
    if (goingBack) history.go(kept - depth());
  });
}

export const closeSheets = () => closeSheetsAbove(0);

/**
 * @param {() => void} close is called when the sheet is to go, whether by Back or by the function returned
 * @returns {() => void} closes it, and any above it
 */
export function addSheet(close) {
  const [sheet, below] = [{ close, over: address.get() }, sheets.get().length];
  sheets.set([...sheets.get(), sheet]);
  inTurn(() => history.pushState({ sheets: below + 1 }, ""));
  return () => {
    if (sheets.get()[below] === sheet) closeSheetsAbove(below);
  };
}

/**
 * @param {string} url
 * @param {"pushState" | "replaceState"} how a new entry also closes the sheets
 */
export function navigate(url, how) {
  const isNew = how === "pushState";
  if (isNew) closeSheets();
  inTurn(() => {
    if (url !== location.href) history[how](isNew ? null : history.state, "", url);
    written = url;
    if (isNew) scrollTo(0, 0);
  });
  address.set(url);
}

/** Changes the address bar, for a reload or a copied link, and leaves the screen as it is. @param {string} url */
export const showAddress = (url) =>
  inTurn(() => {
    history.replaceState(history.state, "", url);
    written = url;
  });

/** After Forward or a reload, an entry may stand for a sheet that is gone. */
const forgetClosedSheets = () =>
  depth() > sheets.get().length && history.replaceState({ sheets: sheets.get().length }, "");

addEventListener("popstate", () => {
  if (goingBack || sheets.get()[depth()]?.over.split("?")[0] === location.href.split("?")[0]) {
    history.replaceState(history.state, "", written); // the address may have changed under the sheet
  } else {
    written = location.href;
    address.set(written);
  }
  if (goingBack) {
    goingBack = false;
    return inTurn();
  }
  forgetClosedSheets();
  closeSheetsAbove(depth());
});
forgetClosedSheets();
