// Fetching what a round needs before its clock runs.

import { games } from "./games/registry.js";
import { send } from "./socket.js";

/**
 * The screen for each kind of room, which main.js fills in. The screens import the modules that preload them,
 * so those cannot import the screens.
 */
export const roomScreens = /** @type {RoomScreens} */ ({});

/** @param {wire.Settings | wire.Pick} pick */
export async function preloadGame({ game = "", puzzle }) {
  await (await games[game].play.load()).prepare?.(puzzle);
}

/** The room and the puzzle that were last preloaded, since this tab last joined. */
let prepared = "";

/** Call this for a new socket: when it joins, the server forgets that this tab had finished loading. */
export function forgetPreloaded() {
  prepared = "";
}

/** Fetches what the coming rounds need, and asks the server to hold the next one's start until its files are here. @param {wire.Room} room */
export async function preloadRoom({ next, settings, code }) {
  const key = JSON.stringify([code, next]);
  if (key === prepared) return;
  prepared = key;
  const tell = (/** @type {boolean} */ loading) => send({ type: "loading", loading }).catch(() => {});
  // A file that cannot be had leads to a reload, which nobody should wait for.
  const fetchFor = (/** @type {wire.Settings} */ pick) => preloadGame(pick).catch(() => {});
  tell(true);
  await fetchFor(next);
  if (key === prepared) tell(false);
  for (const pick of [settings, settings.series?.alternate ?? next]) fetchFor(pick);
}
