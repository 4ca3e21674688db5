// What this browser has played lately, so that other screens can lead back to it.

import { savedValue } from "./browser-storage.js";
import { today } from "./clock.js";
import { effect, watch } from "./draw/signal.js";
import { firstGame, games } from "./games/registry.js";
import { connection } from "./socket.js";
import { isRacing, state } from "./state.js";

/** The table that the leaderboards open on. */
export function savedLeaderboard() {
  const { name, categories } = firstGame();
  return savedValue("records", { game: /** @type {string} */ (name), category: categories[0], period: "all" });
}

/** The date and the room of the player's unfinished try at a game's daily puzzle. @param {string} game */
export const savedDailyTry = (game) => savedValue(`try.${game}`, { date: "", code: "" });

/** The code of the room in which today's try at a game is running, or "". @param {string} game */
export function runningDailyTry(game) {
  const { date, code } = savedDailyTry(game).get();
  return code && date === today() ? code : "";
}

/** Records the category of each round that the player races, and any daily try that is running. */
export function rememberLastPlayed() {
  const played = () => state.room?.boards[connection.player] && state.room;
  watch(
    () => `${played()?.code} ${played()?.round}`,
    () => {
      const { game = "", category = "", daily } = played() ?? {};
      if (!daily && games[game]?.categories.includes(category))
        savedLeaderboard().set({ ...savedLeaderboard().get(), game, category });
    },
  );
  effect(() => {
    const room = played();
    if (!room?.daily) return;
    const [kept, code] = [savedDailyTry(room.game), isRacing(room) && !room.practice ? room.code : ""];
    if (kept.get().code !== code) kept.set({ date: room.daily, code });
  });
}
