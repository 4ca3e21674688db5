// The players that this browser holds, of whom it is one at a time.

import { siteURL } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { games } from "../../games/registry.js";
import { offeredIdentity, savedErasure, savedName, savedToken, suggestName, switchedAt } from "../../identity.js";
import { savedDailyTry } from "../../last-played.js";
import { connection } from "../../socket.js";
import { savedSeats } from "../../state.js";
import { savedAudience } from "../../ui/preferences.js";

/** @typedef {Omit<wire.DevicesPass, "player">} Pass */

/** Those that it is not just now, the latest first. */
export const otherPlayers = savedValue("players", /** @type {Pass[]} */ ([]));

/** The name on the class's roster, if the player is a pupil. */
export const savedPupil = savedValue("pupil", "");

/** A token begins with its player's id, which fills this many of its characters. */
const ID_CHARACTERS = 21;

/** @param {Pass} a @param {Pass} b */
const isSamePlayer = (a, b) => a.token.slice(0, ID_CHARACTERS) === b.token.slice(0, ID_CHARACTERS);

/** @param {Pass} pass */
export const forgetPlayer = (pass) =>
  otherPlayers.set(otherPlayers.get().filter((other) => !isSamePlayer(other, pass)));

/**
 * Makes the browser this player, and loads a page. The one that it was is kept, unless that is a pupil:
 * their card brings them back, and the next child at the tablet must not be able to.
 *
 * @param {Pass} pass
 * @param {string} path
 */
export function playAs(pass, path) {
  const current = { token: savedToken.get(), name: savedName.get(), erasedAt: savedErasure.get() };
  const isAnother = !isSamePlayer(current, pass);
  if (isAnother && current.token.length > ID_CHARACTERS && !connection.signedOut && !savedPupil.get())
    otherPlayers.set([current, ...otherPlayers.get()]);
  forgetPlayer(pass);
  savedToken.set(pass.token);
  savedName.set(pass.name || (isAnother ? suggestName() : current.name));
  savedErasure.set(pass.erasedAt || 0);
  savedPupil.set(pass.pupil ?? "");
  if (isAnother)
    for (const saved of [savedSeats, savedAudience, ...Object.keys(games).map(savedDailyTry)]) saved.clear();
  offeredIdentity.clear();
  switchedAt.set(Date.now());
  history.replaceState(null, "", siteURL(path));
  location.reload();
}
