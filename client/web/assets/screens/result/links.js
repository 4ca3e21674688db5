import { siteURL } from "../../address.js";
import { h } from "../../draw/dom.js";
import { games } from "../../games/registry.js";
import { connection } from "../../socket.js";
import { direction, isolated, outcomeText, t } from "../../text.js";
import { copyField, sharedURL } from "../../ui/share.js";

/**
 * A challenge's address, with a run to race as a ghost if there is one.
 *
 * @param {string} challenge
 * @param {{ result?: string, player: string }} [run]
 */
export const challengePath = (challenge, run) =>
  `c/${challenge}${run?.result ? `?result=${run.result}&player=${run.player}` : ""}`;

/** A result's challenge link, which carries the viewer's run or else the winner's. @param {wire.Ended} ended */
export function challengeURL({ challenge = "", result, saved, standings }) {
  const people = standings.filter(({ ghost, bot, team }) => !ghost && !bot && !team);
  const player = (people.find((standing) => standing.player === connection.player) ?? people.at(0))?.player;
  return sharedURL(challengePath(challenge, saved && player ? { result, player } : undefined));
}

/**
 * A result's links: its challenge link, and its puzzle's file.
 *
 * @param {string} game
 * @param {wire.Ended} ended
 * @param {Child} links more to list
 */
export function resultLinks(game, ended, links) {
  const format = games[game].files?.puzzleFormat;
  const file = { href: siteURL(`api/challenges/${ended.challenge}/file`), download: true };
  return [
    copyField({ label: t("verdict.challenge"), text: challengeURL(ended) }),
    h("p", { class: "links" }, links, format && h("a", file, t("file.save", { format }))),
  ];
}

/**
 * A result as one line that tells nothing of the puzzle.
 *
 * @param {Game} game
 * @param {string} date
 * @param {{ status: string, timeMs?: number, progress: number }} run
 */
export function dailyLine(game, date, run) {
  const done = Math.floor(run.progress * 5);
  const bar =
    "🟩".repeat(done) + (run.status === "out" ? "💥" : "") + "⬜".repeat(5 - done - Number(run.status === "out"));
  const words = (/** @type {string} */ text) => (direction() === "rtl" ? isolated(text) : text);
  return `Flagrace · ${words(t(`${game.name}.daily`))} ${date} ${bar} ${words(outcomeText(run))} ${sharedURL(`daily/${game.name}`)}`;
}
