// Boards and replays from files, which the server reads and does not keep.

import { fetchJSON, go } from "../../../address.js";
import { savedValue } from "../../../browser-storage.js";
import { textOf } from "../../../text.js";
import { MAX_FILE_BYTES } from "../constants.js";

textOf("files"); // why a file is refused

/** @typedef {{ number: number, challenge: string, run: wire.ImportedRun }} OpenedReplay */

/** A tab keeps this many replays, so that Back finds the one that it left. */
const KEPT = 5;

/** The latest last. They outlast a reload. */
const savedReplays = savedValue("replays", /** @type {OpenedReplay[]} */ ([]), "sessionStorage");

/** @param {string} number as in the address, or "" for the latest */
export const openedReplay = (number) =>
  savedReplays
    .get()
    .filter((opened) => !number || String(opened.number) === number)
    .pop();

/**
 * Opens a board as a challenge, and a replay on its own page.
 *
 * @param {Blob} body
 */
export async function openFile(body) {
  // A server that hangs up on a large upload would look like a lost connection.
  if (body.size > MAX_FILE_BYTES) throw { code: "large_file" };
  const answer = await fetchJSON("api/import/mines", { method: "POST", body });
  if (!answer.run) return go(`c/${answer.challenge}`);
  const number = (openedReplay("")?.number ?? 0) + 1;
  savedReplays.set([...savedReplays.get(), { ...answer, number }].slice(-KEPT));
  go(`file/${number}`);
}
