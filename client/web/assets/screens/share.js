import { siteURL } from "../address.js";
import { h } from "../dom.js";
import { games } from "../games/games.js";
import { connection } from "../socket.js";
import { isolated, outcomeText, t } from "../text.js";
import { copyField } from "../ui/controls.js";

/**
 * A challenge's address, with a run to race as a ghost if there is one.
 *
 * @param {string} challenge
 * @param {{ result?: string, player: string }} [run]
 */
export const challengePath = (challenge, run) =>
  `c/${challenge}${run?.result ? `?result=${run.result}&player=${run.player}` : ""}`;

/**
 * What can be taken away from a result: its challenge link, which carries the
 * viewer's run or else the winner's, and its puzzle's file.
 *
 * @param {string} game
 * @param {wire.Ended} ended
 * @param {HTMLElement | false} link one more to list
 */
export function keepsakes(game, { challenge = "", result, saved, standings }, link) {
  const people = standings.filter(({ ghost, bot }) => !ghost && !bot);
  const player = (people.find((standing) => standing.player === connection.player) ?? people.at(0))?.player;
  const { format } = games[game];
  return [
    copyField(
      t("verdict.challenge"),
      siteURL(challengePath(challenge, saved && player ? { result, player } : undefined)),
    ),
    h(
      "p",
      { class: "links" },
      link,
      format &&
        h("a", { href: siteURL(`api/challenges/${challenge}/file`), download: true }, t("file.save", { format })),
    ),
  ];
}

/**
 * A result as one line that tells nothing of the puzzle.
 *
 * @param {Game} game
 * @param {string} date
 * @param {{ status: string, timeMs?: number, progress: number }} run
 */
export function dailyShare(game, date, run) {
  const done = Math.floor(run.progress * 5);
  const bar =
    "🟩".repeat(done) + (run.status === "out" ? "💥" : "") + "⬜".repeat(5 - done - Number(run.status === "out"));
  const words = (/** @type {string} */ text) => (document.dir === "rtl" ? isolated(text) : text);
  const text = `Flagrace · ${words(t(`${game.name}.daily`))} ${date} ${bar} ${words(outcomeText(run))} ${siteURL(`daily/${game.name}`)}`;
  return copyField(t("daily.share"), text);
}
