// A stored result, as the room that it would have been at any instant.

import { games } from "../../games/registry.js";

/** Views are kept this many frames apart, so that scrubbing back need not start over. */
const BOOKMARK_EVERY = 50;

/**
 * @param {Game} game
 * @param {wire.Track} track
 * @returns {(at: number) => { view: unknown, progress: number, hitAt?: number }} `hitAt` is the time of the latest mine
 */
function reel(game, { view: first, progress, frames }) {
  const bookmarks = [first];
  let [played, view] = [0, first];
  const mines = frames.filter(({ mine }) => mine);
  return (at) => {
    if (played > 0 && frames[played - 1].at > at) {
      const mark = Math.floor(frames.findIndex((frame) => frame.at > at) / BOOKMARK_EVERY);
      [played, view] = [mark * BOOKMARK_EVERY, bookmarks[mark]];
    }
    while (played < frames.length && frames[played].at <= at) {
      view = game.apply(view, frames[played++].change);
      if (played % BOOKMARK_EVERY === 0) bookmarks[played / BOOKMARK_EVERY] = view;
    }
    return {
      view,
      progress: frames[played - 1]?.progress ?? progress,
      hitAt: mines.filter((frame) => frame.at <= at).pop()?.at,
    };
  };
}

/**
 * A shared board's track is under the first of its racers.
 *
 * @param {wire.Replay} replay
 * @param {{ player: string, team?: number }} racer
 */
export const trackOf = ({ result, tracks }, { player, team }) =>
  tracks[(team && result.standings.find((first) => first.team === team)?.player) || player];

/** @param {wire.Replay} replay */
export function timeline(replay) {
  const { result, tracks } = replay;
  const { settings, standings, category, commitment, round, solo } = result;
  const game = settings.game ?? "";
  const boardReels = new Map(Object.values(tracks).map((track) => [track, reel(games[game], track)]));
  const reels = standings.flatMap((standing) => boardReels.get(trackOf(replay, standing)) ?? []);
  const length = Math.max(...standings.map(({ timeMs }) => timeMs), 1);
  const fixed = {
    code: result.result,
    solo,
    phase: "replay",
    host: "",
    may: { host: [], players: [] },
    members: [],
    spectators: 0,
    startsAt: 0,
    endsAt: 0,
  };
  const door = { quick: false, listed: false, locked: false, password: false };
  /**
   * @param {wire.Racer[]} racers
   * @param {wire.Room["boards"]} boards
   * @param {wire.Result} [ended]
   * @returns {wire.Room}
   */
  const roomOf = (racers, boards, ended) => ({
    ...fixed,
    ...door,
    next: { game },
    nextAt: 0,
    settings,
    game,
    play: settings.play,
    category,
    commitment,
    round,
    racers,
    boards,
    ended,
  });
  return {
    length,
    /** The room at the end without its boards, which it would take every move to make. */
    outcome: roomOf(standings, {}, result),
    /** @param {number} at */
    roomAt(at) {
      const racers = standings.map((standing, i) => ({
        ...standing,
        ...reels[i](at),
        status: at >= standing.timeMs ? standing.status : "playing",
      }));
      const boards = Object.fromEntries(racers.map((racer) => [racer.player, { ...racer, n: 0, frozenUntil: 0 }]));
      return roomOf(racers, boards, at >= length ? result : undefined);
    },
  };
}
