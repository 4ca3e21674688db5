// Who is in a group, and what can be done with each of them.

import { linkTo } from "../../address.js";
import { MAX_NAME_LENGTH, MAX_PUPIL_NAME_LENGTH } from "../../constants.js";
import { each, h } from "../../draw/dom.js";
import { write } from "../../resource.js";
import { joinRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { isolated, textOf } from "../../text.js";
import { button, fieldWithButton, toggle } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { card, folded } from "../../ui/layout.js";
import { isSendable } from "../../ui/length.js";
import { menu } from "../../ui/menu.js";
import { inFours } from "../../ui/qr.js";
import { versusLine } from "../player/versus.js";
import { isOwner } from "./invite.js";
import { showCards } from "./roster.js";

const t = textOf("groups", "party", "events");

/** @param {string} action @param {string} effect */
export const isSure = (action, effect) =>
  confirmed(action, action, { no: t("confirm.cancel"), view: () => h("p", {}, effect) });

/** @param {groups.Live} live @param {wire.GroupMember} member */
function ownersFields({ latest, change }, member) {
  const [route, name] = [`/members/${member.player}`, isolated(member.name)];
  const others = latest().members.filter((other) => other !== member);
  /** @param {string} sameAs */
  async function merge(sameAs) {
    const into = isolated(others.find(({ player }) => player === sameAs)?.name ?? "");
    if (sameAs && (await isSure(t("group.merge"), t("group.merge.why", { name, into }))))
      await change("PATCH", route, { sameAs });
  }
  const renew = async () =>
    (await isSure(t("class.renew"), t("class.renew.why", { name }))) && change("PATCH", route, { renewCard: true });
  const remove = async () =>
    (await isSure(t("group.remove"), t("group.remove.why", { name }))) && change("DELETE", route);
  /** @param {() => void} done */
  function mergeFields(done) {
    let chosen = others[0].player;
    /** @type {[string, string][]} */
    const names = others.map((other) => [other.player, other.name]);
    return [
      menu(t("group.merge.into", { name }), names, chosen, (player) => (chosen = player)),
      button(t("group.merge"), () => merge(chosen).then(done), { kind: "primary" }),
    ];
  }
  return [
    member.card
      ? [
          h("p", { class: "room-code small", translate: "no" }, inFours(member.card)),
          h(
            "div",
            { class: "tiled" },
            button(t("class.card"), () => showCards(latest(), [member])),
            button(t("class.renew"), renew),
          ),
        ]
      : toggle(t("member.owner"), Boolean(member.owner), (owner) => change("PATCH", route, { owner })),
    latest().class &&
      !member.owner &&
      toggle(t("event.moreTime"), Boolean(member.moreTime), (moreTime) => change("PATCH", route, { moreTime })),
    others.length > 0 && button(t("group.twice"), () => void openDialog(t("group.twice"), mergeFields)),
    member.player !== connection.player && button(t("group.remove"), remove, { kind: "dangerous" }),
  ];
}

/** @param {groups.Live} live @param {string} player */
function openMember(live, player) {
  const { latest, path, change } = live;
  const find = () => latest().members.find((member) => member.player === player);
  const challenge = async () => joinRoom((await write("POST", `${path}/calls`, { player })).room, "player");
  function view() {
    const [member, owns, own] = [find(), isOwner(latest()), player === connection.player];
    return (
      member && [
        !own &&
          !latest().class && [
            versusLine({ player, name: member.name }),
            button(t("group.challenge"), challenge, { icon: "target", kind: "primary" }),
            h("a", linkTo(`players/${player}`), t("group.theirPage")),
          ],
        (owns || own) &&
          fieldWithButton({
            label: t("member.newName"),
            attributes: { required: true, pattern: ".*\\S.*", dir: "auto", value: member.name },
            action: t("member.rename"),
            submit: (input) =>
              isSendable(input, member.pupil ? MAX_PUPIL_NAME_LENGTH : MAX_NAME_LENGTH) &&
              change("PATCH", `/members/${player}`, { name: input.value }),
          }),
        owns && ownersFields(live, member),
      ]
    );
  }
  openDialog(() => find()?.name ?? "", view, { lasts: () => Boolean(find()) });
}

/** @param {groups.Live} live */
export function membersCard(live) {
  const { members, class: isClass } = live.group;
  /** @param {wire.GroupMember} member */
  const row = ({ player, name, owner, here }) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "button", "aria-haspopup": "dialog", onclick: () => openMember(live, player) },
        h("bdi", { translate: "no" }, name),
        owner && h("span", { class: "badge" }, t("member.owner")),
        here && h("span", { class: "badge streak" }, t("group.isHere")),
      ),
    );
  const [title, list] = [
    t("group.members", { count: members.length }),
    h("ul", { class: "group-members" }, each(members, "player", row)),
  ];
  return isClass ? card({}, folded(title, list)) : card({ title }, list); // a class's report lists them already
}
