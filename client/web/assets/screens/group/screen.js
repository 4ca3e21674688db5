// A group's page, and its invitation.

import "../../style/group.css";
import "../../style/party.css";
import { go } from "../../address.js";
import { GROUP_ID_LENGTH } from "../../constants.js";
import { h, part } from "../../draw/dom.js";
import { signal, watch } from "../../draw/signal.js";
import { savedName } from "../../identity.js";
import { isSubmit } from "../../keys.js";
import { polling, resource, write } from "../../resource.js";
import { joinRoom } from "../../room-actions.js";
import { connection } from "../../socket.js";
import { isolated, listText, textOf } from "../../text.js";
import { button, checkFields } from "../../ui/controls.js";
import { actions, card, noticeCard, page, stack, titleBar } from "../../ui/layout.js";
import { nameField } from "../../ui/name.js";
import { errorLine, homeLink } from "../../ui/pages.js";
import { showError } from "../../ui/toast.js";
import { notYou } from "../identity/not-you.js";
import { passkeyOffer } from "../identity/passkeys.js";
import { classCards } from "./class-report.js";
import { dailyCard } from "./daily.js";
import { eventsCard } from "./events.js";
import { callButton, inviteButton, isOwner } from "./invite.js";
import { membersCard } from "./members.js";
import { rosterButtons } from "./roster.js";
import { settingsButton } from "./settings.js";
import { tableCard } from "./tables.js";

const t = textOf("groups");

const ASK_EVERY_MS = 4000;

/** @param {unknown} error @param {string} id */
const refusalCard = (error, id) =>
  noticeCard(t("tab.friends"), errorLine(error), h("p", {}, notYou(id, t("group.bringOver"))), homeLink());

/** @type {Part<{ invite: string }>} */
const invitation = part((props) => {
  const { invite } = props();
  /** @type {Resource<wire.Invitation>} */
  const found = resource(() => connection.player && `api/invitations/${encodeURIComponent(invite)}`);
  // The id takes the invitation's place in the address, so that a bookmark outlasts a renewal.
  const show = () => go(`g/${found.value?.id}`, "replaceState");
  watch(
    () => found.value?.joined,
    (joined) => joined && show(),
  );
  const join = () =>
    checkFields(document.body) &&
    write("POST", `api/groups/${found.value?.id}/members`, { invite, name: savedName.get() }).then(show);
  /** Enter takes the focus out of the field, which saves the name. @param {KeyboardEvent} event */
  const onkeydown = (event) => isSubmit(event) && Promise.resolve(join()).catch(showError);
  return () => {
    if (found.error) return refusalCard(found.error, invite);
    if (!found.value || found.value.joined) return undefined;
    return noticeCard(
      isolated(found.value.name),
      h("p", { class: "puzzle-name" }, t("group.members", { count: found.value.members })),
      h("p", {}, t("group.invited")),
      h("div", { onkeydown }, nameField()),
      actions(button(t("group.join"), join, { kind: "primary large" })),
      h("p", { class: "aside" }, t("group.already"), " ", notYou(invite, t("group.bringOver"))),
    );
  };
});

/** @param {groups.Live} live */
function doorCard(live) {
  const { group } = live;
  const own = group.members.find(({ player }) => player === connection.player);
  const others = group.members.filter((member) => member.here && member !== own).map(({ name }) => isolated(name));
  const company = others.length > 0 ? t("group.hereNow", { names: listText(others) }) : t("group.nobodyHere");
  return card(
    {},
    titleBar(h("h1", {}, h("bdi", { translate: "no" }, group.name)), !own?.pupil && settingsButton(live)),
    h("p", { role: "status" }, group.class && group.here > 0 ? t("group.here", { count: group.here }) : company),
    button(t(others.length > 0 ? "group.joinThem" : "group.open"), () => joinRoom(group.room, "player"), {
      kind: group.class && group.here === 0 ? "" : "primary large",
    }),
    h(
      "div",
      { class: "tiled" },
      group.class && isOwner(group) && rosterButtons(live),
      callButton({ group }),
      inviteButton(group),
    ),
    h("p", { class: "aside" }, t("group.you", { name: isolated(own?.name ?? "") }), " ", notYou(group.id)),
  );
}

/** @type {Part<{ id: string }>} */
const groupPage = part((props) => {
  const path = `api/groups/${encodeURIComponent(props().id)}`;
  const [beat, changes] = [polling(ASK_EVERY_MS), signal(0)];
  /** @type {Resource<wire.Group>} */
  const found = resource(() => connection.player && `${path}#${beat()} ${changes.get()}`);
  /** @type {groups.Live["change"]} */
  async function change(method, route, body) {
    const group = await write(method, path + route, body);
    if (!group) return go("friends", "replaceState"); // they are no longer in it
    found.value = group;
    changes.set(changes.get() + 1);
  }
  return () => {
    const { value: group, error } = found;
    if (error && (!group || error.code === "not_found")) return refusalCard(error, props().id);
    if (!group) return undefined;
    const live = { group, path, change, latest: () => found.value ?? group };
    if (group.class) {
      const [door, events] = [doorCard(live), eventsCard(live)];
      if (!isOwner(group)) return page("narrow group", door, events);
      return page("columns group", stack(door, events, passkeyOffer({})), stack(classCards(live), membersCard(live)));
    }
    const hasPlayed = group.table.some(({ player }) => player === connection.player);
    return page(
      "columns group",
      stack(doorCard(live), dailyCard(live)),
      stack(tableCard(live), eventsCard(live), membersCard(live), (hasPlayed || isOwner(group)) && passkeyOffer({})),
    );
  };
});

/** Goes on to the player's first group, which for a pupil is their only one. */
const firstGroup = part(() => {
  /** @type {Resource<{ groups: wire.GroupSummary[] }>} */
  const own = resource(() => connection.player && "api/groups");
  watch(
    () => own.value?.groups ?? (own.error && []),
    (groups) => groups && go(groups[0] ? `g/${groups[0].id}` : "friends", "replaceState"),
  );
  return () => undefined;
});

/** @type {Part<Route>} */
export const screen = part((props) => () => {
  const { id } = props();
  if (!id) return firstGroup({});
  return id.length > GROUP_ID_LENGTH ? invitation({ invite: id }) : groupPage({ id });
});
