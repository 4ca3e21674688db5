// What a room shows of groups: making one from it, joining that one, and the invitation of a group's own room.

import "../../style/group.css";
import { linkTo } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { signal } from "../../draw/signal.js";
import { resource, write } from "../../resource.js";
import { connection } from "../../socket.js";
import { memberIn, roleIn } from "../../state.js";
import { isolated, textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { pageLink, stack } from "../../ui/layout.js";
import { nameOf } from "../../ui/name.js";
import { versusLine } from "../player/versus.js";
import { callButton } from "./invite.js";
import { askForGroup } from "./new-group.js";

const t = textOf("groups");

/** Offers to make a group from a room, or to join the one that has been made, and then leads to it. @type {Part<{ room: wire.Room }>} */
export const keepButton = part((props) => {
  const joined = signal(0);
  /** @type {Resource<{ groups: wire.GroupSummary[] }>} */
  const own = resource(() => (props().room.group ? `api/groups#${joined.get()}` : ""));
  const note = () => joined.set(joined.get() + 1);
  return () => {
    const { room } = props();
    const { code, group, kept = "" } = room;
    if (roleIn(room) !== "player" || (!group && room.classroom)) return undefined;
    if (!group) return button(t("group.keep"), () => askForGroup("keep", { room: code }, note), { icon: "people" });
    const found = own.value?.groups.find(({ id }) => id === group);
    if (found) return pageLink(`g/${group}`, "people", h("bdi", { translate: "no" }, found.name));
    const join = () =>
      write("POST", `api/groups/${group}/members`, { room: code, name: memberIn(room)?.name }).then(note);
    return own.value && kept
      ? button(t("group.joinKept", { name: isolated(kept) }), join, { icon: "plus" })
      : undefined;
  };
});

/** After a race among people: the score against the nearest rival, and the way to a group. @param {wire.Room} room */
export function afterRace(room) {
  const people = room.ended?.standings.filter(({ bot, ghost }) => !bot && !ghost) ?? [];
  const place = people.findIndex(({ player }) => player === connection.player);
  const rival = place >= 0 && !room.classroom && people[place === 0 ? 1 : place - 1];
  return [
    rival && versusLine({ key: room.round, player: rival.player, name: nameOf(rival), least: room.round + 1 }),
    keepButton({ room }),
  ];
}

/** Takes the place of the code in a group's own room, which is of no use to anyone else. @type {Part<{ group: string }>} */
export const groupDoor = part((props) => {
  /** @type {Resource<wire.Group>} */
  const found = resource(() => `api/groups/${props().group}`);
  return () => {
    const group = found.value;
    return (
      group &&
      stack(
        h("a", { class: "puzzle-name", ...linkTo(`g/${group.id}`) }, h("bdi", { translate: "no" }, group.name)),
        callButton({ group }),
      )
    );
  };
});
