// The events' own address: the lists and the form, or with an id one event.

import "../../style/events.css";
import "../../style/party.css";
import { linkTo } from "../../address.js";
import { each, h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { textOf, tOr } from "../../text.js";
import { card, page } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { createCard } from "./create.js";
import { badge, factsOf, titleOf } from "./labels.js";
import { eventPage } from "./page.js";

const t = textOf("events");

/** @param {wire.EventSummary} event */
const row = (event) =>
  h(
    "li",
    {},
    h("div", {}, h("a", linkTo(`events/${event.id}`), h("bdi", {}, titleOf(event))), h("small", {}, factsOf(event))),
    badge(tOr(`event.state.${event.state}`, "")),
  );

/** @param {string} title @param {wire.EventSummary[]} [events] */
const list = (title, events = []) =>
  events.length > 0 && [h("h2", { class: "minor" }, title), h("ol", { class: "rows" }, each(events, "id", row))];

const overview = part(() => {
  /** @type {Resource<{ own: wire.EventSummary[], listed: wire.EventSummary[] }>} */
  const lists = resource(() => "api/events");
  return () =>
    page(
      "columns profile",
      card(
        { title: t("events.title"), heading: "h1" },
        h("p", {}, t("event.lead")),
        lists.error && errorLine(lists.error),
        list(t("event.own"), lists.value?.own),
        list(
          t("event.public"),
          lists.value?.listed.filter(({ id }) => !lists.value?.own.some((own) => own.id === id)),
        ),
      ),
      createCard({}),
    );
});

/** @type {Part<Route>} */
export const screen = part((props) => () => (props().id ? eventPage(props()) : overview({})));
