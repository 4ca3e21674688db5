import { listen } from "./draw/dom.js";
import { onDispose } from "./draw/signal.js";

/**
 * Keeps the screen on for as long as the current part lasts. A browser lets the
 * lock go whenever the tab is hidden, Safari grants it only after a tap, and plain HTTP has none.
 */
export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let [asking, wanted] = [false, true];
  async function take(again = false) {
    if (asking || document.hidden || (lock && !lock.released && !again)) return;
    asking = true;
    const old = lock;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    old?.release();
    if (!wanted) lock?.release();
  }
  take();
  listen(document, "visibilitychange", () => take(true));
  listen(document, "click", () => take());
  onDispose(() => {
    wanted = false;
    lock?.release();
  });
}
