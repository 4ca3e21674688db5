import { h } from "../dom.js";
import { ask, connection } from "../socket.js";
import { isHost } from "../state.js";
import { isolated, t, tOr } from "../text.js";
import { button, openDialog } from "../ui/controls.js";
import { nameTag } from "../ui/name.js";

const STRENGTHS = /** @type {const} */ (["easy", "medium", "hard"]);

/**
 * @param {wire.Room} room
 * @param {wire.Member} member
 */
function manage(room, { player, name, role, bot, away, muted }) {
  document.querySelector("dialog")?.close(); // a list in one would go stale
  openDialog(name, (close) => {
    /** @param {TextKey} label @param {wire.Request} request */
    const action = (label, request) => button(t(label), () => ask(request).then(close));
    return [
      !bot && action(muted ? "member.unmute" : "member.mute", { type: "mute", player, muted: !muted }),
      !bot && !away && role === "player" && !room.quick && action("member.handOver", { type: "handOver", player }),
      !room.quick && action("member.remove", { type: "remove", player }),
    ];
  });
}

/**
 * @param {wire.Room} room
 * @param {wire.Member} member
 */
function memberRow(room, member) {
  const me = member.player === connection.player;
  /** @type {[boolean | undefined, "you" | "host" | "ready" | "away" | "muted"][]} */
  const badges = [
    [me, "you"],
    [member.player === room.host && !room.quick, "host"],
    [member.ready && !member.bot, "ready"],
    [member.away, "away"],
    [member.muted, "muted"],
  ];
  const options = { icon: /** @type {const} */ ("more"), kind: "bare quiet", key: member.player };
  const manageable = isHost(room) && !me && !(room.quick && member.bot);
  return h(
    "li",
    {},
    nameTag(member),
    member.strength && h("span", { class: "badge" }, tOr(`bot.${member.strength}`, member.strength)),
    badges.map(([on, name]) => on && h("span", { class: `badge ${name}` }, t(`member.${name}`))),
    manageable && button(t("member.manage", { name: isolated(member.name) }), () => manage(room, member), options),
  );
}

/** @param {wire.Room} room */
export function memberLists(room) {
  const rows = (/** @type {string} */ role) =>
    room.members.filter((member) => member.role === role).map((member) => memberRow(room, member));
  const players = rows("player");
  return [
    h("h2", {}, t("lobby.racers", { count: players.length })),
    h("ul", { class: "members", tabindex: players.length > 7 && 0 }, players),
    room.spectators > 0 && h("h3", {}, t("lobby.spectators", { count: room.spectators })),
    room.spectators > 0 && h("ul", { class: "members crowd", tabindex: room.spectators > 7 && 0 }, rows("spectator")),
  ];
}

export const botButtons = () =>
  h(
    "fieldset",
    { class: "choice bots" },
    h("legend", {}, t("bot.add")),
    h(
      "p",
      { class: "actions" },
      STRENGTHS.map((strength) =>
        button(t(`bot.${strength}`), () => ask({ type: "addBot", strength }), { icon: "plus" }),
      ),
    ),
  );
