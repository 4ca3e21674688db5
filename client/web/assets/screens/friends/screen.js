// The Friends tab: a room for now, groups that last, and events.

import "../../style/party.css";
import { go } from "../../address.js";
import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card, page } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { openEventForm } from "../events/create.js";
import { eventList } from "../events/list.js";
import { askForGroup } from "../group/new-group.js";
import { codeField } from "../home/code.js";
import { groupList } from "../home/groups.js";
import { raceFriendsButton } from "../home/screen.js";

const t = textOf("events", "groups");

/** @param {string} title @param {wire.EventSummary[]} events */
const list = (title, events) => events.length > 0 && [h("h3", {}, title), eventList(events)];

/** @param {"new" | "newClass"} kind */
const newGroupButton = (kind) =>
  button(t(`group.${kind}`), () => askForGroup(kind, { class: kind === "newClass" }, ({ id }) => go(`g/${id}`)), {
    icon: "plus",
  });

/** @type {Part<Route>} */
export const screen = part(() => {
  /** @type {Resource<{ own: wire.EventSummary[], listed: wire.EventSummary[] }>} */
  const lists = resource(() => "api/events");
  return () => {
    const { own = [], listed = [] } = lists.value ?? {};
    return page(
      "narrow",
      card(
        { title: t("tab.friends"), heading: "h1" },
        groupList({}),
        h("p", {}, t("friends.lead")),
        raceFriendsButton("primary"),
        codeField(),
      ),
      card(
        { title: t("group.title") },
        h("p", {}, t("group.lead")),
        h("div", { class: "tiled" }, newGroupButton("new"), newGroupButton("newClass")),
      ),
      card(
        { title: t("events.title") },
        h("p", {}, t("event.lead")),
        button(t("event.new"), () => openEventForm({}), { icon: "plus" }),
        lists.error && errorLine(lists.error),
        list(t("event.own"), own),
        list(
          t("event.public"),
          listed.filter(({ id }) => !own.some((event) => event.id === id)),
        ),
      ),
    );
  };
});
