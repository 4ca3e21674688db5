// A line under a solo game's clock: how far the player is, and how far their best run was at this time.

import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { followElapsed } from "./stopwatch.js";

/** Its key must change with the category and with the best time. @type {Part<{ room: wire.Room }>} */
export const paceLine = part((props) => {
  const { game, category } = props().room;
  /** @type {Resource<wire.Table>} */
  const table = resource(() => `api/leaderboards/${game}/${category}?limit=1&player=${connection.player}`);
  /** @type {Resource<wire.Replay>} */
  const best = resource(() => (table.value?.own?.result ? `api/results/${table.value.own.result}/replay` : ""));
  const elapsed = followElapsed(() => props().room);
  return () => {
    const [track, board] = [best.value?.tracks[connection.player], props().room.boards[connection.player]];
    if (!track || board?.status !== "playing") return undefined;
    const now = elapsed();
    const then = now > 0 ? (track.frames.filter(({ at }) => at <= now).pop() ?? track).progress : 0;
    return h("div", {
      class: board.progress >= then ? "pace ahead" : "pace",
      "aria-hidden": "true",
      "--own": board.progress,
      "--best": then,
    });
  };
});
