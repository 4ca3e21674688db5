// Practice mazes, which the server picks from what the player or their class has met.

import { authHeader, fetchJSON } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { createRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { state } from "../../state.js";

const OWN_BORDERS = "api/me";

const savedRoom = savedValue("practice", "", "sessionStorage");
const savedSource = savedValue("practiceSource", OWN_BORDERS, "sessionStorage");

/** @param {wire.Room} room */
export const isPractising = ({ code, game }) => savedRoom.get() === code && game === "maze";

/**
 * A mine only costs time, so that every border on the route is met.
 *
 * @param {wire.MazeOptions} options
 * @param {string} [source] an event's route, for its class's borders and by its options
 */
export async function practise({ region, size, showNames, showMap }, source = OWN_BORDERS) {
  const request = { method: "POST", headers: authHeader(connection.token), body: JSON.stringify({ region, size }) };
  const { game, challenge, puzzle } = await fetchJSON(`${source}/practice`, request);
  await createRoom({ game, challenge, puzzle: { ...puzzle, showNames, showMap }, onMine: "penalty" }, true);
  savedRoom.set(state.room?.code ?? "");
  savedSource.set(source);
}

/** Deals the next maze from the same borders as this room's. @param {wire.Room} room */
export const practiseOn = ({ settings }) =>
  practise(/** @type {wire.MazeOptions} */ (settings.puzzle), savedSource.get());
