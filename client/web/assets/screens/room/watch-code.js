// For someone whose screen is on a stream: links that only watch, and a code that is nowhere to be seen.

import { go, route } from "../../address.js";
import { ROOM_CODE_LENGTH } from "../../constants.js";
import { watch } from "../../draw/signal.js";
import { hidesCode } from "../../identity.js";
import { resource } from "../../resource.js";

/** Whether a room is known here only by a code for watching. @param {string} code */
export const isWatchCode = (code) => code.length > ROOM_CODE_LENGTH;

/** Follows the code that lets people watch a room and not join it. @param {() => string} code */
export function followWatchCode(code) {
  /** @type {Resource<{ code: string }>} */
  const answer = resource(() => (isWatchCode(code()) ? "" : `api/rooms/${code()}/watch`));
  return () => (isWatchCode(code()) ? code() : answer.value?.code);
}

/** Keeps the room's code out of the address bar while codes are hidden. @param {() => string} code */
export function hideCodeInAddress(code) {
  watch(
    () => `${route().id} ${hidesCode.get()}`,
    () => {
      const id = hidesCode.get() ? "-" : code();
      if (route().page === "r" && route().id !== id) go(`r/${id}`, "replaceState");
    },
  );
}
