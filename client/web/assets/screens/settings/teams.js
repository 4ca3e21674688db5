// The settings for teams and shared boards.

import "../../style/party.css";
import { DEFAULT_LIVES, MAX_TEAM_SIZE, MAX_TEAMS } from "../../constants.js";
import { h } from "../../draw/dom.js";
import { ask } from "../../socket.js";
import { textOf } from "../../text.js";
import { button, choice, named, numbers } from "../../ui/controls.js";
import { teamName } from "../room/teams.js";

const t = textOf("party");

/**
 * What changes with the way of playing: enough teams for all who are here, and the usual view for spectators.
 *
 * @param {string} next
 * @param {wire.Settings} settings
 * @param {wire.Room} room
 * @returns {wire.Settings}
 */
export function playing(next, { play = "race", teams = 2, ghost, watch }, { members }) {
  const fewest = Math.max(Math.ceil(members.filter(({ role }) => role === "player").length / MAX_TEAM_SIZE), 2);
  const usualWatch = (/** @type {string} */ play) => (play === "coop" ? "live" : "fair");
  return {
    play: next,
    watch: watch === usualWatch(play) ? usualWatch(next) : watch,
    teams: Math.max(teams, fewest),
    ghost: next === "race" ? ghost : undefined,
  };
}

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => unknown} set
 * @param {wire.Room} room
 */
export function playFields(settings, set, room) {
  const { play = "race", teams = 2 } = settings;
  return [
    choice(t("play.title"), named(t, "play", ["race", "coop", "teams"]), play, (play) =>
      set(playing(play, settings, room)),
    ),
    h("p", { class: "aside" }, playText(play)),
    play === "teams" && choice(t("team.count"), numbers(2, MAX_TEAMS), teams, (teams) => set({ teams })),
  ];
}

/** @param {string} play */
export const playText = (play) => t(play === "coop" || play === "teams" ? `play.${play}.why` : "play.race.why");

/**
 * @param {wire.Settings} settings
 * @param {(change: wire.Settings) => unknown} set
 */
export const livesField = ({ play = "race", onMine, lives = DEFAULT_LIVES }, set) =>
  play !== "race" &&
  onMine === "out" &&
  choice(
    t("team.lives"),
    [1, 2, 3, 5].map((count) => [count, String(count)]),
    lives,
    (lives) => set({ lives }),
  );

export const shuffleButton = () =>
  button(t("team.shuffle"), () => ask({ type: "shuffle" }), { icon: "again", kind: "small tight" });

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
