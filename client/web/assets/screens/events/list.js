import "../../style/events.css";
import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { tOr } from "../../text.js";
import { badge, factsOf, titleOf, whenText } from "./labels.js";

/** @param {wire.EventSummary} event */
const row = (event) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", linkTo(`events/${event.id}`), h("bdi", {}, titleOf(event))),
      h("small", {}, [whenText(event), factsOf(event)].filter(Boolean).join(" · ")),
    ),
    badge(tOr(`event.state.${event.state}`, "")),
  );

/** @param {wire.EventSummary[]} events */
export const eventList = (events) => events.length > 0 && h("ol", { class: "rows" }, each(events, "id", row));
