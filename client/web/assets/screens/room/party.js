// A room of several people: its lobby, its countdown and its rounds.

import "../../style/party.css";
import { h, part } from "../../draw/dom.js";
import { may } from "../../state.js";
import { page } from "../../ui/layout.js";
import { keepAwake } from "../../wake-lock.js";
import { lobby } from "../lobby/lobby.js";
import { nextRound } from "../lobby/next-round.js";
import { botsNote, findRivals } from "../lobby/quick.js";
import { resultCard } from "../result/card.js";
import { racePodium } from "../result/podium.js";
import { champion, foldedTable, seriesLink } from "../result/series-table.js";
import { tallyLine, tallyTable } from "../result/tally.js";
import { sharesTable } from "../result/team-shares.js";
import { resultWords } from "../result/wording.js";
import { countdown } from "../round/countdown.js";
import { roundView } from "../round/round.js";
import { teamBar } from "../round/team-bar.js";
import { rulesChip } from "../settings/chip.js";
import { roomSettings } from "../settings/puzzle.js";
import { watching, withLeads } from "../watch/common-board.js";
import { roomChat } from "./chat.js";
import { groupParts } from "./group-parts.js";
import { menuButton } from "./menu.js";
import { bySide } from "./teams.js";
import { hideCodeInAddress } from "./watch-code.js";

/** @param {wire.Room} room */
const isAmongPeople = ({ group, members }) =>
  Boolean(group) || members.filter(({ role, strength }) => role === "player" && !strength).length > 1;

/** @type {Part<{ room: wire.Room }>} */
export const screen = part((props) => {
  const current = () => props().room;
  const [chat, settings] = [roomChat(current), roomSettings(current)];
  keepAwake();
  hideCodeInAddress(() => current().code);
  findRivals(current);

  /** @param {wire.Room} room @param {wire.Room} sides the same, with one racer for each board */
  function result(room, sides) {
    const words = resultWords(sides, champion(room));
    if (!room.ended) return resultCard(room, words, {});
    const alone = sides.racers.length === 1;
    return resultCard(room, words, {
      standing: room.scores?.played
        ? foldedTable(room)
        : alone
          ? sharesTable(room)
          : [racePodium(sides), tallyLine(room)],
      next: nextRound(room),
      upcoming: [rulesChip(current, settings), isAmongPeople(room) && groupParts.get()?.afterRace(room)],
    });
  }

  return () => {
    const { room } = props();
    const { phase, round, ended } = room;
    const sides = bySide(room);
    const menu = (may(room, "mute") || ended) && menuButton(current, "bare");
    const isShared = room.scores?.played || sides.racers.length > 1;
    return h(
      "div",
      { class: "room" },
      phase === "lobby" && lobby(current, settings, chat()),
      phase === "countdown" && [countdown({ key: round, room, note: botsNote(room) }), page("narrow", menu, chat())],
      (phase === "playing" || phase === "ended") &&
        roundView({
          key: round,
          room: withLeads(sides),
          watching,
          chat: chat(),
          result: result(room, sides),
          details: ended && [isShared ? sharesTable(room) : false, tallyTable(room), seriesLink(room)],
          tools: menu,
          bar: teamBar(current),
        }),
    );
  };
});
