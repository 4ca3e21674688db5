// A room of several people: its lobby, its countdown and its rounds.

import "../../style/party.css";
import { h, mount, part } from "../../draw/dom.js";
import { page } from "../../ui/layout.js";
import { keepAwake } from "../../wake-lock.js";
import { lobby, nextRound } from "../lobby/lobby.js";
import { resultCard } from "../result/card.js";
import { champion, foldedTable, seriesLink } from "../result/series-table.js";
import { sharesTable } from "../result/team-shares.js";
import { resultWords } from "../result/wording.js";
import { countdown } from "../round/countdown.js";
import { roundView } from "../round/round.js";
import { teamBar } from "../round/team-bar.js";
import { watching, withLeads } from "../watch/common-board.js";
import { chatCard } from "./chat.js";
import { hostButton } from "./host-tools.js";
import { bySide } from "./teams.js";
import { hideCodeInAddress } from "./watch-code.js";

/** @param {wire.Room} room */
function result(room) {
  const words = resultWords(bySide(room), champion(room));
  return resultCard(room, words, [foldedTable(room), seriesLink(room), sharesTable(room)], nextRound(room));
}

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  const current = () => props().room;
  // The chat is mounted once and moved between the lobby and the round, so that a half-typed line survives.
  const chat = mount(() => chatCard(current));
  keepAwake();
  hideCodeInAddress(() => current().code);
  return () => {
    const { room } = props();
    const { phase, round } = room;
    return h(
      "div",
      { class: "room" },
      phase === "countdown" && [countdown({ key: round, room }), page("narrow", hostButton(current, "link"), chat)],
      (phase === "playing" || phase === "ended") &&
        roundView({
          key: round,
          room: withLeads(bySide(room)),
          watching,
          chat,
          result: () => result(room),
          tools: hostButton(current, "bare"),
          bar: teamBar(current),
        }),
      (phase === "lobby" || phase === "ended") && lobby({ room, chat: phase === "lobby" && chat }),
    );
  };
});
