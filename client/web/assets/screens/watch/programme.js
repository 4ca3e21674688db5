// Chooses the live game that the Watch tab shows, and when to move on from it.

import { every } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { polling, resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { state } from "../../state.js";
import { RECAP_MS } from "../story/recap.js";
import { openLine } from "./line.js";

const ASK_EVERY_MS = 3000;
/** A room is left so long after its last round, and so long after anything last moved in it. */
const [AFTER_END_MS, AFTER_STILLNESS_MS] = [RECAP_MS + 3000, 45_000];
/** One that has been left is not gone back to sooner than this, unless it is chosen. */
const REST_MS = 20_000;

/** Call it in a part's setup. @param {{ code: string, event: string }} asked a room to stay with, or an event to keep to */
export function followProgramme({ code, event }) {
  const [line, beat] = [openLine(), polling(ASK_EVERY_MS)];
  /** @type {Resource<wire.Live>} */
  const list = resource(
    () => `api/live${event ? `?event=${encodeURIComponent(event)}` : ""}#${beat()} ${connection.player}`,
  );
  /** @type {Signal<{ watch: string, chosen: boolean, interest: number } | undefined>} */
  const on = signal(undefined);
  /** When each game was left. @type {Map<string, number>} */
  const left = new Map();
  let [changedAt, lastSeen, staysWith] = [0, "", code];

  /** The viewer's own room is on their other socket. */
  const games = () =>
    (list.value?.games ?? []).filter(
      (game) =>
        game.interest > 0 &&
        !game.racers.some(({ player }) => player === connection.player) &&
        !(
          game.kind === "group" &&
          state.room?.group &&
          state.room.members.some(({ player }) => player === game.racers[0]?.player)
        ),
    );

  /** @param {{ watch: string, private?: boolean, interest: number }} game @param {boolean} chosen */
  function tune(game, chosen) {
    on.set({ watch: game.watch, chosen, interest: game.interest });
    changedAt = performance.now();
    line.tune(game.watch, Boolean(game.private));
  }

  /** @param {wire.LiveGame} [better] the best that is on */
  function isDone(better) {
    const [{ room, lost }, current] = [line.now, on.get()];
    const seen = `${room?.round} ${room?.phase} ${room?.racers.map(({ progress }) => progress)}`;
    const isNewRound = Boolean(room) && !lastSeen.startsWith(`${room?.round} `) && !lastSeen.startsWith("undefined");
    if (seen !== lastSeen) [lastSeen, changedAt] = [seen, performance.now()];
    const still = performance.now() - changedAt;
    if (lost || (current?.watch === staysWith && staysWith)) return lost;
    if (isNewRound && !current?.chosen && (better?.interest ?? 0) > (current?.interest ?? 0) + 1) return true;
    const isOver = room && !["playing", "countdown"].includes(room.phase) && !room.nextAt;
    return still > (isOver ? AFTER_END_MS : AFTER_STILLNESS_MS);
  }

  function look() {
    const [current, time] = [on.get(), performance.now()];
    const next = games().find(
      ({ watch }) => watch !== current?.watch && time - (left.get(watch) ?? -Infinity) > REST_MS,
    );
    if (document.hidden || (current && !isDone(next))) return;
    if (current) left.set(current.watch, time);
    // A room that was asked for by its code is given up only if it refuses. A socket that has dropped is tried again.
    if (current?.watch === staysWith && connection.state === "online" && !line.now.room) staysWith = "";
    if (staysWith) return connection.state === "online" && tune({ watch: staysWith, private: true, interest: 0 }, true);
    if (next) return tune(next, false);
    on.set(undefined);
    if (current) line.close();
  }

  every(1000, look);
  watch(
    () => list.value ?? connection.state,
    () => queueMicrotask(look),
  );
  return {
    line,
    games,
    list,
    on: on.get,
    /** @param {wire.LiveGame} game */
    choose(game) {
      staysWith = "";
      tune(game, true);
    },
  };
}
