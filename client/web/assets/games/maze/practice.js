// Practice mazes, which the server picks from what the player or their class has met.

import { fetchJSON } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { asPlayer } from "../../resource.js";
import { createRoom } from "../../room-actions.js";
import { state } from "../../state.js";

const OWN_BORDERS = "api/me";

const savedRoom = savedValue("practice", "", "sessionStorage");
const savedSource = savedValue("practiceSource", OWN_BORDERS, "sessionStorage");

/**
 * Starts a practice maze. A wrong step only costs time, so that the player meets every border on the route.
 *
 * @param {wire.MazeOptions} options
 * @param {string} [source] an event's route, to practise its class's borders with the event's options
 */
export async function practise({ region, size, showNames, showMap }, source = OWN_BORDERS) {
  const request = { ...asPlayer("POST"), body: JSON.stringify({ region, size }) };
  const { game, challenge, puzzle } = await fetchJSON(`${source}/practice`, request);
  await createRoom({ game, challenge, puzzle: { ...puzzle, showNames, showMap }, onMine: "penalty" }, true);
  savedRoom.set(state.room?.code ?? "");
  savedSource.set(source);
}

/** @type {Practice} */
export const practice = {
  isIn: ({ code }) => savedRoom.get() === code,
  next: ({ settings }) => practise(/** @type {wire.MazeOptions} */ (settings.puzzle), savedSource.get()),
  nextLabel: "solo.practiseOn",
  note: "ranked.borders",
};
