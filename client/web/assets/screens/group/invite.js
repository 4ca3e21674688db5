// Bringing people: a call for the members, and the invitation for everyone else.

import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { hidesCode } from "../../identity.js";
import { write } from "../../resource.js";
import { joinRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { state } from "../../state.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { sheetButton } from "../../ui/dialog.js";
import { pictureURL } from "../../ui/qr.js";
import { copyField, shareButton, sharedURL } from "../../ui/share.js";

const t = textOf("groups", "party");

const SAID_MS = 4000;

/** @param {wire.Group} group */
export const isOwner = ({ members }) => members.some(({ player, owner }) => owner && player === connection.player);

/** It takes the caller to the group's room, so that someone is there when the others come. @type {Part<{ group: wire.Group }>} */
export const callButton = part((props) => {
  const called = signal(false);
  async function call() {
    const { id, room } = props().group;
    if (state.room?.code !== room) await joinRoom(room, "player");
    await write("POST", `api/groups/${id}/calls`);
    called.set(true);
    setTimeout(() => called.set(false), SAID_MS);
  }
  return () => {
    const { group } = props();
    if (group.members.length < 2 || (group.class && !isOwner(group))) return undefined;
    return button(t(called.get() ? "group.called" : "group.call"), call, { icon: called.get() ? "tick" : "bolt" });
  };
});

/** @param {wire.Group} group */
export function inviteButton({ invite, class: isClass }) {
  const link = sharedURL(`g/${invite}`);
  const view = () => [
    h("p", {}, t(isClass ? "class.invite.why" : "group.invite.why")),
    !hidesCode.get() &&
      h("img", { class: "device-qr", src: pictureURL(link), alt: t("invite.qr"), width: 144, height: 144 }),
    copyField({ label: t("group.link"), text: link, secret: hidesCode.get() }),
    shareButton({ label: t("share.button"), text: link, secret: hidesCode.get() }),
  ];
  return Boolean(invite) && sheetButton(t("invite.share"), view, { icon: "share" });
}
