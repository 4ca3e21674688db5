// A group's events with the season's table, which for a class are its assignments.

import { h, part } from "../../draw/dom.js";
import { polling, resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card, folded } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { openEventForm } from "../events/create.js";
import { eventList } from "../events/list.js";
import { isOwner } from "./invite.js";
import { linesTable } from "./tables.js";

const t = textOf("groups", "events");

const ASK_EVERY_MS = 10_000;

/** @type {Part<groups.Live>} */
export const eventsCard = part((props) => {
  const beat = polling(ASK_EVERY_MS);
  /** @type {Resource<wire.Season>} */
  const season = resource(() => `${props().path}/events#${beat()} ${props().group.members.length}`);
  /** @type {Resource<wire.ClassReport>} */
  const own = resource(() =>
    props().group.class && !isOwner(props().group) ? `${props().path}/report#${beat()}` : "",
  );
  /** What a pupil has done of an assignment. @param {wire.EventSummary} event */
  function done({ id }) {
    const marks = own.value?.pupils[0]?.marks[own.value.assignments.findIndex((other) => other.id === id)];
    if (marks === undefined) return "";
    return marks ? t("class.solved", { solved: marks.split("1").length - 1, count: marks.length }) : t("class.toDo");
  }
  return () => {
    const [{ group }, { events = [], table = [] } = {}] = [props(), season.value];
    const [owns, past] = [isOwner(group), events.filter(({ state }) => state === "over")];
    if (!owns && !group.class && events.length === 0) return undefined;
    return card(
      { title: t(group.class ? "class.assignments" : "events.title"), kind: "group-events" },
      season.error && errorLine(season.error),
      season.value &&
        events.length === 0 &&
        h("p", { class: "aside" }, t(group.class ? "class.noAssignments" : "group.events.why")),
      eventList(events.filter(({ state }) => state !== "over").reverse(), done),
      owns &&
        button(t(group.class ? "class.assign" : "group.newEvent"), () => openEventForm({ group }), { icon: "plus" }),
      table.length > 0 && linesTable(table, t("events.title"), t("group.season")),
      past.length > 0 && folded(t("group.pastEvents"), eventList(past, done)),
    );
  };
});
