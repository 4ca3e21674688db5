// A room of several people: its lobby, its countdown and its rounds.

import "../style/party.css";
import { keepAwake } from "../awake.js";
import { h, mount, part } from "../draw/dom.js";
import { isRacing } from "../state.js";
import { arena } from "./arena.js";
import { chatCard } from "./chat.js";
import { watching, withLeads } from "./common.js";
import { countdown } from "./countdown.js";
import { hostButton } from "./hosting.js";
import { lobby, nextRound } from "./lobby.js";
import { outcomeWords } from "./outcome.js";
import { champion, foldedTable, seriesLink } from "./scores.js";
import { bySide } from "./sides.js";
import { followHiding } from "./stream.js";
import { teamBar } from "./teambar.js";
import { sharesTable } from "./teams.js";
import { verdictCard } from "./verdict.js";

/** @param {wire.Room} room */
function verdict(room) {
  const words = outcomeWords(bySide(room), champion(room));
  const silent = isRacing(room) || (!room.ended && !words.title && !words.lines.some(Boolean));
  return !silent && verdictCard(room, words, [foldedTable(room), seriesLink(room), sharesTable(room)], nextRound(room));
}

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  const current = () => props().room;
  // One for the whole evening, which moves from place to place with whatever is half typed in it.
  const chat = mount(() => chatCard(current));
  keepAwake();
  followHiding(() => current().code);
  return () => {
    const { room } = props();
    const { phase, round } = room;
    return h(
      "div",
      { class: "room" },
      phase === "countdown" && [
        countdown({ key: round, room }),
        h("div", { class: "page narrow" }, hostButton(current, "link"), chat),
      ],
      (phase === "playing" || phase === "ended") &&
        arena({
          key: round,
          room: withLeads(bySide(room)),
          watching,
          chat,
          verdict: () => verdict(room),
          tools: hostButton(current, "bare"),
          bar: teamBar(current),
        }),
      (phase === "lobby" || phase === "ended") && lobby({ room, chat: phase === "lobby" && chat }),
    );
  };
});
