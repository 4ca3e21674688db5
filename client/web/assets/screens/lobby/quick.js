// A quick race in which nobody else has turned up.

import { go } from "../../address.js";
import { every, h } from "../../draw/dom.js";
import { watch } from "../../draw/signal.js";
import { ask } from "../../socket.js";
import { enter, memberIn, roleIn } from "../../state.js";
import { textOf } from "../../text.js";

const t = textOf("party");

const SEARCH_EVERY_MS = 4000;

/** @param {wire.Room} room */
const presentIn = ({ members }) => members.filter(({ role, away }) => role === "player" && !away);

/** Whether the viewer is the only person who has come for a quick race. @param {wire.Room} room */
export const hasMetNobody = (room) =>
  room.quick && roleIn(room) === "player" && presentIn(room).filter(({ strength }) => !strength).length < 2;

/** @param {wire.Room} room */
const hasBots = ({ members }) => members.some(({ strength }) => strength);

/** @param {wire.Room} room */
export const botsNote = (room) =>
  hasMetNobody(room) && hasBots(room) && h("p", { class: "plan", role: "status" }, t("quick.bots"));

/** Asks for a quick race again, and reports whether someone was waiting in another room. @param {wire.Room} room */
export async function searchAgain({ code, next }) {
  const found = await enter({ type: "quick", ...next }).catch(() => undefined);
  if (!found || found.code === code) return false;
  go(`r/${found.code}`, "replaceState");
  return true;
}

/** Calls bots for someone who wants to race and has no rival. If none can come, it goes on looking for people. @param {() => wire.Room} room */
export function findRivals(room) {
  const wantsToRace = () => room().phase === "lobby" || (room().phase === "ended" && Boolean(memberIn(room())?.ready));
  watch(
    () => hasMetNobody(room()) && wantsToRace() && !hasBots(room()),
    (lonely) => {
      if (!lonely) return;
      for (const strength of ["easy", "medium"]) ask({ type: "addBot", strength }).catch(() => {});
      every(SEARCH_EVERY_MS, () => searchAgain(room()));
    },
  );
}
