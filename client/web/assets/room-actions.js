// Creating, joining and leaving rooms.

import { go } from "./address.js";
import { savedValue } from "./browser-storage.js";
import { isBigScreen } from "./identity.js";
import { preloadGame, roomScreens } from "./preload.js";
import { ask } from "./socket.js";
import { atRoom, enter, forgetRoom, isRacing, roleIn, state } from "./state.js";
import { t } from "./text.js";
import { confirmed } from "./ui/dialog.js";
import { orReload } from "./upgrade.js";

/**
 * The settings that this tab's room was made with. The server never sends a challenge or a ghost
 * back, so the host keeps them for changing other settings, and for racing the ghost again.
 */
export const savedRoomSettings = savedValue("challenge", /** @type {wire.Settings} */ ({}), "sessionStorage");

/** Whether leaving would lose a duel. */
export const isDuelling = ({ room } = state) =>
  Boolean(room?.match?.rated && room.scores?.over === false && roleIn(room) === "player");

/** Whether leaving would give up a round that matters. */
const hasStake = ({ room } = state) =>
  isDuelling() || Boolean(room && isRacing(room) && (!room.solo || (room.daily && !room.practice)));

/** The room takes the place in the history of one that has been left for it. @param {string} path */
const showRoom = (path) => go(path, atRoom() ? "replaceState" : "pushState");

async function mayLeave() {
  return (
    !hasStake() || confirmed(t(isDuelling() ? "duel.leave" : "room.leave.sure"), t("room.leave"), { lasts: hasStake })
  );
}

/**
 * @param {wire.Settings} settings
 * @param {boolean} solo
 */
export async function createRoom(settings, solo) {
  if (!(await mayLeave())) return;
  // The screen and the game are fetched first, because a solo clock may start as soon as the server answers.
  await orReload(Promise.all([roomScreens[solo ? "solo" : "party"].load(), solo && preloadGame(settings)]));
  const room = await enter({ type: "create", settings, solo });
  savedRoomSettings.set(settings);
  showRoom(`r/${room.code}`);
}

/** @param {wire.Pick} pick its puzzle is played unless someone is already waiting with another */
export async function quickRace(pick) {
  if (!(await mayLeave())) return;
  await orReload(roomScreens.party.load());
  showRoom(`r/${(await enter({ type: "quick", ...pick })).code}`);
}

/** @param {string} game */
export async function seekDuel(game) {
  if (!(await mayLeave())) return;
  await orReload(Promise.all([roomScreens.queue.load(), roomScreens.match.load()]));
  await enter({ type: "quick", game, rated: true });
  showRoom(`r/${state.room?.code}`); // a rival may have been found already
}

/**
 * @param {string} code as it was typed
 * @param {string} role
 * @param {string} [password]
 */
export async function joinRoom(code, role, password) {
  const letters = code.toUpperCase().replace(/[^A-Z\d]/g, "");
  const same = state.room && letters.includes(state.room.code);
  if (!same && !(await mayLeave())) return;
  const room = await enter({ type: "join", code, role, password });
  showRoom(isBigScreen ? `tv/${room.code}${location.search}` : `r/${room.code}`);
}

export async function leaveRoom() {
  const { code = "", match, event, group, kept } = state.room ?? {};
  const origin = match && event && !match.day ? `events/${event}` : group && !kept ? `g/${group}` : "";
  const next = atRoom() ? origin : "";
  if (!(await mayLeave())) return;
  await ask({ type: "leave" });
  forgetRoom(code);
  go(next, "replaceState");
}
