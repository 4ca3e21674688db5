// The borders that a class has missed most, on the map.

import { h, part } from "../../draw/dom.js";
import { resource } from "../../resource.js";
import { textOf } from "../../text.js";
import { button } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";
import { errorLine } from "../../ui/pages.js";
import { borderRow } from "./borders-card.js";
import { MOST_MISSED } from "./constants.js";
import { worldMap } from "./map/map.js";
import { practise } from "./practice.js";

const t = textOf("events", "atlas");

/** The organiser sees the map and the list. A pupil sees only the practice button, once the event is over. @type {Part<ClassReportProps>} */
export const classReport = part((props) => {
  /** @type {Resource<{ borders: wire.MazeBorderRecord[] }>} */
  const met = resource(() => (props().teacher ? `${props().path}/borders#${props().played}` : ""));
  return () => {
    const { teacher, path, practises } = props();
    const missed = (met.value?.borders ?? [])
      .filter((border) => border.missed > 0)
      .sort((a, b) => b.missed - a.missed)
      .slice(0, MOST_MISSED);
    const codes = [...new Set(missed.flatMap(({ from, to }) => [from, to]))];
    return card(
      { title: t("event.missed"), kind: "report" },
      met.error && errorLine(met.error),
      met.value && missed.length === 0 && h("p", { class: "aside" }, t("event.missed.none")),
      missed.length > 0 && [
        worldMap({
          label: t("event.missed"),
          frame: codes,
          marked: new Map(codes.map((code) => [code, { class: "weak" }])),
          lines: missed.map(({ from, to }) => ({ codes: [from, to], kind: "route" })),
        }),
        h("ol", { class: "rows" }, missed.map(borderRow)),
      ],
      practises &&
        (missed.length > 0 || !teacher) &&
        button(t("event.practise"), () => practise({}, path), { kind: "primary" }),
    );
  };
});
