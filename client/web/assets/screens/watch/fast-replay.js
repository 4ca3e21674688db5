// The round that has just ended, played back fast on the big screen.

import { tickingNow } from "../../clock.js";
import { resource } from "../../resource.js";
import { timeline } from "../replay/timeline.js";

/** It fits in a series' usual break, with time left for the standings. */
const RECAP_MS = 7000;

/**
 * Follows a room whose racers' boards were hidden during the round. Just after one, it gives the
 * room as it stood at some instant of that round, and otherwise nothing.
 *
 * @param {() => wire.Room} room
 */
export function followFastReplay(room) {
  /** A screen that is opened after a round has no race to show again. */
  const opened = room().ended?.result;
  /** @type {Resource<wire.Replay>} */
  const replay = resource(() => {
    const { ended, settings } = room();
    const wanted = ended?.saved && ended.result !== opened && ["fair", "progress"].includes(settings.watch ?? "");
    return wanted ? `api/results/${ended.result}/replay` : "";
  });
  /** @type {{ of: wire.Replay, began: number, over: boolean } & ReturnType<typeof timeline> | undefined} */
  let playing;
  return () => {
    if (!replay.value || !room().ended) return undefined;
    if (playing?.of !== replay.value) {
      playing = { of: replay.value, began: tickingNow(), over: false, ...timeline(replay.value) };
    }
    if (playing.over) return undefined;
    const share = (tickingNow() - playing.began) / Math.min(RECAP_MS, playing.length);
    playing.over = share >= 1;
    return playing.over ? undefined : playing.roomAt(share * playing.length);
  };
}
