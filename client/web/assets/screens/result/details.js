// What is folded away under a result: the run's figures, its links and files, and the player's statistics.

import { linkTo } from "../../address.js";
import { savedValue } from "../../browser-storage.js";
import { h, part } from "../../draw/dom.js";
import { games, practiceIn } from "../../games/registry.js";
import { resource } from "../../resource.js";
import { connection } from "../../socket.js";
import { textOf, tOr } from "../../text.js";
import { stack } from "../../ui/layout.js";
import { copyField } from "../../ui/share.js";
import { statsFigures } from "../player/stats.js";
import { challengePath, dailyLine, resultLinks } from "./links.js";
import { ownDailyTry } from "./sharing.js";
import { ownStanding } from "./wording.js";

const t = textOf("round");

/** Someone who reads the figures of one result wants those of the next. */
const savedOpen = savedValue("details", false);

/** Why the viewer's run is not ranked, if it is not. @param {wire.Room} room */
export function ranking(room) {
  const [own, practice] = [ownStanding(room), practiceIn(room)];
  const line = (/** @type {Child} */ text) => h("p", { class: "aside ranking" }, text);
  if (room.match || room.queue) return false;
  if (room.practice) return line(t("ranked.practice"));
  if (practice) return line([t(practice.note), " ", h("a", linkTo("me"), t("home.me"))]);
  // An interrupted run needs no reason here, because the result has a line about the restart.
  if (own?.status !== "finished" || !room.ended?.saved || own.ranked || own.unranked === "interrupted") return false;
  return line(tOr(`ranked.${own.unranked}`, t("ranked.no")));
}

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

/** @type {Part<{ room: wire.Room, figures: Child, stats?: ReturnType<typeof ownStats> }>} */
export const resultDetails = part((props) => {
  const stats = props().stats ?? ownStats(() => props().room);
  const ownTry = ownDailyTry(() => props().room);

  /**
   * @param {wire.Room} room
   * @param {wire.Ended} ended
   */
  function links({ game, daily }, ended) {
    const counted = ownTry();
    if (daily) {
      return [
        counted && copyField({ label: t("daily.share"), text: dailyLine(games[game], daily, counted) }),
        !ended.solution && h("p", { class: "aside" }, t("error.closed")),
      ];
    }
    if (!ended.challenge) return h("p", { class: "aside" }, t("reason.sealed"));
    const raced = ended.standings.some(({ ghost, unranked }) => ghost || unranked === "challenge");
    return resultLinks(game, ended, raced && h("a", linkTo(challengePath(ended.challenge)), t("challenge.tries")));
  }

  return () => {
    const { room, figures } = props();
    if (!room.ended && !stats.isLoaded()) return undefined;
    return h(
      "details",
      { class: "card afterword", open: savedOpen.get(), ontoggle: ({ target }) => savedOpen.set(target.open) },
      h("summary", {}, t("result.details")),
      stack(
        figures,
        room.ended && links(room, room.ended),
        !room.solo && ranking(room),
        stats.isLoaded() && h("div", {}, h("h2", { class: "minor" }, t("stats.title")), statsFigures(stats.get())),
      ),
    );
  };
});
