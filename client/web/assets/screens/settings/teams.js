// Choosing who shares a board, and saying afterwards who did what on it.

import "../../style/party.css";
import { each, h } from "../../draw/dom.js";
import { ask, connection } from "../../socket.js";
import { percentText, textOf } from "../../text.js";
import { button, choice } from "../../ui/controls.js";
import { nameTag } from "../../ui/name.js";
import { sharesBoards, teamName, teamsOf, teamTag } from "../room/teams.js";

const t = textOf("party");

const TEAM_SIZE = 8;

/** @param {number} from @param {number} to @returns {[number, string][]} */
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => [from + i, String(from + i)]);

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => void} set
 * @param {wire.Room} room
 */
export function playFields({ play = "race", teams = 2, ghost, watch }, set, { members }) {
  const fewest = Math.max(Math.ceil(members.filter(({ role }) => role === "player").length / TEAM_SIZE), 2);
  const ways = /** @type {const} */ (["race", "coop", "teams"]);
  const usualWatch = (/** @type {string} */ play) => (play === "coop" ? "live" : "fair");
  const watchFor = (/** @type {string} */ next) => (watch === usualWatch(play) ? usualWatch(next) : watch);
  return [
    choice(
      t("play.title"),
      ways.map((way) => [way, t(`play.${way}`)]),
      play,
      (play) =>
        set({
          play,
          watch: watchFor(play),
          teams: Math.max(teams, fewest),
          ghost: play === "race" ? ghost : undefined,
        }),
    ),
    h("p", { class: "aside" }, playText(play)),
    play === "teams" && choice(t("team.count"), numbers(2, 8), teams, (teams) => set({ teams })),
  ];
}

/** @param {string} play */
export const playText = (play) => t(play === "coop" || play === "teams" ? `play.${play}.why` : "play.race.why");

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => void} set
 */
export const livesField = ({ play = "race", onMine, lives = 3 }, set) =>
  play !== "race" &&
  onMine === "out" &&
  choice(
    t("team.lives"),
    [1, 2, 3, 5].map((count) => [count, String(count)]),
    lives,
    (lives) => set({ lives }),
  );

export const shuffleButton = () => button(t("team.shuffle"), () => ask({ type: "shuffle" }), { icon: "again" });

/**
 * A button for each team that a member is not in.
 *
 * @param {wire.Member} member
 * @param {number} teams
 * @param {() => void} done
 */
export const moveButtons = ({ player, team: own }, teams, done) =>
  numbers(1, own ? teams : 0).map(
    ([team]) =>
      team !== own &&
      button(t("team.move", { team: teamName(team) }), () => ask({ type: "assign", player, team }).then(done)),
  );

/** Who did what on the viewer's board, or on every board for someone who had none. @param {wire.Room} room */
export function sharesTable(room) {
  if (!room.ended || !sharesBoards(room)) return false;
  const teams = teamsOf(room.ended.standings);
  const own = teams.filter((mates) => mates.some(({ player }) => player === connection.player));
  const heads = /** @type {const} */ (["team.share", "team.mines"]);
  return (own.length > 0 ? own : teams).map((mates) => {
    const whole = mates.reduce((sum, { share = 0 }) => sum + share, 0) || 1;
    return h(
      "table",
      { class: "scores shares" },
      h("caption", {}, t("team.shares")),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, teamTag(mates[0].team ?? 0, room.play).name),
          heads.map((key) => h("th", { scope: "col" }, t(key))),
        ),
      ),
      h(
        "tbody",
        {},
        each(
          [...mates].sort((a, b) => (b.share ?? 0) - (a.share ?? 0)),
          ({ player }) => player,
          (mate) =>
            h(
              "tr",
              { class: mate.player === connection.player && "own" },
              h("th", { scope: "row" }, h("div", {}, nameTag(mate))),
              h("td", {}, percentText((mate.share ?? 0) / whole)),
              h("td", {}, String(mate.mines)),
            ),
        ),
      ),
    );
  });
}
