// The picture that goes with a race's story: the common board, or else two racers' own.

import "../../style/story.css";
import { COMMON_BOARD } from "../../constants.js";
import { each, h, part } from "../../draw/dom.js";
import { textOf, tOr } from "../../text.js";
import { playOf, runnersOf } from "../round/board.js";
import { lane } from "../round/lanes.js";
import { commonPicture } from "../watch/common-picture.js";
import { followDirector, inOrder } from "./director.js";

textOf("party"); // for the notes on what spectators see

/** Its key must be the round. `pinned` keeps the first place. @type {Part<{ room: wire.Room, pinned?: string }>} */
export const stage = part((props) => {
  const directed = followDirector(() => props().room);
  return () => {
    const { room, pinned } = props();
    const { boards, settings } = room;
    const note = () =>
      h(
        "p",
        { class: "aside" },
        tOr(`verdict.watch.${settings.watch}`, "", { seconds: (settings.delayMs ?? 0) / 1000 }),
      );
    if (boards[COMMON_BOARD]) {
      const ratio = playOf(room)?.ratio?.(boards[COMMON_BOARD].view) ?? 1.3;
      return h("div", { class: "on-stage", "--ratio": ratio }, commonPicture(room), note());
    }
    const wanted = pinned ? [pinned, ...inOrder(room).map(({ player }) => player)] : directed();
    const players = [...new Set(wanted)].filter((player) => boards[player]).slice(0, 2);
    const racers = players.flatMap((player) => room.racers.filter((racer) => racer.player === player));
    if (racers.length === 0) return h("div", { class: "on-stage" }, note());
    const overview = playOf(room)?.overview?.({
      runners: runnersOf({ ...room, racers }),
      solution: room.ended?.solution,
    });
    const wide = (playOf(room)?.ratio?.(boards[players[0]].view) ?? 1) > 1.5;
    return h(
      "div",
      { class: overview ? "on-stage mapped" : "on-stage" },
      h(
        "ol",
        { class: wide ? "featured wide" : "featured" },
        each(racers, "player", (racer) => lane(room, racer, { brief: true })),
      ),
      overview,
    );
  };
});
