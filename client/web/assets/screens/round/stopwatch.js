import { serverNow, tickingNow } from "../../clock.js";
import { h, part } from "../../draw/dom.js";
import { isLive } from "../../socket.js";
import { textOf, timeText } from "../../text.js";
import { icon } from "../../ui/icon.js";

const t = textOf("round");

/** The time left is shown once there is less than this. */
const HURRY_MS = 90_000;

/**
 * Follows how long a round has run. The server stops its clock while it is away, so this
 * one stands while the server cannot be heard. A crash is noticed a moment after the
 * server's last write; then this waits for the server's clock, and does not go back.
 *
 * @param {() => wire.Room} room
 */
export function followElapsed(room) {
  let [round, shown] = [0, 0];
  return () => {
    const { startsAt, interrupted } = room();
    if (round !== room().round) [round, shown] = [room().round, startsAt > 0 ? serverNow() - startsAt : 0];
    if (isLive()) shown = startsAt > 0 ? Math.max(tickingNow() - startsAt, interrupted ? shown : 0) : 0;
    return shown;
  };
}

/**
 * The time of one racer, or of the round, once they have stopped.
 *
 * @param {wire.Room} room
 * @param {string} player "" for all
 */
export function finalTime(room, player) {
  const racers = room.racers.filter((racer) => !player || racer.player === player);
  const stopped = racers.every((racer) => racer.status !== "playing");
  return stopped ? Math.max(0, ...racers.map(({ timeMs = 0 }) => timeMs)) : undefined;
}

/** A time is slow to format, and changes at one tick in ten. @type {Part<{ seconds: number }>} */
const digits = part(
  (props) => () => h("span", { role: "timer", "data-gauge": "time" }, timeText(props().seconds * 1000, 0)),
);

/** A racer's clock, or the round's, and the time left when that runs short. @type {Part<{ room: wire.Room, player: string }>} */
export const stopwatch = part((props) => {
  const elapsed = followElapsed(() => props().room);
  return () => {
    const { room, player } = props();
    const left = room.phase === "playing" && room.endsAt > 0 ? room.endsAt - room.startsAt - elapsed() : Infinity;
    const seconds = Math.floor((finalTime(room, player) ?? elapsed()) / 1000);
    return h(
      "span",
      { class: left < HURRY_MS ? "stopwatch hurrying" : "stopwatch" },
      h("span", { class: "gauge" }, icon("clock"), digits({ seconds })),
      left < HURRY_MS && h("span", { class: "hurry" }, t("arena.left", { time: timeText(left + 999, 0) })),
    );
  };
});
