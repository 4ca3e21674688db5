// The break after a round: its podium, and then its deciding moment and its finish, from the leaders' full boards.

import { tickingNow } from "../../clock.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { isolated, textOf } from "../../text.js";
import { nameOf } from "../../ui/name.js";
import { timeline } from "../replay/timeline.js";
import { bySide } from "../room/teams.js";
import { playOf } from "../round/board.js";
import { decider } from "./decider.js";

const t = textOf("story");

/** Together these fit in a series' usual break. */
const [PODIUM_MS, MOMENT_MS, FINISH_MS] = [2000, 4500, 2500];
export const RECAP_MS = PODIUM_MS + MOMENT_MS + FINISH_MS;
/** The deciding moment is shown from so long before it. */
const RUN_UP_MS = 2000;

/**
 * Follows what there is to say of a round that has ended: where it was won, and whether that is a personal best.
 *
 * @param {() => wire.Replay | undefined} replay
 * @returns {() => { at: number, words: string }}
 */
export function followVerdict(replay) {
  const sides = () => {
    const known = replay();
    return known ? bySide(timeline(known).outcome) : undefined;
  };
  /** @type {Resource<unknown>} */
  const review = resource(() => {
    const [room, id] = [sides(), replay()?.result.result];
    const second = room?.ended?.standings[1];
    return room && id && second && playOf(room)?.lapses ? `api/results/${id}/review/${second.player}` : "";
  });
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => {
    const first = replay()?.result.standings[0];
    const mayBe = first?.status === "finished" && !first.bot && !first.ghost && !first.team && !first.erased;
    return mayBe && connection.player ? `api/players/${first.player}#${replay()?.result.result}` : "";
  });
  let [known, from] = [{ at: 0, words: "" }, /** @type {unknown[]} */ ([])];
  return () => {
    const inputs = [replay(), review.value, profile.value];
    if (inputs.every((input, i) => input === from[i])) return known;
    const [whole, room] = [replay(), sides()];
    const standings = room?.ended?.standings ?? [];
    const [first] = standings;
    const lapses = room && review.value ? playOf(room)?.lapses?.(review.value) : undefined;
    const { at = 0, words = "" } =
      whole && standings.length > 1 && !standings[1].level ? decider(whole, standings, lapses) : {};
    const isBest = profile.value?.stats.some(
      ({ game, category, timed, bestMs }) =>
        game === room?.game && category === room.category && timed > 1 && bestMs === first?.timeMs,
    );
    from = inputs;
    known = {
      at,
      words: [words, isBest && t("call.best", { name: isolated(nameOf(first)) })].filter(Boolean).join(" "),
    };
    return known;
  };
}

/**
 * Follows a room. Just after a round it gives the leaders' boards as they stood at some instant of it, and the
 * words stay after those have gone. A screen that is opened later gets only the words. Call it in a part's setup.
 *
 * @param {() => wire.Room | undefined} room
 * @returns {() => { room?: wire.Room, words: string, onPodium?: boolean }}
 */
export function followRecap(room) {
  const opened = room()?.ended?.result;
  /** @type {Resource<wire.Replay>} */
  const replay = resource(() => {
    const ended = room()?.ended;
    return ended?.saved && ended.solution ? `api/results/${ended.result}/replay?leaders=true` : "";
  });
  const verdict = followVerdict(() => replay.value);
  /** @type {{ of: wire.Replay, began: number, over: boolean } & ReturnType<typeof timeline> | undefined} */
  let playing;
  return () => {
    if (!replay.value || !room()?.ended) return { words: "" };
    const { result } = replay.value;
    if (playing?.of !== replay.value)
      playing = { of: replay.value, began: tickingNow(), over: result.result === opened, ...timeline(replay.value) };
    const { at, words } = verdict();
    const since = playing.over ? RECAP_MS : tickingNow() - playing.began;
    playing.over = since >= RECAP_MS;
    if (playing.over || since < PODIUM_MS) return { words, onPodium: !playing.over };
    const [into, end, shown] = [since - PODIUM_MS, result.standings[0].timeMs, MOMENT_MS + FINISH_MS];
    const moment = Math.max(Math.min(at - RUN_UP_MS, end - shown), 0);
    // A run over the map is shown whole, as is one that is short. The last half second holds the finish.
    const isWhole = playOf(playing.outcome)?.overview || end < shown;
    const instant = isWhole
      ? (into / (shown - 500)) * end
      : into < MOMENT_MS
        ? moment + into
        : end + 500 - (shown - into);
    return { room: { ...bySide(playing.roomAt(instant)), ended: undefined }, words };
  };
}
