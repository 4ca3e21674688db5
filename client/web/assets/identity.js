// Who this browser plays as. Script storage holds it, and a cookie that the server
// sets holds a copy: Safari wipes the first after seven days without a visit.

import { authHeader, fetchOK, fetchStarted, route, siteURL } from "./address.js";
import { savedValue } from "./browser-storage.js";
import { t } from "./text.js";

/** A big screen is a guest of its own, or it would take the seat of whoever opened it. */
export const isBigScreen = route().page === "tv";
export const identityStorage = isBigScreen ? "sessionStorage" : "localStorage";

export const savedToken = savedValue("token", "", identityStorage);
export const savedName = savedValue("name", "", identityStorage);

/** Stands for the token of a player who is yet to be made, where the cookie has another's. */
export const NEW_PLAYER = "new";

/** When the browser last took on another player. Its other tabs then follow. */
export const switchedAt = savedValue("switchedAt", 0, identityStorage);

/** Whether that has happened since this page was loaded, which is then about to load again. */
export const hasSwitched = () => switchedAt.get() > performance.timeOrigin;

/** For a streamer: no screen shows a room's code, and its address is r/-. */
export const hidesCode = savedValue("hidesCode", false);

export function suggestName() {
  const names = t("name.suggestions").split(",");
  return `${names[Math.floor(Math.random() * names.length)]} ${10 + Math.floor(Math.random() * 90)}`;
}

export const savedErasure = savedValue("erasedAt", 0, identityStorage);

/** Forgets a name from before the player erased their data, here or on another device. It reports whether it has. */
export function noteErasure(at = 0) {
  if (at <= savedErasure.get()) return false;
  savedErasure.set(at);
  savedName.set(suggestName());
  return true;
}

/**
 * The token to say hello with, or "" for a new player. It throws if the cookie cannot
 * be read just now, since a new player would then take the old one's place in it.
 */
export async function ownToken() {
  if (savedToken.get() === NEW_PLAYER) return "";
  if (savedToken.get() || isBigScreen) return savedToken.get();
  const answer = await fetchStarted(siteURL("api/me/cookie"), { method: "POST" });
  if (answer.status === 429 || answer.status >= 500) throw { code: "offline" };
  /** @type {{ token?: string, name?: string }} */
  const { token = "", name } = await answer.json().catch(() => ({}));
  if (token && name) savedName.set(name);
  return token;
}

/** If it fails, the next visit tries again. */
export function keepInCookie() {
  if (isBigScreen || !savedToken.get()) return;
  fetchOK("api/me/cookie", { method: "PUT", headers: authHeader(savedToken.get()), body: savedName.get() }).catch(
    () => {},
  );
}

/** What a device link, a code or a card has offered. It is taken out of the address at once, so that it stays out of the history. */
export const offeredIdentity = savedValue("offered", "", "sessionStorage");
