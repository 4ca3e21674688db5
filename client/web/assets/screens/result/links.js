import { siteURL } from "../../address.js";
import { h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { connection } from "../../socket.js";
import { direction, isolated, outcomeText, t } from "../../text.js";
import { copyField } from "../../ui/controls.js";

/** An address that other devices can open. If this page is on localhost, it has the server's network address. @param {string} path */
export const sharedURL = (path) => (connection.lan ? `${connection.lan}/${path}` : siteURL(path));

/**
 * A challenge's address, with a run to race as a ghost if there is one.
 *
 * @param {string} challenge
 * @param {{ result?: string, player: string }} [run]
 */
export const challengePath = (challenge, run) =>
  `c/${challenge}${run?.result ? `?result=${run.result}&player=${run.player}` : ""}`;

/**
 * A result's links: its challenge link, which carries the
 * viewer's run or else the winner's, and its puzzle's file.
 *
 * @param {string} game
 * @param {wire.Ended} ended
 * @param {Child} links more to list
 */
export function resultLinks(game, { challenge = "", result, saved, standings }, links) {
  const people = standings.filter(({ ghost, bot, team }) => !ghost && !bot && !team);
  const player = (people.find((standing) => standing.player === connection.player) ?? people.at(0))?.player;
  const format = games[game].files?.puzzleFormat;
  return [
    copyField({
      label: t("verdict.challenge"),
      text: siteURL(challengePath(challenge, saved && player ? { result, player } : undefined)),
    }),
    h(
      "p",
      { class: "links" },
      links,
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
  const words = (/** @type {string} */ text) => (direction() === "rtl" ? isolated(text) : text);
  const text = `Flagrace · ${words(t(`${game.name}.daily`))} ${date} ${bar} ${words(outcomeText(run))} ${siteURL(`daily/${game.name}`)}`;
  return copyField({ label: t("daily.share"), text });
}
