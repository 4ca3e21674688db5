import { siteURL } from "../address.js";
import { h } from "../dom.js";
import { games } from "../games/games.js";
import { connection } from "../socket.js";
import { t } from "../text.js";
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
  const people = standings.filter(({ ghost }) => !ghost);
  const { player } = people.find((standing) => standing.player === connection.player) ?? people[0];
  const { format } = games[game];
  return [
    copyField(t("verdict.challenge"), siteURL(challengePath(challenge, saved ? { result, player } : undefined))),
    h(
      "p",
      { class: "links" },
      link,
      format &&
        h("a", { href: siteURL(`api/challenges/${challenge}/file`), download: true }, t("file.save", { format })),
    ),
  ];
}
