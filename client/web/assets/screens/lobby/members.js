import { BOT_STRENGTHS, MAX_NAME_LENGTH } from "../../constants.js";
import { each, h, part } from "../../draw/dom.js";
import { ask, connection } from "../../socket.js";
import { may } from "../../state.js";
import { isolated, textOf, tOr } from "../../text.js";
import { button, fieldWithButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { actions, titleBar } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";
import { nameOf, nameTag, renameButton } from "../../ui/name.js";
import { homeOf } from "../room/group-parts.js";
import { teamTag } from "../room/teams.js";
import { moveButtons, shuffleButton } from "../settings/teams.js";

const t = textOf("party", "round");

/** @param {wire.Room} room @param {string} player */
const isGuest = (room, player) => player !== room.host && player !== room.owner;

/**
 * What the host can do with a member. For the host and the owner, the only action is a move to another team.
 *
 * @param {wire.Room} room
 * @param {wire.Member} member
 * @param {() => void} done
 */
function actionsOn(room, member, done) {
  const { player, role, bot, away, muted } = member;
  const [other, full] = [isGuest(room, player), !room.quick];
  /** @param {string} label @param {wire.Request} request */
  const action = (label, request) => button(label, () => ask(request).then(done));
  const handOver = t(room.owner === room.host ? "member.giveRoom" : "member.handOver");
  return [
    ...moveButtons(member, room.settings.teams ?? 0, done),
    other &&
      full &&
      fieldWithButton({
        label: t("member.newName"),
        attributes: { required: true, dir: "auto" },
        action: t("member.rename"),
        submit: (input) =>
          isSendable(input, MAX_NAME_LENGTH) && ask({ type: "renameMember", player, name: input.value }).then(done),
      }),
    other && !bot && action(t(muted ? "member.unmute" : "member.mute"), { type: "mute", player, muted: !muted }),
    other && full && !bot && !away && role === "player" && action(handOver, { type: "handOver", player }),
    other && full && action(t("member.remove"), { type: "remove", player }),
  ];
}

/** @type {Part<{ member: wire.Member, room: wire.Room, managed: boolean }>} */
const memberRow = part((props) => () => {
  const { member, room, managed } = props();
  const { player } = member;
  /** @type {[boolean | undefined, "you" | "host" | "owner" | "ready" | "away" | "muted"][]} */
  const badges = [
    [player === connection.player, "you"],
    [player === room.host && !room.quick, "host"],
    [player === room.owner && player !== room.host, "owner"],
    [member.ready && !member.bot, "ready"],
    [member.away, "away"],
    [member.muted, "muted"],
  ];
  const manage = () => void openDialog(nameOf(member), (done) => actionsOn(props().room, props().member, done));
  const other = isGuest(room, player) && !(room.quick && member.bot);
  return h(
    "li",
    {},
    nameTag(member),
    member.strength && h("span", { class: "badge" }, tOr(`bot.${member.strength}`, member.strength)),
    badges.map(([on, name]) => on && h("span", { class: `badge ${name}` }, t(`member.${name}`))),
    player === connection.player && !room.classroom && !homeOf(room) && renameButton(),
    managed &&
      may(room, "mute") &&
      (other || Boolean(member.team)) &&
      button(t("member.manage", { name: isolated(nameOf(member)) }), manage, { icon: "more", kind: "bare quiet" }),
  );
});

/**
 * @param {wire.Room} room
 * @param {boolean} managed gives the host a button for each
 */
export function memberLists(room, managed) {
  const { members, spectators, settings } = room;
  /** @param {wire.Member[]} listed @param {string} [kind] */
  const list = (listed, kind = "") =>
    h(
      "ul",
      { class: `members ${kind}`, tabindex: listed.length > 7 && 0 },
      each(listed, "player", (member) => memberRow({ member, room, managed })),
    );
  const players = members.filter(({ role }) => role === "player");
  const teams = Array.from({ length: settings.teams ?? 0 }, (_, i) => [
    h("h3", { class: "team" }, nameTag(teamTag(i + 1))),
    list(players.filter(({ team }) => team === i + 1)),
  ]);
  return [
    // The buttons are above the lists, so that they stay under the pointer as the lists grow.
    titleBar(
      h("h2", {}, t("room.racers", { count: players.length })),
      may(room, "configure") &&
        (room.phase === "lobby" || room.phase === "ended") && [
          settings.play === "teams" && managed && shuffleButton(),
          botButton(),
        ],
    ),
    teams.length > 0 ? teams : list(players),
    spectators > 0 && h("h3", {}, t("room.spectators", { count: spectators })),
    spectators > 0 &&
      list(
        members.filter(({ role }) => role === "spectator"),
        "crowd",
      ),
  ];
}

function botButton() {
  /** @param {() => void} done */
  const strengths = (done) =>
    actions(
      BOT_STRENGTHS.map((strength) => button(t(`bot.${strength}`), () => ask({ type: "addBot", strength }).then(done))),
    );
  return button(t("bot.add"), () => void openDialog(t("bot.add"), strengths), { icon: "plus", kind: "small" });
}
