// The way back to a seat that is waiting.

import { fetchJSON, linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { hidesCode } from "../../identity.js";
import { asPlayer } from "../../resource.js";
import { joinRoom, leaveRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { savedSeats, state } from "../../state.js";
import { t } from "../../text.js";
import { button } from "../../ui/controls.js";

/** How many of this browser's latest rooms are asked about. */
const ROOMS_ASKED = 3;

/** @returns {Promise<{ code: string, solo: boolean } | undefined>} the latest room that has kept the player's seat */
async function findSeat() {
  const codes = savedSeats
    .get()
    .flatMap(([code, role]) => (role === "player" && code !== state.room?.code ? code : []));
  for (const code of codes.slice(0, ROOMS_ASKED)) {
    /** @type {wire.Seat | undefined} */
    const seat = await fetchJSON(`api/rooms/${code}/seat`, asPlayer()).catch(() => undefined);
    if (seat?.waits) return { code, solo: seat.solo };
  }
  return undefined;
}

/** @param {{ code: string, solo: boolean }} room */
const whereText = ({ code, solo }) =>
  solo ? t("home.seated.solo") : t("home.seated", { code: hidesCode.get() ? "••••••" : code });

/** A solo game that is over, or not begun, is nothing to go back to. */
export const isSeated = ({ room } = state) =>
  Boolean(room && (!room.solo || room.queue || (room.phase === "playing" && room.startsAt > 0)));

/** It offers the room that this tab is in, or else one that a closed tab has left behind. */
export const waitingSeat = part(() => {
  const left = signal(/** @type {Awaited<ReturnType<typeof findSeat>>} */ (undefined));
  watch(
    () => connection.state === "online" && connection.player,
    async (player) => player && left.set(await findSeat()),
  );
  /** @param {string} code */
  const takeBack = (code) => joinRoom(code, "player").finally(() => left.set(undefined));
  return () => {
    const [{ room }, other] = [state, left.get()];
    if (room && isSeated()) {
      const back = h("a", { class: "button primary", ...linkTo(`r/${room.code}`) }, t("home.return"));
      return h(
        "div",
        { class: "seated" },
        h("p", {}, room.queue ? t("duel.seeking") : whereText(room)),
        back,
        button(t("room.leave"), leaveRoom),
      );
    }
    return (
      other &&
      h(
        "div",
        { class: "seated" },
        h("p", {}, whereText(other)),
        button(t("home.return"), () => takeBack(other.code), { kind: "primary" }),
      )
    );
  };
});
