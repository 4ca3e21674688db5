// The common board, which watchers get while several race: it shows what all of them have uncovered.

import { COMMON_BOARD } from "../../constants.js";
import { h, part } from "../../draw/dom.js";
import { effect, flush, onDispose } from "../../draw/signal.js";
import { games } from "../../games/registry.js";
import { lazy } from "../../lazy.js";
import { textOf } from "../../text.js";
import { lanes } from "../round/lanes.js";
import { commonPicture, lastMoves } from "./common-picture.js";

const t = textOf("party");

/** Says what the full-size board is, and marks the latest moves on its cells. @type {Part<{ room: wire.Room }>} */
const commonNote = part((props) => {
  /** @type {Set<HTMLElement>} */
  let marked = new Set();
  /** Touches only the cells whose marks have changed. @param {ReturnType<typeof lastMoves>} moves */
  function show(moves) {
    const before = marked;
    marked = new Set();
    for (const { cell, seat, mark } of moves) {
      const el = document.getElementById(`cell-${cell}`);
      if (!el) continue;
      marked.add(el);
      if (el.dataset.last !== mark) el.dataset.last = mark;
      el.style.setProperty("--seat", String(seat));
    }
    for (const el of before) if (!marked.has(el)) el.removeAttribute("data-last");
  }
  effect(() => show(lastMoves(props().room)));
  onDispose(() => show([]));
  return () => h("h2", { class: "common-title" }, t("common.board"));
});

/** Enlarges the common board and gives it the focus, since the button that was pressed disappears. @param {() => void} enlarge */
function keepingFocus(enlarge) {
  enlarge();
  flush();
  /** @type {HTMLElement | null} */ (document.querySelector(".stage [role=grid]"))?.focus({ preventScroll: true });
}

/** For a racer who has stopped and still looks at their own board. @param {wire.Room} room @param {() => void} enlarge */
const commonPeek = (room, enlarge) =>
  h(
    "button",
    { type: "button", class: "common-peek", "aria-label": t("common.watch"), onclick: () => keepingFocus(enlarge) },
    t("common.watch"),
    commonPicture(room),
  );

/** The room with each racer's lead over the common board, in a game that has steps. @param {wire.Room} room @returns {wire.Room} */
export function withLeads(room) {
  const [board, lead] = [room.boards[COMMON_BOARD], games[room.game].play.get()?.lead];
  if (!board || !lead) return room;
  /** @param {wire.Racer} racer */
  function text({ progress }) {
    const count = lead?.(board.view, progress);
    return count ? t("common.lead", { count }) : undefined;
  }
  return { ...room, racers: room.racers.map((racer) => ({ ...racer, lead: text(racer) })) };
}

/** Tells a round's racers that rivals' boards can be watched, if they can. @param {wire.Room} room */
const exposure = ({ racers, settings: { watch } }) =>
  racers.length > 1 && (watch === "live" || watch === "delayed") ? t("arena.exposed") : "";

const sideline = lazy(() => import("../story/sideline.js"));

/** The race's story, for someone who has no part in it. @param {wire.Room} room */
const storyOf = (room) => sideline.get()?.sideline({ key: room.round, room });

/** What a round of several adds to the round's screen. It is passed in as a prop, so that a solo game does not load it. */
export const watching = { lanes, note: commonNote, peek: commonPeek, exposure, story: storyOf };
