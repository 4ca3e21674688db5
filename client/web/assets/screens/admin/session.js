// The operator's sign-in, and what the server tells them.

import { authHeader, fetchJSON, go } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { every, listen } from "../../draw/dom.js";
import { observable, watch } from "../../draw/signal.js";

const REFRESH_EVERY = 10_000;

/** Longer than the gap in a double tap, which systems put at half a second at most. */
const SETTLES_IN = 600;

const savedSignIn = savedValue("admin", "");

/** @returns {RequestInit} */
export const asOperator = () => ({ headers: authHeader(savedSignIn.get()) });

/** A string that changes whenever a row with buttons is added, removed or moved. @param {wire.Overview} all */
const rowsOf = ({ reports, held, bans, nodes }) =>
  JSON.stringify([reports, held, bans, nodes.map(({ faults }) => faults?.map(({ id }) => id))]);

/** @param {() => string} hashOf has the key of a link to sign in with */
export function openSession(hashOf) {
  const now = observable({
    all: /** @type {wire.Overview | undefined} */ (undefined),
    error: /** @type {wire.Error | undefined} */ (undefined),
    signedOut: false,
    linkSpent: false,
  });
  let [asked, settleTimer] = [0, 0];

  /**
   * Makes the page ignore taps for a moment. A press, and the answer to it, may put another row's button or a dialog's
   * under the finger, which the second half of a double tap would then hit.
   */
  function settle() {
    document.body.toggleAttribute("data-settling", true);
    clearTimeout(settleTimer);
    settleTimer = setTimeout(() => document.body.removeAttribute("data-settling"), SETTLES_IN);
  }
  listen(document, "click", ({ target }) => target instanceof Element && target.closest(".button") && settle());

  /** @param {string} path @param {object} [body] */
  function request(path, body) {
    const headers = { ...authHeader(savedSignIn.get()), "Content-Type": "application/json" };
    return fetchJSON(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
  }

  /** Shows the answer, unless a later request has been made. @param {Promise<wire.Overview>} answer */
  async function show(answer) {
    const turn = ++asked;
    const all = await answer;
    if (turn !== asked) return;
    if (now.all && rowsOf(now.all) !== rowsOf(all)) settle();
    Object.assign(now, { all, error: undefined, signedOut: false, linkSpent: false });
  }

  /** @param {wire.Error} error */
  function fail(error) {
    if (error.code === "bad_token") Object.assign(now, { all: undefined, error: undefined, signedOut: true });
    else now.error = error;
  }

  const refresh = () => show(request("api/admin")).catch(fail);

  /** @param {string} key */
  async function signIn(key) {
    go("admin", "replaceState");
    await request("api/admin/sign-in", { key }).then(
      ({ token }) => savedSignIn.set(token),
      (error) => {
        now.linkSpent = error.code === "bad_token";
        fail(error);
      },
    );
    await refresh();
  }

  if (!hashOf()) queueMicrotask(refresh);
  watch(hashOf, (hash) => hash && signIn(hash.slice(1)));
  every(REFRESH_EVERY, () => now.signedOut || document.hidden || refresh());

  /** @param {wire.ModerationAct} act */
  async function act(act) {
    const heading = document.activeElement?.closest("section")?.querySelector("h2");
    await show(request("api/admin/acts", act)).catch((error) =>
      error.code === "bad_token" ? fail(error) : Promise.reject(error),
    );
    if (act.kind === "revoke") await refresh();
    // The button that was pressed may have gone with its act.
    requestAnimationFrame(() => document.activeElement === document.body && heading?.focus({ preventScroll: true }));
  }
  return { now, act, refresh };
}
