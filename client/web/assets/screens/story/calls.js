// The short lines that call what happens in a race.

import { serverNow } from "../../clock.js";
import { isolated, ordinalText, textOf, timeText } from "../../text.js";
import { nameOf } from "../../ui/name.js";

const t = textOf("story", "round");

/** Someone takes the lead once the one who had it is this far behind. */
const CLEAR_LEAD_MS = 400;
/** Finishes and mines further down the field go uncalled. */
const MOST_CALLED = 8;

/** @typedef {import("./gaps.js").Placed} Placed */

/**
 * Returns a function that is given one round's scenes in turn, and gives the weightiest thing that has happened since
 * the last, or "". A mine that only freezes is called where the racer's board is open: elsewhere it would be a hint.
 */
export function caller() {
  /** @type {Map<string, { status: string, mines: string }>} */
  let before = new Map();
  let leader = "";
  /** @param {wire.Room} room @param {Placed[]} placed */
  return (room, placed) => {
    const [was, lines] = [before, /** @type {string[]} */ ([])];
    before = new Map();
    placed.forEach((racer, place) => {
      const { player, status, timeMs = 0, hitAt } = racer;
      const { frozenUntil = 0, lives } = room.boards[player] ?? {};
      const [mines, old] = [`${hitAt} ${lives} ${frozenUntil}`, was.get(player)];
      before.set(player, { status, mines });
      if (old?.status !== "playing" || (place >= MOST_CALLED && player !== leader)) return;
      const name = isolated(nameOf(racer));
      if (status === "finished")
        lines.push(t("call.finish", { name, place: ordinalText(place + 1), time: timeText(timeMs) }));
      else if (status === "out") lines.push(t("call.out", { name }));
      else if (status === "resigned") lines.push(t("call.resigned", { name }));
      else if (mines !== old.mines && (hitAt || lives || frozenUntil > serverNow()))
        lines.push(t("call.mine", { name }));
    });
    const [first, second] = placed;
    const former = placed.find(({ player }) => player === leader) ?? second;
    if (former && first !== former && (former.gapMs >= CLEAR_LEAD_MS || former.status !== "playing")) {
      if (leader && first.status === "playing") lines.push(t("arena.leads", { name: isolated(nameOf(first)) }));
      leader = first.player;
    }
    return lines[0] ?? "";
  };
}
