// Boards and replays from files, which the server reads and does not keep.

import { fetchJSON, go } from "./address.js";
import { signal } from "./draw/signal.js";
import { saved } from "./saved.js";
import { textOf } from "./text.js";

textOf("files"); // why a file is refused

const LARGEST_FILE = 1024 * 1024;

/**
 * @typedef {object} ImportedRun as /api/import gives it
 * @property {wire.Replay} replay
 * @property {unknown} review
 * @property {string} [recording]
 */

/** @typedef {{ challenge: string, run: ImportedRun }} OpenedReplay */

const savedReplay = saved("replay", /** @type {OpenedReplay | undefined} */ (undefined), "sessionStorage");

/** The replay that this tab opened last, which outlasts a reload. */
export const openedReplay = signal(savedReplay.get());

/**
 * Opens a board as a challenge, and a replay on its own page.
 *
 * @param {Blob} body
 */
export async function openFile(body) {
  // A server that hangs up on a large upload would look like a lost connection.
  if (body.size > LARGEST_FILE) throw { code: "large_file" };
  const answer = await fetchJSON("api/import/mines", { method: "POST", body });
  if (!answer.run) return go(`c/${answer.challenge}`);
  savedReplay.set(answer);
  openedReplay.set(answer);
  go("file");
}
