import "../../style/events.css";
import { linkTo } from "../../address.js";
import { each, h } from "../../draw/dom.js";
import { tOr } from "../../text.js";
import { badge, factsOf, titleOf, whenText } from "./labels.js";

/** @param {wire.EventSummary} event @param {string} [state] */
const row = (event, state) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", linkTo(`events/${event.id}`), h("bdi", {}, titleOf(event))),
      h("small", {}, [whenText(event), factsOf(event)].filter(Boolean).join(" · ")),
    ),
    badge(state || tOr(`event.state.${event.state}`, "")),
  );

/** @param {wire.EventSummary[]} events @param {(event: wire.EventSummary) => string} [stateOf] in place of the event's own */
export const eventList = (events, stateOf) =>
  events.length > 0 &&
  h(
    "ol",
    { class: "rows" },
    each(events, "id", (event) => row(event, stateOf?.(event))),
  );
