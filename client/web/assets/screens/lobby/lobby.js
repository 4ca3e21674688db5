// A room before its first round: who is here, what they will play, and Start.

import { h } from "../../draw/dom.js";
import { leaveRoom } from "../../room-actions.js";
import { isolated, outcomeText, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card, isNarrow, page, stack, titleBar } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";
import { groupParts, homeOf } from "../room/group-parts.js";
import { menuButton } from "../room/menu.js";
import { isWatchCode } from "../room/watch-code.js";
import { rulesChip } from "../settings/chip.js";
import { presetChoice } from "../settings/presets.js";
import { waitingList } from "./access.js";
import { invitation, linkField } from "./invite.js";
import { memberLists } from "./members.js";
import { nextRound } from "./next-round.js";

const t = textOf("party", "round");

/** @param {wire.Room} room */
const ghostLine = ({ ghost }) =>
  ghost &&
  h(
    "p",
    { class: "plan" },
    t("settings.ghost", { name: isolated(nameOf({ name: ghost.name })), outcome: outcomeText(ghost) }),
  );

/**
 * @param {() => wire.Room} current
 * @param {import("../settings/puzzle.js").RoomSettings} settings
 * @param {Child} chat
 */
export function lobby(current, settings, chat) {
  const [room, host] = [current(), settings.editable()];
  const [{ code, quick }, group] = [room, homeOf(room)];
  const title = titleBar(
    h("h1", {}, t(quick ? "home.quick" : host ? "lobby.invite" : "lobby.guest")),
    !host && button(t("room.leave"), leaveRoom, { icon: "exit", kind: "bare" }),
    menuButton(current, "bare"),
  );
  const wayIn = group
    ? groupParts.get()?.groupDoor({ group })
    : !quick && !isWatchCode(code) && [invitation(code), !isNarrow() && linkField(code)];
  const door = card({}, title, wayIn);
  const plan = card(
    {},
    waitingList(room),
    h("div", {}, memberLists(room, !isNarrow())),
    // Those who wait take the room of the presets on a phone.
    host && !(room.knocks && isNarrow()) && presetChoice(room, settings),
    rulesChip(current, settings),
    ghostLine(room),
    room.public && h("p", { class: "aside" }, t("room.public")),
  );
  const start = h("div", { class: "next pinned" }, nextRound(room));
  return isNarrow()
    ? page("lobby", door, plan, chat, start)
    : page("columns lobby", stack(door, chat), stack(plan, start));
}
