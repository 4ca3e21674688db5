import { signal } from "./draw/signal.js";
import { loadText } from "./text.js";
import { reloadBetweenRounds, reloadNow } from "./upgrade.js";

/**
 * A module that is fetched when it is first needed, with its styles and its text.
 * A browser may not try a failed import again, so a failure leads to a reload.
 *
 * @template Module
 * @param {() => Promise<Module>} fetchModule
 * @returns {Lazy<Module>}
 */
export function lazy(fetchModule) {
  const [loaded, failed] = [signal(/** @type {Module | undefined} */ (undefined)), signal(false)];
  /** @type {Promise<Module> | undefined} */
  let loading;

  async function fetchAll() {
    try {
      const module = await fetchModule();
      await loadText();
      loaded.set(module);
      return module;
    } catch {
      failed.set(true);
      reloadBetweenRounds();
      throw { code: "outdated" };
    }
  }

  const load = () => (loading ??= fetchAll());
  return {
    load,
    get() {
      if (!loading) load().catch(() => {}); // `failed` tells
      if (failed.get()) reloadNow();
      return loaded.get();
    },
  };
}
