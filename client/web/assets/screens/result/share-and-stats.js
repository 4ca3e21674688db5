// The card below a round's result: links, a line to share, and the player's statistics.

import { linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { textOf } from "../../text.js";
import { card, stack } from "../../ui/layout.js";
import { statsFigures } from "../player/stats.js";
import { challengePath, dailyShare, resultLinks } from "./links.js";

const t = textOf("round");

/**
 * The viewer's statistics in the round's category. They are fetched when a solo game
 * begins, and again when a result has changed them.
 *
 * @param {() => wire.Room} room
 */
export function ownStats(room) {
  /** @type {Resource<wire.Profile>} */
  const profile = resource(() => {
    const { solo, ended, boards, round } = room();
    return (solo || ended) && boards[connection.player]
      ? `api/players/${connection.player}#${ended?.result ?? round}`
      : "";
  });
  return {
    isLoaded: () => Boolean(profile.value),
    /** Whether they count the round that has just ended. */
    areFinal: () => profile.path.endsWith(`#${room().ended?.result}`),
    get: () => profile.value?.stats.find(({ game, category }) => game === room().game && category === room().category),
  };
}

/** @type {Part<{ room: wire.Room, stats?: ReturnType<typeof ownStats> }>} */
export const shareAndStats = part((props) => {
  const stats = props().stats ?? ownStats(() => props().room);
  // The line to share is about the daily try that counted, so it comes from the day's table and not from this round.
  /** @type {Resource<wire.DailyTable>} */
  const day = resource(() => {
    const { daily, game, ended } = props().room;
    return daily && ended ? `api/daily/${game}?date=${daily}&limit=1&player=${connection.player}` : "";
  });

  /**
   * @param {wire.Room} room
   * @param {wire.Ended} ended
   */
  function sharing({ game, daily }, ended) {
    if (!daily && !ended.challenge) return h("p", { class: "aside" }, t("reason.sealed"));
    if (!daily) {
      const raced = ended.standings.some(({ ghost, unranked }) => ghost || unranked === "challenge");
      return resultLinks(game, ended, [
        ended.saved && h("a", linkTo(`results/${ended.result}`), t("replay.watch")),
        raced && h("a", linkTo(challengePath(ended.challenge ?? "")), t("challenge.tries")),
      ]);
    }
    return [
      day.value?.own?.result && dailyShare(games[game], daily, day.value.own),
      h("p", { class: "links" }, h("a", linkTo(`daily/${game}?date=${daily}`), t("daily.table"))),
      !ended.solution && h("p", { class: "aside" }, t("error.closed")),
    ];
  }

  return () => {
    const { room } = props();
    if (!room.ended && !stats.isLoaded()) return undefined;
    return card(
      { kind: "afterword" },
      room.ended && stack(sharing(room, room.ended)),
      stats.isLoaded() && h("div", {}, h("h2", { class: "minor" }, t("stats.title")), statsFigures(stats.get())),
    );
  };
});
