// Practice mazes, which the server picks from what the player has met.

import { bearing, fetchJSON } from "./address.js";
import { createRoom } from "./rooms.js";
import { saved } from "./saved.js";
import { connection } from "./socket.js";
import { state } from "./state.js";

const savedRoom = saved("practice", "", "sessionStorage");

/** @param {wire.Room} room */
export const isPractising = ({ code, game }) => savedRoom.get() === code && game === "maze";

/** A mine only costs time, so that every border on the route is met. @param {wire.MazeOptions} options */
export async function practise({ region, size, showNames, showMap }) {
  const request = { method: "POST", headers: bearing(connection.token), body: JSON.stringify({ region, size }) };
  const { game, challenge, puzzle } = await fetchJSON("api/me/practice", request);
  await createRoom({ game, challenge, puzzle: { ...puzzle, showNames, showMap }, onMine: "penalty" }, true);
  savedRoom.set(state.room?.code ?? "");
}
