import { each, h, part } from "../draw/dom.js";
import { ask, connection } from "../socket.js";
import { isHost } from "../state.js";
import { isolated, textOf, tOr } from "../text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameTag } from "../ui/name.js";

const t = textOf("party", "round");

const STRENGTHS = /** @type {const} */ (["easy", "medium", "hard"]);

/** @type {Part<{ member: wire.Member, host: string, quick: boolean, manageable: boolean }>} */
const memberRow = part((props) => {
  /** @param {() => void} done */
  function actions(done) {
    const [{ player, role, bot, away, muted }, { quick }] = [props().member, props()];
    /** @param {string} label @param {wire.Request} request */
    const action = (label, request) => button(label, () => ask(request).then(done));
    return [
      !bot && action(t(muted ? "member.unmute" : "member.mute"), { type: "mute", player, muted: !muted }),
      !bot && !away && role === "player" && !quick && action(t("member.handOver"), { type: "handOver", player }),
      !quick && action(t("member.remove"), { type: "remove", player }),
    ];
  }
  return () => {
    const { member, host, quick, manageable } = props();
    /** @type {[boolean | undefined, "you" | "host" | "ready" | "away" | "muted"][]} */
    const badges = [
      [member.player === connection.player, "you"],
      [member.player === host && !quick, "host"],
      [member.ready && !member.bot, "ready"],
      [member.away, "away"],
      [member.muted, "muted"],
    ];
    const manage = () => void openDialog(member.name, actions);
    return h(
      "li",
      {},
      nameTag(member),
      member.strength && h("span", { class: "badge" }, tOr(`bot.${member.strength}`, member.strength)),
      badges.map(([on, name]) => on && h("span", { class: `badge ${name}` }, t(`member.${name}`))),
      manageable &&
        button(t("member.manage", { name: isolated(member.name) }), manage, { icon: "more", kind: "bare quiet" }),
    );
  };
});

/**
 * @param {wire.Room} room
 * @param {Child} [tools] go above the lists, whose growing would move them from under the pointer
 */
export function memberLists(room, tools) {
  const { members, host, quick, spectators } = room;
  const mayManage = (/** @type {wire.Member} */ { player, bot }) => isHost(room) && player !== host && !(quick && bot);
  const rows = (/** @type {string} */ role) =>
    each(
      members.filter((member) => member.role === role),
      ({ player }) => player,
      (member) => memberRow({ member, host, quick, manageable: mayManage(member) }),
    );
  const players = rows("player");
  return [
    h("h2", {}, t("room.racers", { count: players.length })),
    tools,
    h("ul", { class: "members", tabindex: players.length > 7 && 0 }, players),
    spectators > 0 && h("h3", {}, t("room.spectators", { count: spectators })),
    spectators > 0 && h("ul", { class: "members crowd", tabindex: spectators > 7 && 0 }, rows("spectator")),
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
