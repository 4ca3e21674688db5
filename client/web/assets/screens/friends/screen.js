// The Friends tab: a room for now, and events for a club or a class.

import "../../style/events.css";
import "../../style/party.css";
import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { textOf, tOr } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card, page } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { openEventForm } from "../events/create.js";
import { badge, factsOf, titleOf } from "../events/labels.js";
import { codeField } from "../home/code.js";
import { raceFriendsButton } from "../home/screen.js";

const t = textOf("events");

/** @param {wire.EventSummary} event */
const row = (event) =>
  h(
    "li",
    {},
    h("div", {}, h("a", linkTo(`events/${event.id}`), h("bdi", {}, titleOf(event))), h("small", {}, factsOf(event))),
    badge(tOr(`event.state.${event.state}`, "")),
  );

/** @param {string} title @param {wire.EventSummary[]} events */
const list = (title, events) =>
  events.length > 0 && [h("h3", {}, title), h("ol", { class: "rows" }, each(events, "id", row))];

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
        h("p", {}, t("friends.lead")),
        raceFriendsButton("primary"),
        codeField(),
      ),
      card(
        { title: t("events.title") },
        h("p", {}, t("event.lead")),
        button(t("event.new"), openEventForm, { icon: "plus" }),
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
