// Fetching what a round needs before its clock runs.

import { games } from "./games/games.js";
import { lazy } from "./lazy.js";
import { send } from "./socket.js";

export const roomScreens = {
  solo: lazy(() => import("./screens/solo.js")),
  race: lazy(() => import("./screens/race.js")),
  queue: lazy(() => import("./screens/queue.js")),
  match: lazy(() => import("./screens/match.js")),
  television: lazy(() => import("./screens/television.js")),
};

/** @param {wire.Settings | wire.Pick} pick */
export async function prepareGame({ game = "", puzzle }) {
  await (await games[game].play.load()).prepare?.(puzzle);
}

/** The round that has been prepared for, since this tab last joined. */
let prepared = "";

/** For a new socket, since joining resets what the server has been told. */
export function prepareAfresh() {
  prepared = "";
}

/** Fetches what the coming rounds need, and has "go" wait for what the next one does. @param {wire.Room} room */
export async function prepareRoom({ next, settings, code }) {
  const key = JSON.stringify([code, next]);
  if (key === prepared) return;
  prepared = key;
  const tell = (/** @type {boolean} */ loading) => send({ type: "loading", loading }).catch(() => {});
  // A file that cannot be had leads to a reload, which nobody should wait for.
  const fetchFor = (/** @type {wire.Settings} */ pick) => prepareGame(pick).catch(() => {});
  tell(true);
  await fetchFor(next);
  if (key === prepared) tell(false);
  for (const pick of [settings, settings.series?.alternate ?? next]) fetchFor(pick);
}
