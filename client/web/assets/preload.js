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

/** The round that has been prepared for, since this tab last joined. */
let prepared = "";

/** For a new socket, since joining resets what the server has been told. */
export function forgetPreloaded() {
  prepared = "";
}

/** Fetches what the coming rounds need, and has "go" wait for what the next one does. @param {wire.Room} room */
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
